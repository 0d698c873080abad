// A warp or a block adds consecutive terms in parallel, with the rounding of a left-to-right loop.
//
// A scan of steps gives each thread the exact sum before its own terms, up to the first thread in
// which the exponent changes; the threads after that one go round again with the new exponent.
#pragma once

#include "impl/exec/gpu/gpu.h"
#include "impl/ordered_sum/step.h"

namespace linkrank::ordered {

inline constexpr u32 kThreadTerms = 8;
inline constexpr u32 kTileTerms = kThreadTerms * kWarpThreads;
inline constexpr u32 kBlockWarps = Gpu::kBlockThreads / kWarpThreads;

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

__device__ inline Step from_lane_below(const Step& step, u32 distance) {
  return {__shfl_up_sync(kWholeWarp, step.even, distance),
          __shfl_up_sync(kWholeWarp, step.odd, distance)};
}

// A thread of a team, and the sum that it offered.
struct Choice {
  u32 thread;
  double sum;
};

struct WarpTeam {
  static constexpr u32 kSize = kWarpThreads;

  __device__ static u32 rank() { return threadIdx.x % kSize; }

  // The steps up to and including this thread's.
  __device__ static Step through(Step step) {
#pragma unroll
    for (u32 distance = 1; distance < kSize; distance *= 2) {
      const Step earlier = from_lane_below(step, distance);
      if (rank() >= distance) step = earlier.then(step);
    }
    return step;
  }

  __device__ static Step excluding_own(const Step& inclusive) {
    const Step earlier = from_lane_below(inclusive, 1);
    return rank() == 0 ? Step{} : earlier;
  }

  // The steps before this thread's.
  __device__ static Step before(const Step& step) { return excluding_own(through(step)); }

  // The first thread that stops, or else the last.
  __device__ static Choice first(bool stops, double sum) {
    const u32 thread = __ffs(static_cast<int>(__ballot_sync(kWholeWarp, stops) | 1U << 31)) - 1;
    return {thread, __shfl_sync(kWholeWarp, sum, static_cast<int>(thread))};
  }
};

struct BlockTeam {
  static constexpr u32 kSize = Gpu::kBlockThreads;

  __device__ static u32 rank() { return threadIdx.x; }
  __device__ static u32 warp() { return threadIdx.x / kWarpThreads; }

  __device__ static Step before(const Step& step) {
    __shared__ Step warp_steps[kBlockWarps];
    const Step inclusive = WarpTeam::through(step);
    if (WarpTeam::rank() == kWarpThreads - 1) warp_steps[warp()] = inclusive;
    __syncthreads();
    Step earlier{};
    for (u32 other = 0; other < warp(); ++other) earlier = earlier.then(warp_steps[other]);
    __syncthreads();
    return earlier.then(WarpTeam::excluding_own(inclusive));
  }

  __device__ static Choice first(bool stops, double sum) {
    __shared__ Choice choices[kBlockWarps];
    const Choice own = WarpTeam::first(stops, sum);
    if (WarpTeam::rank() == own.thread) choices[warp()] = {stops ? rank() : kSize, sum};
    __syncthreads();
    u32 other = 0;
    while (other < kBlockWarps - 1 && choices[other].thread == kSize) ++other;
    const Choice chosen = choices[other];
    __syncthreads();
    return {lesser(chosen.thread, kSize - 1), chosen.sum};
  }

  // The sum of the values before this thread's, in no particular order: good for guesses only.
  __device__ static double roughly_before(double value) {
    __shared__ double warp_sums[kBlockWarps];
#pragma unroll
    for (u32 distance = 1; distance < kWarpThreads; distance *= 2) {
      const double earlier = __shfl_up_sync(kWholeWarp, value, distance);
      if (WarpTeam::rank() >= distance) value += earlier;
    }
    if (WarpTeam::rank() == kWarpThreads - 1) warp_sums[warp()] = value;
    value = __shfl_up_sync(kWholeWarp, value, 1);
    if (WarpTeam::rank() == 0) value = 0;
    __syncthreads();
    for (u32 other = 0; other < warp(); ++other) value += warp_sums[other];
    __syncthreads();
    return value;
  }
};

// `sum` plus the terms of the team's threads in turn. Every thread passes and gets the same sum.
template <class Team>
__device__ double add_terms(double sum, const Terms& terms) {
  for (u32 next = 0; next < Team::kSize && exponent_of(sum) < kInfiniteExponent;) {
    const bool waiting = Team::rank() >= next;
    const Step step = waiting ? Step::of(terms, exponent_of(sum)) : Step{};
    const double after = terms.added_to(Team::before(step).after(sum));
    const Choice choice = Team::first(waiting && exponent_of(after) != exponent_of(sum), after);
    sum = choice.sum;
    next = choice.thread + 1;
  }
  return sum;
}

// A row's sum by one warp. `Rows` has length(row), and load(row, tile, vector) for a warp's Terms.
template <class Rows>
__device__ double sum_by_warp(const Rows& rows, u64 row, u32 vector = 0) {
  double sum = 0;
  for (u64 tile = 0, tiles = divide_up(rows.length(row), kTileTerms); tile < tiles; ++tile) {
    sum = add_terms<WarpTeam>(sum, rows.load(row, tile, vector));
  }
  return sum;
}

}  // namespace linkrank::ordered
