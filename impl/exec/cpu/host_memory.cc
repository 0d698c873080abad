#include "impl/exec/cpu/host_memory.h"

#include <malloc.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

#include "impl/exec/cpu/machine_limits.h"

namespace linkrank {
namespace {

constexpr u64 kCacheLine = 64;
constexpr u64 kHugePage = u64{2} << 20;
constexpr u64 kSmallestKept = u64{1} << 20;

// Sixteen sizes to a doubling, so that a slowly growing graph finds its last round's blocks.
u64 block_size(u64 bytes) {
  const u64 step = std::bit_floor(bytes) / 16;
  return divide_up(bytes, step) * step;
}

// Straight from the system, since malloc would keep it once freed, out of anyone's count. Whatever
// the page size, it divides a block's.
void* map_block(u64 bytes) {
  const u64 ample = bytes + kHugePage;
  void* const mapped =
      mmap(nullptr, ample, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const u64 lead = -reinterpret_cast<uintptr_t>(mapped) % kHugePage;
  char* const data = static_cast<char*>(mapped) + lead;
  if (lead != 0) munmap(mapped, lead);
  munmap(data + bytes, kHugePage - lead);
  madvise(data, bytes, MADV_HUGEPAGE);
  return data;
}

}  // namespace

HostMemory::HostMemory() : Memory(false, machine_memory()) {}

void* HostMemory::take(u64 bytes, void* /*stream*/) {
  if (bytes < kSmallestKept) {
    void* data = nullptr;
    return posix_memalign(&data, kCacheLine, bytes) == 0 ? data : nullptr;
  }
  bytes = block_size(bytes);
  {
    const std::lock_guard lock(mutex_);
    for (u64 index = spare_count_; index-- > 0;) {
      if (spares_[index].bytes == bytes) return remove_spare(index).data;
    }
  }
  // The rest of the process needs memory too, so spare blocks never take the pool past half its
  // limit.
  shrink_to(lesser(peak(), (room() - lesser(room(), held())) / 2));
  if (void* const data = map_block(bytes)) return data;
  shrink_to(0);
  return map_block(bytes);
}

void HostMemory::give_back(void* data, u64 bytes, void* /*stream*/) noexcept {
  if (bytes < kSmallestKept) return std::free(data);
  const std::lock_guard lock(mutex_);
  if (spare_count_ == spares_.size()) unmap_oldest();
  spares_[spare_count_++] = {data, block_size(bytes)};
  spare_bytes_ += block_size(bytes);
}

void HostMemory::shrink_to(u64 bytes) noexcept {
  const std::lock_guard lock(mutex_);
  while (spare_bytes_ > bytes) unmap_oldest();
}

void HostMemory::return_unused() {
  shrink_to(0);
  malloc_trim(0);  // for the small blocks
}

void HostMemory::unmap_oldest() noexcept {
  const Spare spare = remove_spare(0);
  munmap(spare.data, spare.bytes);
}

HostMemory::Spare HostMemory::remove_spare(u64 index) noexcept {
  const Spare spare = spares_[index];
  std::copy(spares_.data() + index + 1, spares_.data() + spare_count_, spares_.data() + index);
  --spare_count_;
  spare_bytes_ -= spare.bytes;
  return spare;
}

}  // namespace linkrank
