#include <algorithm>

#include "impl/exec/rows.h"
#include "impl/iterate/plan.h"
#include "impl/iterate/weight_codes.h"
#include "impl/ordered_sum/cuts.h"

namespace linkrank {

using namespace gpu_tuning;

namespace {

// A pair and a row, each picked as if at random.
struct Sample {
  u32 near, coded;                   // 0 or 1; a bool would leave padding unset
  u64 target_length, source_length;  // of the rows of the pair's ends
  u64 row_length;
};

Buffer<Sample> take_samples(Gpu& gpu, const Pairs& pairs, const Weights& weights) {
  const WeightCodes codes(pairs.columns + pairs.odd.count + 1);
  return tabulate<Sample>(gpu, kSamples, [=] __device__(u64 index) {
    const u64 lot = (index + 1) * 0x9E3779B97F4A7C15;
    const u64 pair = __umul64hi(lot, pairs.size());
    const u64 row = row_of(pairs.offsets, 0, pairs.rows() - 1, pair);
    const u64 source = pairs.sources[pair];
    const u64 source_row = source - pairs.first_row;
    const u64 next_end = pairs.offsets[lesser(row + 2, pairs.rows())];
    const u64 beside = lower_bound(pairs.sources, pairs.offsets[row + 1], next_end,
                                   source - lesser(source, kLineRanks));
    const bool near = source_row - row + kWindow < 2 * kWindow ||
                      (beside < next_end && pairs.sources[beside] < source + kLineRanks);
    return Sample{u32{near},
                  u32{!pairs.odd.has(pair) && codes.code_for(weights.of(pairs, pair)) != 0},
                  pairs.length(row), source_row < pairs.rows() ? pairs.length(source_row) : 1,
                  pairs.length(__umul64hi(lot, pairs.rows()))};
  });
}

template <class Test>
double share_of(const Buffer<Sample>& samples, const Test& test) {
  return static_cast<double>(std::ranges::count_if(samples, test)) / kSamples;
}

Weighing choose_weighing(const Pairs& pairs, const Buffer<Sample>& samples, double near,
                         bool fits_cache) {
  // An odd pair's label must fit too, and costs about as much as two columns.
  if (pairs.columns + pairs.odd.count >= kMaxU32) return Weighing::kPairs;
  if (!fits_cache &&
      share_of(samples, [](const Sample& each) { return each.coded; }) > kLeastCoded) {
    return Weighing::kSources;
  }
  const u64 weights = pairs.columns + 2 * pairs.odd.count;
  if (near > kNearlyAllNear && pairs.size() < kMostPairsPerGatheredWeight * pairs.columns &&
      2 * pairs.size() > kPairsPerProduct * weights) {
    return Weighing::kSources;
  }
  const double shared =
      share_of(samples, [](const Sample& each) { return each.source_length == 0; });
  return pairs.size() >= kPairsPerProduct * weights && shared < kMostSharedSources
             ? Weighing::kProducts
             : Weighing::kPairs;
}

// As many as it takes for each to fit the cache, if the misses saved outweigh the sums carried.
u32 choose_segments(const Pairs& pairs, const Buffer<Sample>& samples, const SlicePlan& plan,
                    u64 cached) {
  const auto has_value = [&](u64 length) {
    return plan.weighing == Weighing::kProducts || length > 0;
  };
  const auto values = static_cast<u64>(
      static_cast<double>(pairs.columns) *
      share_of(samples, [&](const Sample& each) { return has_value(each.row_length); }));
  // The lanes' lengths must stay a small part of the memory, even if that leaves a tight fit.
  const u64 segments = lesser(divide_up(values, cached), pairs.size() / pairs.rows());
  if (segments < 2 || 2 * values > 3 * segments * cached) return 1;

  // Without segments, the cache holds the vertices with the longest rows; or, in windows, any.
  std::ranges::sort(samples, std::greater(), &Sample::row_length);
  const u64 shortest_cached = samples[kSamples * cached / pairs.columns].row_length;
  const bool in_windows = plan.window != kMaxU64;
  double missed = share_of(samples, [&](const Sample& each) {
    return each.target_length <= plan.sliced && has_value(each.source_length) &&
           (in_windows ? !each.near : each.source_length <= shortest_cached);
  });
  if (in_windows) missed *= 1 - 1.0 / static_cast<double>(segments);
  const bool pays = missed * static_cast<double>(pairs.size() * kCarriesPerMiss) >
                    static_cast<double>((segments - 1) * pairs.rows());
  return pays ? static_cast<u32>(segments) : 1;
}

}  // namespace

u32 batch_width_bits(Gpu& /*gpu*/, u64 vectors) {
  return bits_below(lesser<u64>(vectors, kWidestBatch));
}

Plan choose_plan(Gpu& gpu, const Pairs& pairs, const Weights& weights, u32 width_bits) {
  const u64 share = pairs.size() / (u64{gpu.blocks_for(kMaxU32, 1)} * kBlockWarps);
  const u64 row_threads = divide_up(u64{1} << width_bits, 2);
  SlicePlan plan{greater(share * row_threads / kSharePerSlicedRow, kLongestForThread),
                 greater<u64>(share * kHalfSharesPerUncutRow / 2, ordered::kPieceTerms),
                 std::clamp(share / kSharePerShortLane, kShortLanes[0], kShortLanes[1])};
  if (pairs.size() == 0) return {.slices = plan};

  const Buffer<Sample> samples = to_host(gpu, take_samples(gpu, pairs, weights));
  const double near = share_of(samples, [](const Sample& each) { return each.near; });
  const bool fits_cache =
      pairs.size() * sizeof(u32) + pairs.columns * sizeof(double) < gpu.cache_bytes() / 2;
  if (near > kLeastNear) {
    plan.sliced = lesser(plan.sliced, kLongestLaneInWindow * row_threads);
    plan.uncut = lesser(plan.uncut, kLongestUncutInWindow);
    plan.short_lane = lesser(plan.short_lane, kLongestShortLaneInWindow);
    plan.window = kWindow;
    plan.long_window = kLongWindow;
    plan.local = !fits_cache;
  }
  if (width_bits != 0) return {.slices = plan};

  const u64 cached = greater<u64>(gpu.cache_bytes() / kCacheParts / sizeof(double), 1);
  plan.weighing = choose_weighing(pairs, samples, near, fits_cache);
  plan.segments = choose_segments(pairs, samples, plan, cached);
  const double in_long_rows = share_of(samples, [&](const Sample& each) {
    return each.target_length > kLongestForThread && each.target_length <= share;
  });
  if (plan.segments > 1) {
    plan.window = lesser(plan.window, divide_up(pairs.columns, plan.segments));
    plan.long_window = lesser(plan.long_window, divide_up(pairs.columns, plan.segments));
  } else if (plan.weighing == Weighing::kProducts && fits_cache) {
    plan.cached = true;
    plan.sliced = greater(plan.sliced, 2 * kLongestForThread);  // its lanes go twice as fast
  } else if (near <= kLeastNear && in_long_rows > 0.5 && share >= kLeastShareForWideBlocks) {
    plan.wide = true;
    plan.uncut = greater<u64>(share, ordered::kPieceTerms);
  }
  return {.slices = plan};
}

}  // namespace linkrank
