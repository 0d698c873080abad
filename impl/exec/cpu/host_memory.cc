#include "impl/exec/cpu/host_memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

#include "impl/exec/cpu/machine_memory.h"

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

void* aligned(u64 alignment, u64 bytes) {
  void* data = nullptr;
  return posix_memalign(&data, alignment, bytes) == 0 ? data : nullptr;
}

}  // namespace

HostMemory::HostMemory() : Memory(false, machine_memory()) {}

void* HostMemory::take(u64 bytes, void* /*stream*/) {
  if (bytes < kSmallestKept) return aligned(kCacheLine, bytes);
  bytes = block_size(bytes);
  {
    const std::lock_guard lock(mutex_);
    for (u64 index = spare_count_; index-- > 0;) {
      if (spares_[index].bytes == bytes) return remove_spare(index);
    }
  }
  // The rest of the process needs memory too, so spare blocks never take the pool past half its
  // limit.
  shrink_to(lesser(peak(), (room() - lesser(room(), held())) / 2));
  void* data = aligned(kHugePage, bytes);
  if (data == nullptr) {
    shrink_to(0);
    data = aligned(kHugePage, bytes);
  }
  if (data != nullptr) madvise(data, bytes, MADV_HUGEPAGE);
  return data;
}

void HostMemory::give_back(void* data, u64 bytes, void* /*stream*/) noexcept {
  if (bytes < kSmallestKept) return std::free(data);
  const std::lock_guard lock(mutex_);
  if (spare_count_ == spares_.size()) std::free(remove_spare(0));
  spares_[spare_count_++] = {data, block_size(bytes)};
  spare_bytes_ += block_size(bytes);
}

void HostMemory::shrink_to(u64 bytes) noexcept {
  const std::lock_guard lock(mutex_);
  while (spare_bytes_ > bytes) std::free(remove_spare(0));
}

void* HostMemory::remove_spare(u64 index) noexcept {
  const Spare spare = spares_[index];
  std::copy(spares_.data() + index + 1, spares_.data() + spare_count_, spares_.data() + index);
  --spare_count_;
  spare_bytes_ -= spare.bytes;
  return spare.data;
}

}  // namespace linkrank
