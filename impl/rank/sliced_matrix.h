// Pairs, laid out for iteration.
//
// Vertices are relabelled by falling number of pairs, which puts rows of like length side by side
// and busy sources in few cache lines. A row's terms keep their order. Vertices that always share
// one rank get no row, and one label, `rows`, between them.
//
// Storage is in groups, each 32 lanes wide and stored column by column, so that loads coalesce
// while every lane reads its own terms in order. Padding has weight 0.
//   - A long row is a group by itself, cut into tiles; in a tile, each lane has consecutive terms.
//   - Short rows share a group, a slice, with a lane each.
#pragma once

#include "impl/graph/pairs.h"

namespace linkrank {

inline constexpr u32 kLanes = 32;
inline constexpr u32 kTileDepth = 8;
inline constexpr u32 kTileSlots = kLanes * kTileDepth;

// The longest rows that get a lane, and that get no more than a warp.
struct RowLimits {
  u64 sliced;
  u64 uncut;
};

struct SlicedMatrix {
  u32 rows = 0;
  u32 linked_rows = 0;  // those with pairs come first,
  u32 tiled_rows = 0;   // and among them those too long for a slice,
  u32 cut_rows = 0;     // and among those the ones too long for a warp
  Buffer<u64> group_starts;
  Buffer<u32> columns;
  Buffer<double> weights;

  LINKRANK_HOST_DEVICE u64 groups() const { return group_starts.size() - 1; }

  // How many terms each lane has, from a slot to the end of its tile or group.
  LINKRANK_HOST_DEVICE static u32 depth(u64 slot, u64 group_end) {
    return slot < group_end ? static_cast<u32>(lesser<u64>((group_end - slot) / kLanes, kTileDepth))
                            : 0;
  }
};

struct Relabelling {
  Buffer<u32> labels;    // by vertex
  Buffer<u32> vertices;  // by row
};

struct SlicedGraph {
  SlicedMatrix matrix;
  Relabelling relabelling;
};

// A vertex gets a row if it has pairs, or if `distinct`, which may be empty, marks it.
template <class Exec>
SlicedGraph lay_out(Exec& exec, const Pairs& pairs, const Buffer<u8>& distinct, RowLimits limits);

}  // namespace linkrank
