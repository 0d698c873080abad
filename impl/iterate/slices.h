// Pairs, arranged so that each row pulls its sources' ranks.
//
// Rows are relabelled by falling number of pairs, which puts rows of like length side by side and
// busy sources in few cache lines. A row's terms keep their order.
//
// Storage is in groups, each 32 lanes wide and stored column by column, so that loads coalesce
// while every lane reads its own terms in order. Padding has weight 0.
//   - A long row is a group by itself, cut into tiles; in a tile, each lane has consecutive terms.
//   - Short rows share a group, a slice, with a lane each.
#pragma once

#include "impl/iterate/labels.h"
#include "impl/iterate/plan.h"

namespace linkrank {

inline constexpr u32 kLanes = 32;
inline constexpr u32 kTileDepth = 8;
inline constexpr u32 kTileSlots = kLanes * kTileDepth;

struct Slices {
  static constexpr u32 kPadding = kMaxU32;

  u32 tiled_rows = 0;  // those too long for a slice come first,
  u32 cut_rows = 0;    // and among those the ones too long for a warp
  Buffer<u64> group_starts;
  Buffer<u32> sources;  // each slot's label; any above the shared one means the shared one

  // How many terms each lane has, from a slot to the end of its tile or group.
  LINKRANK_HOST_DEVICE static u32 depth(u64 slot, u64 group_end) {
    return slot < group_end ? static_cast<u32>(lesser<u64>((group_end - slot) / kLanes, kTileDepth))
                            : 0;
  }

  LINKRANK_HOST_DEVICE u64 groups_of(u64 rows) const {
    return tiled_rows + divide_up(rows - tiled_rows, kLanes);
  }

  LINKRANK_HOST_DEVICE u64 first_row(u64 group) const {
    return group < tiled_rows ? group : tiled_rows + (group - tiled_rows) * kLanes;
  }
};

// Every column gets a label. Vertices without pairs come last, and have no row as yet.
template <class Exec>
Slices arrange_slices(Exec& exec, const Pairs& pairs, const SlicePlan& plan, Labels& labels);

// Each slot's weight.
template <class Exec>
Buffer<double> slice_weights(Exec& exec, const Pairs& pairs, const Slices& slices,
                             const Labels& labels, const Weights& weights);

// Gives rows to the vertices without pairs whose columns `distinct` marks. Returns whether any were
// marked.
template <class Exec>
bool add_rows(Exec& exec, const Buffer<u8>& distinct, Slices& slices, Labels& labels);

}  // namespace linkrank
