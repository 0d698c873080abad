// A warp's way through a slice.
#pragma once

#include "impl/exec/gpu/gpu.h"
#include "impl/iterate/slices.h"

namespace linkrank {

static_assert(kLanes == kWarpThreads);

// Where a thread's next terms are. From `count` on they are those of other lanes, which cost
// nothing more to read, and so spare the loads a condition.
template <u32 kDepth>
struct Slots {
  u32 offsets[kDepth];  // from the slice's first
  i32 count;
};

// Each thread knows the length of the slice's lane with its own number, and follows any one lane.
class SliceWalk {
 public:
  __device__ SliceWalk(u64 first_slot, u32 length)
      : first_(first_slot), known_(length), followed_(length), below_(lanes_below()) {}

  __device__ SliceWalk following(u32 lane) const {
    SliceWalk other = *this;
    other.followed_ = __shfl_sync(kWholeWarp, known_, static_cast<int>(lane));
    other.below_ = (1U << lane) - 1;
    return other;
  }

  __device__ u64 first_slot() const { return first_; }
  __device__ bool any_left() const { return __any_sync(kWholeWarp, followed_ > 0) != 0; }

  template <u32 kDepth>
  __device__ Slots<kDepth> take() {
    Slots<kDepth> slots;
    slots.count = followed_;
#pragma unroll
    for (i32 k = 0; k < kDepth; ++k) {
      const u32 lanes = __ballot_sync(kWholeWarp, known_ > k);
      slots.offsets[k] = taken_ + __popc(lanes & below_);
      taken_ += __popc(lanes);
    }
    known_ -= kDepth;
    followed_ -= kDepth;
    return slots;
  }

  // Writes value(term) to each of the lane's slots.
  template <class T, class Value>
  __device__ void fill(T* all_slots, const Value& value) {
    constexpr i32 kDepth = 4;
    for (u32 done = 0; any_left(); done += kDepth) {
      const Slots<kDepth> slots = take<kDepth>();
      T values[kDepth];
#pragma unroll
      for (i32 k = 0; k < kDepth; ++k) values[k] = k < slots.count ? value(done + k) : 0;
#pragma unroll
      for (i32 k = 0; k < kDepth; ++k) {
        if (k < slots.count) all_slots[first_ + slots.offsets[k]] = values[k];
      }
    }
  }

 private:
  u64 first_;
  i32 known_, followed_;  // the terms left
  u32 below_;
  u32 taken_ = 0;
};

}  // namespace linkrank
