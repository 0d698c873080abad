// A warp adds a tile of consecutive terms in parallel, with the rounding of a left-to-right loop.
//
// Each lane forecasts its step, and a scan joins the steps between the few lanes that cannot. Only
// those lanes then wait for the exact sum, one after another.
#pragma once

#include "impl/exec/gpu/gpu.h"
#include "impl/ordered_sum/cuts.h"
#include "impl/ordered_sum/step.h"

namespace linkrank::ordered {

inline constexpr u32 kThreadTerms = 8;
inline constexpr u32 kTileTerms = kThreadTerms * kWarpThreads;

// One thread's consecutive terms; those past the end of a row are 0.
struct Terms {
  double values[kThreadTerms];

  LINKRANK_HOST_DEVICE double added_to(double sum) const {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
    for (const double value : values) sum += value;
    return sum;
  }
};

// The values of the lanes up to and including this one, added in no particular order.
__device__ inline double roughly_through(double value) {
#pragma unroll
  for (u32 distance = 1; distance < kWarpThreads; distance *= 2) {
    const double earlier = __shfl_up_sync(kWholeWarp, value, distance);
    if (own_lane() >= distance) value += earlier;
  }
  return value;
}

// The steps of the `reach` lanes before this one, and then its own.
__device__ inline Step steps_through(Step step, u32 reach) {
#pragma unroll
  for (u32 distance = 1; distance < kWarpThreads; distance *= 2) {
    const u64 even = __shfl_up_sync(kWholeWarp, step.even, distance);
    const u64 odd = __shfl_up_sync(kWholeWarp, step.odd, distance);
    step = Step{reach >= distance ? even : 0, reach >= distance ? odd : 0}.then(step);
  }
  return step;
}

class Tile {
 public:
  // `before` is roughly the sum before the tile, in a row of `count` terms. `through` is
  // roughly_through each lane's terms.
  __device__ Tile(const Terms& terms, double before, double through, u64 count) : terms_(terms) {
    const double earlier = __shfl_up_sync(kWholeWarp, through, 1);
    const Forecast own =
        Forecast::of(terms, own_lane() == 0 ? before : before + earlier, before + through, count);
    unsure_ = __ballot_sync(kWholeWarp, !own.sure);
    run_ = steps_through(own.step, own_lane() - lanes_through_last(unsure_ & lanes_below()));
  }

  __device__ bool sure() const { return unsure_ == 0; }

  // In the last lane of a sure tile, the whole tile's step.
  __device__ const Step& step() const { return run_; }

  // Every lane passes and gets the same sum.
  __device__ double added_to(double sum) const {
    for (u32 left = unsure_; left != 0; left &= left - 1) {
      sum = __shfl_sync(kWholeWarp, terms_.added_to(run_.after(sum)),
                        __ffs(static_cast<int>(left)) - 1);
    }
    if (unsure_ >> kLastLane != 0) return sum;
    return __shfl_sync(kWholeWarp, run_.after(sum), kLastLane);
  }

 private:
  Terms terms_;
  Step run_;  // since the last unsure lane before this one
  u32 unsure_;
};

// A row's sum by one warp. `Rows` has load(stretch, tile, vector) for a warp's Terms.
template <class Rows>
__device__ double sum_by_warp(const Rows& rows, const Stretch& row, u32 vector = 0) {
  double sum = 0;
  for (u64 tile = 0, tiles = divide_up(row.length(), kTileTerms); tile < tiles; ++tile) {
    const Terms terms = rows.load(row, tile, vector);
    sum = Tile(terms, sum, roughly_through(terms.added_to(0)), kTileTerms).added_to(sum);
  }
  return sum;
}

}  // namespace linkrank::ordered
