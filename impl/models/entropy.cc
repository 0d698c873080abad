#include "impl/models/entropy.h"

#include <cfloat>
#include <cmath>

#include "impl/exec/rows.h"
#include "impl/models/log2.h"
#include "impl/ordered_sum/ordered_sum.h"

namespace linkrank {
namespace {

// A row for each vertex: the sources of its in-links, then the targets of its out-links.
struct Neighbourhoods {
  Links in;
  Buffer<u64> out_offsets;
  Buffer<u64> out_links;  // the target in the upper half, the account in the lower
  Buffer<u64> offsets;

  LINKRANK_HOST_DEVICE bool is_source(u64 vertex, u64 entry) const {
    return entry - out_offsets[vertex] < in.offsets[vertex + 1];
  }

  LINKRANK_HOST_DEVICE u64 neighbour(u64 vertex, u64 entry) const {
    return is_source(vertex, entry) ? in.sources[entry - out_offsets[vertex]]
                                    : out_links[entry - in.offsets[vertex + 1]] >> 32;
  }
};

template <class Exec>
Neighbourhoods find_neighbourhoods(Exec& exec, const Links& links, const Buffer<u32>& targets) {
  Buffer<u64> out_links = tabulate<u64>(exec, links.size(), [=] LINKRANK_KERNEL(u64 link) {
    return u64{targets[link]} << 32 | links.values.accounts[link];
  });
  const Buffer<u64> out_offsets =
      group_by_key<u64>(exec, clone(exec, links.sources), links.vertices(), out_links);
  return {links, out_offsets, out_links,
          tabulate<u64>(exec, out_offsets.size(), [=] LINKRANK_KERNEL(u64 vertex) {
            return links.offsets[vertex] + out_offsets[vertex];
          })};
}

// Each vertex's ordered sum of term(vertex, entry) over its neighbours.
template <class Exec, class Term>
Buffer<double> sum_over(Exec& exec, const Neighbourhoods& near, const Term& term) {
  const Buffer<double> terms = exec.template allocate<double>(2 * near.in.size());
  for_each_entry(exec, near.offsets, terms.size(), [=] LINKRANK_KERNEL(u64 vertex, u64 entry) {
    terms[entry] = term(vertex, entry);
  });
  return ordered_sums(exec, near.offsets, terms);
}

// An account's links add up by source, then target.
template <class Exec>
Buffer<double> sum_karma(Exec& exec, const Neighbourhoods& near, const Buffer<u64>& stakes,
                         const Buffer<u64>& out_stakes, const Buffer<double>& luminosity,
                         u64 account_count) {
  const Buffer<u64> out_links = near.out_links;
  Buffer<u32> accounts = exec.template allocate<u32>(out_links.size());
  Buffer<u64> terms = exec.template allocate<u64>(out_links.size());
  for_each_entry(
      exec, near.out_offsets, out_links.size(), [=] LINKRANK_KERNEL(u64 source, u64 link) {
        const auto account = static_cast<u32>(out_links[link]);
        const double stake = stakes.empty() ? 1 : static_cast<double>(stakes[account]);
        accounts[link] = account;
        terms[link] =
            bits_of(luminosity[source] * share(stake, static_cast<double>(out_stakes[source])));
      });
  const Buffer<u64> offsets = group_by_key<u64>(exec, std::move(accounts), account_count, terms);
  return ordered_sums(exec, offsets, terms.as<double>());
}

}  // namespace

template <class Exec>
Entropy measure_entropy(Exec& exec, const Links& links, const LinkWeights& stakes, u64 accounts,
                        double damping, const Buffer<double>& ranks) {
  exec.host().enter(Phase::kEntropy);
  const u64 vertices = links.vertices();
  Buffer<u32> targets = entry_rows(exec, links.offsets, links.size());
  const Buffer<u64> out_stakes = total_weights(exec, links.sources, stakes, vertices, "out");
  const Buffer<u64> in_stakes = total_weights(exec, targets, stakes, vertices, "in");
  const Buffer<double> blended = tabulate<double>(exec, vertices, [=] LINKRANK_KERNEL(u64 vertex) {
    return damping * static_cast<double>(in_stakes[vertex]) +
           (1 - damping) * static_cast<double>(out_stakes[vertex]);
  });
  const Neighbourhoods near = find_neighbourhoods(exec, links, targets);
  targets = {};

  const Buffer<double> around = sum_over(exec, near, [=] LINKRANK_KERNEL(u64 vertex, u64 entry) {
    return (near.is_source(vertex, entry) ? damping : 1 - damping) *
           blended[near.neighbour(vertex, entry)];
  });
  const Buffer<double> entropy = sum_over(exec, near, [=] LINKRANK_KERNEL(u64 vertex, u64 entry) {
    const double p = share(blended[vertex], around[near.neighbour(vertex, entry)]);
    return p > 0 ? fabs(p * portable_log2(p)) : 0.0;
  });
  const Buffer<u64> one_row =
      tabulate<u64>(exec, 2, [=] LINKRANK_KERNEL(u64 i) { return i * vertices; });
  const double total = read(exec, ordered_sums(exec, one_row, entropy), 0);
  if (total > DBL_MAX) fail(Status::kOverflow, "entropy overflows at a damping of ", damping);

  const Buffer<double> luminosity =
      tabulate<double>(exec, vertices, [=] LINKRANK_KERNEL(u64 vertex) {
        return vertex < ranks.size() ? ranks[vertex] * entropy[vertex] : 0.0;
      });
  return {entropy, luminosity,
          sum_karma(exec, near, stakes.amounts, out_stakes, luminosity, accounts), total};
}

LINKRANK_INSTANTIATE(measure_entropy);

}  // namespace linkrank
