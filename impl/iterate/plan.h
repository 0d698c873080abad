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
  u64 hub;            // longer rows are shared among threads
  u64 piece_terms;
  u64 cached_values;  // with more values than this, they are written around the caches
  // Whether a bin keeps its sums in order of their rows' lengths, and none for rows without pairs.
  // Parts may then be twice as wide.
  bool packed = false;
};

// What a term is made from.
enum class Weighing {
  kPairs,     // the source's rank, and a weight stored for the pair
  kSources,   // the source's rank and its usual weight: the fewest bytes
  kProducts,  // one gather of the two multiplied, which each iteration leaves for the next
};

struct SlicePlan {
  // Roughly the longest rows that get a lane, that get no more than a warp, and that are short.
  u64 sliced;
  u64 uncut;
  u64 short_lane = 32;
  // How many consecutive rows are ordered by length: among short rows, and among the other lanes.
  u64 window = kMaxU64;
  u64 long_window = kMaxU64;
  // For the GPU, one vector at a time.
  u32 segments = 1;
  Weighing weighing = Weighing::kPairs;
  bool cached = false;  // whether products and their labels all fit the cache
  bool wide = false;    // whether one block fills a multiprocessor; not with segments
  // Whether neighbouring rows should stay together more: those of a warp keep to the long windows
  // too, and lengths are alike if a lane takes as many rounds for them.
  bool local = false;
};

struct Plan {
  bool binned = false;
  BinPlan bins{};
  SlicePlan slices{};
};

// The base-2 logarithm of how many of `vectors` go through the pairs at once.
u32 batch_width_bits(Cpu& cpu, u64 vectors);
u32 batch_width_bits(Gpu& gpu, u64 vectors);

// The plan serves any weights, but is best for ones like these.
Plan choose_plan(Cpu& cpu, const Pairs& pairs, const Weights& weights, u32 width_bits);
Plan choose_plan(Gpu& gpu, const Pairs& pairs, const Weights& weights, u32 width_bits);

}  // namespace linkrank
