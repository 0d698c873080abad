// Compresses in-links: adjacent links from one source become a pair. No stake changes this.
#pragma once

#include "impl/graph/links.h"
#include "impl/iterate/input.h"

namespace linkrank {

// A pair is usual if it is one link, with the same value as its source's usual link.
struct PairedLinks {
  Pairs pairs;
  Marks starts;             // the links that are first in their pair
  Buffer<u64> usual_links;  // by source; empty if links have no values, or if all pairs are odd
};

template <class Exec>
u64 count_pairs(Exec& exec, const Links& links);

template <class Exec>
Buffer<u64> pairs_per_row(Exec& exec, const Links& links);

// `pair_count` is count_pairs(links). The rows are taken to ascend.
template <class Exec>
PairedLinks pair_up(Exec& exec, const Links& links, u64 pair_count);

// For rows as a caller gave them, in any order.
template <class Exec>
PairedLinks pair_up_as_given(Exec& exec, const Links& links);

// Pairs that each have a weight of their own.
inline Pairs odd_pairs(const Buffer<u64>& offsets, const Buffer<u32>& sources) {
  return {offsets, sources, {sources.size()}, offsets.size() - 1};
}

}  // namespace linkrank
