// What the engine is given: some rows of a matrix, their structure apart from their weights.
#pragma once

#include "impl/core/marks.h"

namespace linkrank {

// A row for each target, which adds its pairs in this order. Row r is the vertex of column
// first_row + r; the ranks of the other columns come through an Exchange.
struct Pairs {
  Buffer<u64> offsets;
  Buffer<u32> sources;
  Marks odd;  // the pairs that need not weigh what is usual for their source
  u64 columns = 0;
  u64 first_row = 0;
  bool ascending = true;  // the sources, in every row

  LINKRANK_HOST_DEVICE u64 rows() const { return offsets.size() - 1; }
  LINKRANK_HOST_DEVICE u64 size() const { return sources.size(); }
  LINKRANK_HOST_DEVICE u64 length(u64 row) const { return offsets[row + 1] - offsets[row]; }
};

struct Weights {
  Buffer<double> usual;  // by column; may be empty if every pair is odd
  Buffer<double> odd;    // for each odd pair
  Buffer<u8> dangling;   // by column, 1 if its out-links weigh nothing; empty if none do

  LINKRANK_HOST_DEVICE double of(const Pairs& pairs, u64 pair) const {
    return pairs.odd.has(pair) ? odd[pairs.odd.before(pair)] : usual[pairs.sources[pair]];
  }
};

}  // namespace linkrank
