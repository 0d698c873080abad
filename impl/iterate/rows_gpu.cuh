// How a GPU's threads read the terms of slices.
#pragma once

#include "impl/iterate/matrix.h"
#include "impl/iterate/slice_walk.cuh"
#include "impl/iterate/sweep.h"
#include "impl/ordered_sum/tile.cuh"

namespace linkrank {

static_assert(kTileDepth == ordered::kThreadTerms);

// Keeps the compiler from working an address out anew for each of the many loads near it.
template <class T>
__device__ const T* fixed(const T* address) {
  asm("" : "+l"(address));
  return address;
}

template <Weighing kWeighing, bool kCached = false>
struct MatrixRows {
  static constexpr bool kProducts = kWeighing == Weighing::kProducts;
  static constexpr bool kLooksAhead = kProducts;  // in short lanes; others lack the registers
  static constexpr u32 kLongDepth = kCached ? gpu_tuning::kCachedLaneDepth : gpu_tuning::kLaneDepth;

  const u64* group_starts;
  const u16* lengths;
  const u32* sources;
  const double* weights;
  const double* gathered;  // each label's product; or with weights by source, each odd pair's rank
  double* next_products;
  u32 tiled_rows, columns, padding;
  WeightCodes codes;
  Sweep sweep;

  // A large matrix streams through the caches, so that what is gathered stays in them.
  template <class T>
  __device__ static T stream(const T* address) {
    return kCached ? __ldg(address) : __ldcs(address);
  }

  __device__ ordered::Stretch stretch(u32 row) const {
    return {__ldg(group_starts + row), __ldg(group_starts + row + 1)};
  }

  __device__ u32 row_in(u32 slice) const {
    return static_cast<u32>(lesser<u64>(u64{tiled_rows + slice * kLanes} + own_lane(), kMaxU32));
  }

  __device__ SliceWalk walk(u64 slice) const {
    return {__ldg(group_starts + tiled_rows + slice),
            stream(lengths + slice * kLanes + own_lane())};
  }

  // `slot_weight` is only called if slots have weights.
  template <class SlotWeight>
  __device__ double term(u32 slot, u32 vector, const SlotWeight& slot_weight) const {
    if constexpr (kProducts) {
      return __ldg(gathered + slot);
    } else if constexpr (kWeighing == Weighing::kPairs) {
      return __ldg(sweep.source(slot, vector)) * slot_weight();
    } else {
      const u32 label = codes.label_in(slot), code = codes.code_in(slot);
      return __ldg(label < columns ? sweep.source(label, 0) : gathered + (label - columns)) *
             __ldg(weights + (code != 0 ? padding + 1 + code : label));
    }
  }

  __device__ ordered::Terms load(const ordered::Stretch& row, u64 tile, u32 vector) const {
    const u64 first = row.begin + tile * kTileSlots;
    const u32 depth = Slices::depth(first, row.end);
    const u32* const own_sources = fixed(sources + first + own_lane());
    const u32 empty = kWeighing == Weighing::kSources ? codes.slot_of(padding, 0) : padding;
    u32 labels[kTileDepth];
    ordered::Terms own;
#pragma unroll
    for (u32 k = 0; k < kTileDepth; ++k) {
      labels[k] = k < depth ? stream(own_sources + k * kLanes) : empty;
    }
#pragma unroll
    for (u32 k = 0; k < kTileDepth; ++k) {
      own.values[k] = term(labels[k], vector, [&] {
        return k < depth ? stream(weights + first + own_lane() + k * kLanes) : 0;
      });
    }
    return own;
  }

  // A lane's terms, `kDepth` at a time. With `kAhead`, the next labels come in while it gathers.
  template <u32 kDepth, bool kAhead>
  __device__ double added_to(double sum, SliceWalk walk) const {
    const u32* const own_sources = fixed(sources + walk.first_slot());
    const double* const own_weights = fixed(weights + walk.first_slot());
    Slots<kDepth> slots;
    u32 labels[kDepth];
    const auto take = [&] {
      slots = walk.take<kDepth>();
#pragma unroll
      for (u32 k = 0; k < kDepth; ++k) labels[k] = stream(own_sources + slots.offsets[k]);
    };
    if (kAhead) take();
    for (bool more = true; more;) {
      if (!kAhead) take();
      const i32 count = slots.count;
      double terms[kDepth];
#pragma unroll
      for (u32 k = 0; k < kDepth; ++k) {
        terms[k] = term(labels[k], 0, [&] { return stream(own_weights + slots.offsets[k]); });
      }
      more = walk.any_left();
      if (kAhead) take();
#pragma unroll
      for (i32 k = 0; k < kDepth; ++k) sum += k < count ? terms[k] : 0;
    }
    return sum;
  }

  // Where a row's sum waits between segments: in a place that its last segment will overwrite.
  __device__ double* carried(u32 row) const {
    return (kProducts ? next_products : sweep.next) + (sweep.first_row + row);
  }

  // A sliced row's sums for an even vector and the next. A batch waits on its loads of ranks, and
  // these are twice as wide. Several warps read the slice, so it stays in the caches.
  __device__ double2 two_sums(u64 slice, u32 lane, u32 vector) const {
    constexpr i32 kDepth = gpu_tuning::kBatchLaneDepth;
    double2 sums{};
    SliceWalk own = walk(slice).following(lane);
    const u32* const own_sources = fixed(sources + own.first_slot());
    const double* const own_weights = fixed(weights + own.first_slot());
    while (own.any_left()) {
      const Slots<kDepth> slots = own.take<kDepth>();
      u32 labels[kDepth];
      double2 ranks[kDepth];
#pragma unroll
      for (i32 k = 0; k < kDepth; ++k) {
        labels[k] = k < slots.count ? __ldg(own_sources + slots.offsets[k]) : padding;
      }
#pragma unroll
      for (i32 k = 0; k < kDepth; ++k) {
        ranks[k] = __ldg(reinterpret_cast<const double2*>(sweep.source(labels[k], vector)));
      }
#pragma unroll
      for (i32 k = 0; k < kDepth; ++k) {
        const double weight = k < slots.count ? __ldg(own_weights + slots.offsets[k]) : 0;
        sums.x += ranks[k].x * weight;
        sums.y += ranks[k].y * weight;
      }
    }
    return sums;
  }
};

}  // namespace linkrank
