// Pairs, arranged so that the CPU reads and writes memory only in streams: propagation blocking.
//
// The vertices are cut into parts that fit a cache. First each part sends its terms, rank times
// weight, to the parts that they are for. Then each part, now called a bin, adds up what it was
// sent, part after part, so that every row still sees its sources ascend. What one part has for one
// bin is a block. The usual pairs of one source in a block share one value. If no pair is usual, a
// value is a bare rank, so that pairs can share it all the same, and the bin multiplies.
//
// A part sends nothing to itself, and works those values out as it adds them. So a graph whose
// links are mostly near costs little more than reading it.
#pragma once

#include <vector>

#include "impl/iterate/plan.h"

namespace linkrank {

struct Bins {
  // Places within a part take 15 bits, and leave this one.
  static constexpr u16 kFlag = 0x8000;
  static constexpr u16 kPlace = kFlag - 1;

  // Where a run of values, and of the odd ones' weights, starts.
  struct Start {
    u64 value;
    u64 odd;
  };

  struct Part {
    u64 first_column;
    u64 first_row, end_row;  // of the pairs; without its hub, which would be end_row
    Start sends;
    u64 first_piece;  // of its hub
    u64 hub_odd;      // where the weights of the hub's odd pairs start
  };

  struct Block {
    Start start;
    u32 pairs;
    u32 values;
  };

  Buffer<Part> parts;    // and one more for the ends
  Buffer<Block> blocks;  // by bin, then part
  // For each value, its source, flagged if it is for an odd pair. If none is, sources may take all
  // 16 bits. By part, then bin; what parts have for themselves comes last.
  Buffer<u16> from;
  // For each pair, its row, flagged if it takes the next value. By bin, then part.
  Buffer<u16> to;
  u64 widest_part = 0;
  bool around_caches = false;
  bool bare = false;  // whether values are ranks; none is then flagged
  // Where in its bin each row's sum is, if bins are packed. The busiest rows come first, so that
  // they share lines of the first-level cache. All rows without pairs share the last place.
  Buffer<u16> places;

  bool packed() const { return !places.empty(); }
  u64 count() const { return parts.size() - 1; }
  u64 width(u64 part) const { return parts[part + 1].first_column - parts[part].first_column; }
  u64 rows(u64 part) const { return parts[part + 1].first_row - parts[part].first_row; }
  u64 pieces(u64 part) const { return parts[part + 1].first_piece - parts[part].first_piece; }
  u64 place_of(const Part& part, u64 row) const {
    return packed() ? places[row] : row - part.first_row;
  }
  const Part& ends() const { return parts[count()]; }
  Block* blocks_of(u64 bin) const { return &blocks[bin * count()]; }
};

std::vector<u64> rows_longer_than(const Pairs& pairs, u64 length);

Bins arrange_bins(Cpu& cpu, const Pairs& pairs, const BinPlan& plan);

// The odd pairs' weights, in the order of `from`, and then the hubs'; or for bare values, in that
// of `to`.
Buffer<double> bin_weights(Cpu& cpu, const Pairs& pairs, const Bins& bins, const Weights& weights);

}  // namespace linkrank
