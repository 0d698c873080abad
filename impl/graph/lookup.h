// Questions that a graph's layers answer without being merged.
#pragma once

#include "impl/graph/layers.h"

namespace linkrank {

// How many links match each key (Match::kPair), or each key and its value.
template <class Exec>
Buffer<u64> count_links(Exec& exec, const Stack& stack, Match match, const Buffer<u64>& keys,
                        const LinkValues& values);

// The links in the rows or the pairs of `keys`, which ascend strictly.
template <class Exec>
Changes select_links(Exec& exec, const Stack& stack, Match match, const Buffer<u64>& keys);

// The links of these accounts, which ascend. No index helps, so this reads every link's account.
template <class Exec>
Changes links_of_accounts(Exec& exec, const Stack& stack, const Buffer<u32>& accounts);

// The distinct vertices in a row, ascending.
template <class Exec>
Buffer<u32> distinct_in_row(Exec& exec, const Stack& stack, u64 row);

// 1 for each link that exists. If they have no accounts, any account's will do.
template <class Exec>
Buffer<u8> contains_links(Exec& exec, const Stack& stack, const LinkBatch& links);

}  // namespace linkrank
