// How to arrange some pairs. Every plan gives the same bits.
#pragma once

#include "impl/iterate/input.h"

namespace linkrank {

class Cpu;
class Gpu;

// For the CPU, one vector at a time, and ascending rows.
struct BinPlan {
  u64 part_vertices;  // at most 32768
  u64 bin_cost;       // the pairs and rows at which a bin is full
  u64 hub;            // longer rows are shared among threads; at least bin_cost
  u64 piece_terms;
  u64 cached_values;  // with more values than this, they are written around the caches
};

// The longest rows that get a lane, and that get no more than a warp.
struct SlicePlan {
  u64 sliced;
  u64 uncut;
};

struct Plan {
  bool binned = false;
  BinPlan bins{};
  SlicePlan slices{};
};

// The base-2 logarithm of how many of `vectors` go through the pairs at once.
u32 batch_width_bits(Cpu& cpu, u64 vectors);
u32 batch_width_bits(Gpu& gpu, u64 vectors);

Plan choose_plan(Cpu& cpu, const Pairs& pairs, u32 width_bits);
Plan choose_plan(Gpu& gpu, const Pairs& pairs, u32 width_bits);

}  // namespace linkrank
