// Compresses in-links: adjacent links from one source become a pair, weighted by its share of all
// that leaves the source.
#pragma once

#include <optional>

#include "impl/graph/links.h"

namespace linkrank {

// 0/0 is 0.
LINKRANK_HOST_DEVICE inline double share(double part, double whole) {
  return whole > 0 ? part / whole : 0;
}

struct Stakes {
  Buffer<u64> amounts;
  bool per_account = false;  // to be divided among the account's links
};

// What each link weighs, as an integer: its account's stake, its own weight, or else 1.
struct LinkWeights {
  Buffer<u32> accounts;
  Buffer<u64> amounts;

  LINKRANK_HOST_DEVICE u64 operator[](u64 link) const {
    return amounts.empty() ? 1 : amounts[accounts.empty() ? link : accounts[link]];
  }
};

// A row of pairs for each target.
struct Pairs {
  Buffer<u64> offsets;
  Buffer<u32> sources;
  Buffer<double> weights;
};

struct WeighedGraph {
  Pairs pairs;
  Buffer<u8> dangling;  // 1 for a vertex whose out-links weigh nothing
};

template <class Exec>
u64 count_pairs(Exec& exec, const Links& links);

template <class Exec>
Buffer<u64> pairs_per_row(Exec& exec, const Links& links);

// Refuses stakes that do not go with the graph.
template <class Exec>
LinkWeights link_weights(Exec& exec, const Links& links, const GraphShape& shape,
                         const std::optional<Stakes>& stakes);

// Each vertex's total over the links whose `ends` it is, which `side` names: "out" or "in".
template <class Exec>
Buffer<u64> total_weights(Exec& exec, const Buffer<u32>& ends, const LinkWeights& weights,
                          u64 vertices, const char* side);

template <class Exec>
Pairs compress(Exec& exec, const Links& links, const LinkWeights& weights,
               const Buffer<u64>& out_totals);

// All of the above, for any kind of link.
template <class Exec>
WeighedGraph weigh(Exec& exec, const Links& links, const GraphShape& shape,
                   const std::optional<Stakes>& stakes);

}  // namespace linkrank
