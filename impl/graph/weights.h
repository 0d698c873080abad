// A pair weighs its share of all that leaves its source or, for some models, its own amount.
#pragma once

#include <optional>

#include "impl/exec/transfer.h"
#include "impl/graph/pairs.h"

namespace linkrank {

// 0/0 is 0.
LINKRANK_HOST_DEVICE inline double share(double part, double whole) {
  return either(whole > 0, part / whole, 0);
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

inline void require_stakes_fit(const GraphShape& shape, const Stakes& stakes) {
  require(shape.kind == LinkKind::kAccounts,
          "the request has stakes, but the graph's links have no accounts");
  require(stakes.amounts.size() >= shape.accounts, "stakes has ", stakes.amounts.size(),
          " elements, but the graph has ", shape.accounts, " accounts");
}

template <class Exec>
LinkWeights link_weights(Exec& exec, const Links& links, const GraphShape& shape,
                         const std::optional<Stakes>& stakes);

// Each vertex's total over the links whose `ends` it is, which `side` names: "out" or "in".
template <class Exec>
Buffer<u64> total_weights(Exec& exec, const Buffer<u32>& ends, const LinkWeights& weights,
                          u64 vertices, const char* side);

struct OddAmounts {
  Buffer<u64> amounts;  // the sum of each odd pair's links
  Buffer<u64> verdict;  // empty if no pair has several

  // A link with which a sum reached 2^64, or kNotFound.
  template <class Exec>
  u64 overflowed(Exec& exec) const {
    return verdict.empty() ? kNotFound : read(exec, verdict, 0);
  }
};

template <class Exec>
OddAmounts odd_amounts(Exec& exec, const Links& links, const PairedLinks& paired,
                       const LinkWeights& weights);

// For links that do not have double weights. Totals made from them show that no pair overflows.
template <class Exec>
Weights weigh_integers(Exec& exec, const Links& links, const PairedLinks& paired,
                       const LinkWeights& weights, const Buffer<u64>& out_totals,
                       bool sums_fit = false);

// For links that do: each pair's weights, added from the smallest; each source's amounts, added in
// the order given; and the shares.
template <class Exec>
Buffer<double> double_amounts(Exec& exec, const Links& links, const Marks& starts);

template <class Exec>
Buffer<double> double_totals(Exec& exec, const Buffer<u32>& sources, const Buffer<double>& amounts,
                             u64 columns);

template <class Exec>
Weights weigh_doubles(Exec& exec, const Links& links, const PairedLinks& paired,
                      const Buffer<double>& amounts, const Buffer<double>& totals);

// For any kind of link.
template <class Exec>
Weights weigh(Exec& exec, const Links& links, const GraphShape& shape, const PairedLinks& paired,
              const std::optional<Stakes>& stakes);

// So that no product of a rank and an amount, and no sum of those, can overflow.
inline constexpr double kLargestAmount = 0x1p400;

// The pairs' amounts as they are. No vertex dangles.
template <class Exec>
Weights amounts_of(Exec& exec, const Links& links, const GraphShape& shape,
                   const PairedLinks& paired, const std::optional<Stakes>& stakes);

// For totals that a caller gave: refuses a total of 0 for a source that has a link with stake.
template <class Exec>
void require_funded(Exec& exec, const Links& links, const LinkWeights& weights,
                    const Buffer<u64>& out_totals);

// Each pair's weight.
template <class Exec>
Buffer<double> spell_out(Exec& exec, const Pairs& pairs, const Weights& weights);

}  // namespace linkrank
