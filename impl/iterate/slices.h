// Pairs, arranged so that each row pulls its sources' ranks. A row's terms keep their order.
//
// Rows are relabelled so that those of like length lie side by side: within windows, which keeps
// the caller's locality, or over the whole graph, which puts busy sources in few cache lines.
//
// Storage is in groups, each 32 lanes wide and stored term by term, so that loads coalesce while
// every lane reads its own terms in order.
//   - A long row is a group by itself, cut into tiles; in a tile, each lane has consecutive terms.
//   - Short rows share a group, a slice, with a lane each. A lane that has ended takes no room.
//
// The sources may be cut into ascending segments that each fit a cache. The short rows then have a
// slice for each segment, and carry their sums from one to the next.
#pragma once

#include "impl/iterate/labels.h"
#include "impl/iterate/plan.h"
#include "impl/iterate/weight_codes.h"

namespace linkrank {

namespace ordered {
struct Cut;
}

inline constexpr u32 kLanes = 32;
inline constexpr u32 kTileDepth = 8;
inline constexpr u32 kTileSlots = kLanes * kTileDepth;

struct Slices {
  // Where each kind of row ends: too long for a warp, too long for a lane, and long for a lane.
  u32 cut_rows = 0;
  u32 tiled_rows = 0;
  u32 long_rows = 0;
  u32 segments = 1;
  u64 per_segment = 0;  // slices
  u64 tiled_slots = 0;
  u64 slots = 0;
  Buffer<u64> group_starts;  // the long rows, then each segment's slices
  Buffer<u16> lengths;       // by slice and lane
  Buffer<ordered::Cut> cuts;

  // Each slot's label; any above the shared one has the shared rank. With weights by source, an odd
  // pair has a label of its own, after those of the columns. Padding weighs 0: it fills a long
  // row's last tile, and one slot at the end, which lanes that have ended may read.
  Buffer<u32> sources;
  Buffer<u32> odd_sources;
  u32 padding = kMaxU32;  // its label
  WeightCodes codes;      // with Weighing::kSources, what each slot holds besides its label
  Weighing weighing = Weighing::kPairs;
  bool cached = false, wide = false;

  bool by_source() const { return weighing != Weighing::kPairs; }

  // How many terms each lane has, from a slot to the end of its tile or group.
  LINKRANK_HOST_DEVICE static u32 depth(u64 slot, u64 group_end) {
    return slot < group_end ? static_cast<u32>(lesser<u64>((group_end - slot) / kLanes, kTileDepth))
                            : 0;
  }

  LINKRANK_HOST_DEVICE u64 slices_of(u64 rows) const {
    return divide_up(rows - tiled_rows, kLanes);
  }

  // Calls body(lane, slot) for each slot of a slice, in their order.
  template <class Body>
  void walk(u64 slice, const Body& body) const {
    const u16* const own = &lengths[slice * kLanes];
    u64 slot = group_starts[tiled_rows + slice];
    for (u64 term = 0, end = group_starts[tiled_rows + slice + 1]; slot < end; ++term) {
      for (u64 lane = 0; lane < kLanes; ++lane) {
        if (term < own[lane]) body(lane, slot++);
      }
    }
  }
};

// Every column gets a label. Vertices without pairs come last, and have no row as yet; last of all
// those that `idle` marks, if it is not empty. Notes in `slices` where each kind of row ends.
template <class Exec>
Labels label_columns(Exec& exec, const Pairs& pairs, const SlicePlan& plan, const Buffer<u8>& idle,
                     Slices& slices);

template <class Exec>
Slices arrange_slices(Exec& exec, const Pairs& pairs, const SlicePlan& plan, const Buffer<u8>& idle,
                      Labels& labels);

// Each slot's weight; or, if weights are by source, each label's and then each code's. It puts the
// codes in the slots.
template <class Exec>
Buffer<double> slice_weights(Exec& exec, const Pairs& pairs, Slices& slices, const Labels& labels,
                             const Weights& weights);

// Gives rows to the vertices without pairs whose columns `distinct` marks. Returns whether any were
// marked. Weights must not be by source.
template <class Exec>
bool add_rows(Exec& exec, const Buffer<u8>& distinct, Slices& slices, Labels& labels);

}  // namespace linkrank
