// Questions that a graph's links answer by themselves.
#pragma once

#include "impl/graph/links.h"

namespace linkrank {

// A row of targets for each source, ascending.
struct OutLinks {
  Buffer<u64> offsets;
  Buffer<u32> targets;
};

// Each entry's row: for a graph's links, their targets.
template <class Exec>
Buffer<u32> entry_rows(Exec& exec, const Buffer<u64>& offsets, u64 entries);

template <class Exec>
OutLinks index_out_links(Exec& exec, const Links& links);

// The distinct vertices in a sorted row.
template <class Exec>
Buffer<u32> distinct_in_row(Exec& exec, const Buffer<u64>& offsets, const Buffer<u32>& entries,
                            u64 row);

// 1 for each link that exists. If `accounts` is empty, any account's will do.
template <class Exec>
Buffer<u8> contains_links(Exec& exec, const Links& links, const Buffer<u64>& sources,
                          const Buffer<u64>& targets, const Buffer<u64>& accounts);

}  // namespace linkrank
