#include "cli/read/memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>

#include "cli/read/error.h"

namespace linkrank::cli {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

std::atomic<std::uint64_t> limit = UINT64_MAX, held = 0;

bool is_mapped(std::size_t bytes) { return bytes >= 2 * kHugePage; }

void* map(void* data, std::size_t before, std::size_t after) {
  void* mapped =
      data ? mremap(data, before, after, MREMAP_MAYMOVE)
           : mmap(nullptr, after, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  madvise(mapped, after, MADV_HUGEPAGE);
  return mapped;
}

void release(void* data, std::size_t bytes) {
  if (is_mapped(bytes)) {
    munmap(data, bytes);
  } else {
    std::free(data);
  }
}

void* resized(void* data, std::size_t before, std::size_t after) {
  if (is_mapped(before) == is_mapped(after)) {
    return is_mapped(after) ? map(data, before, after) : std::realloc(data, after);
  }
  void* moved = is_mapped(after) ? map(nullptr, 0, after) : std::malloc(after);
  if (moved && data) {
    std::memcpy(moved, data, std::min(before, after));
    release(data, before);
  }
  return moved;
}

}  // namespace

void set_memory_limit(std::uint64_t bytes) { limit = bytes; }
std::uint64_t memory_limit() { return limit; }
std::uint64_t memory_held() { return held; }

void count_memory(std::uint64_t before, std::uint64_t after) {
  std::uint64_t all = held;
  do {
    if (after > before && after - before > limit - std::min(all, memory_limit())) {
      fail("it needs more than the memory limit of ", memory_limit(),
           " bytes (see --memory-limit)");
    }
  } while (!held.compare_exchange_weak(all, all - before + after));
}

void* reallocate(void* data, std::size_t before, std::size_t after) {
  if (after == 0) {
    release(data, before);
    held -= before;
    return nullptr;
  }
  count_memory(before, after);
  void* moved = resized(data, before, after);
  if (!moved) {
    held += before - after;
    throw std::bad_alloc();
  }
  return moved;
}

std::size_t with_room_to_grow(std::size_t bytes) {
  if (!is_mapped(bytes)) return bytes + bytes / 2 + 64;
  return ((bytes + bytes / 16) / kHugePage + 1) * kHugePage;
}

}  // namespace linkrank::cli
