#include "impl/graph/pairs.h"

#include <cfloat>
#include <functional>

#include "impl/exec/rows.h"
#include "impl/ordered_sum/ordered_sum.h"

namespace linkrank {
namespace {

// For each link, and the end, how many pairs start before it.
template <class Exec>
Buffer<u64> count_pairs_before(Exec& exec, const Links& links) {
  const u64 count = links.size();
  Buffer<u64> starts = tabulate<u64>(exec, count + 1, [=] LINKRANK_KERNEL(u64 link) {
    return link > 0 && link < count && links.sources[link] != links.sources[link - 1];
  });
  exec.for_each(links.vertices(), [=] LINKRANK_KERNEL(u64 row) {
    if (links.offsets[row] != links.offsets[row + 1]) starts[links.offsets[row]] = 1;
  });
  exec.exclusive_scan(starts);
  return starts;
}

template <class Exec, class Total>
Buffer<u8> find_dangling(Exec& exec, const Buffer<Total>& out_totals) {
  return tabulate<u8>(exec, out_totals.size(),
                      [=] LINKRANK_KERNEL(u64 vertex) { return out_totals[vertex] == 0; });
}

// A pair's weights add up from the smallest, and a source's pairs by ascending target.
template <class Exec>
WeighedGraph weigh_doubles(Exec& exec, const Links& links) {
  Pairs pairs;
  {
    const Buffer<u64> before = count_pairs_before(exec, links);
    const u64 count = links.size();
    const Buffer<u64> first_links = exec.template allocate<u64>(read_last(exec, before) + 1);
    exec.for_each(count + 1, [=] LINKRANK_KERNEL(u64 link) {
      if (link == count || before[link] != before[link + 1]) first_links[before[link]] = link;
    });
    pairs = {gather(exec, before, links.offsets),
             gather(exec, links.sources, first_links.slice(0, first_links.size() - 1)),
             ordered_sums(exec, first_links, links.values.weights.template as<double>())};
  }
  Buffer<u64> by_source = clone(exec, pairs.weights).template as<u64>();
  const Buffer<u64> out_offsets =
      group_by_key<u64>(exec, clone(exec, pairs.sources), links.vertices(), by_source);
  const Buffer<double> totals = ordered_sums(exec, out_offsets, by_source.as<double>());
  const u64 overflowed = find_first(
      exec, totals.size(), [=] LINKRANK_KERNEL(u64 vertex) { return totals[vertex] > DBL_MAX; });
  if (overflowed != kNotFound) {
    fail_about(overflowed, Status::kOverflow, "the weights of the out-links of vertex ", overflowed,
               " add up to more than the largest double");
  }
  exec.for_each(pairs.sources.size(), [=] LINKRANK_KERNEL(u64 pair) {
    pairs.weights[pair] = share(pairs.weights[pair], totals[pairs.sources[pair]]);
  });
  return {pairs, find_dangling(exec, totals)};
}

}  // namespace

template <class Exec>
u64 count_pairs(Exec& exec, const Links& links) {
  return links.size() - count_neighbours(exec, links.offsets, links.sources, std::equal_to<u32>());
}

template <class Exec>
Buffer<u64> pairs_per_row(Exec& exec, const Links& links) {
  const Buffer<u64> before = count_pairs_before(exec, links);
  return tabulate<u64>(exec, links.vertices(), [=] LINKRANK_KERNEL(u64 row) {
    return before[links.offsets[row + 1]] - before[links.offsets[row]];
  });
}

template <class Exec>
LinkWeights link_weights(Exec& exec, const Links& links, const GraphShape& shape,
                         const std::optional<Stakes>& stakes) {
  if (!stakes) return {.amounts = links.values.weights};
  require(shape.kind == LinkKind::kAccounts,
          "the request has stakes, but the graph's links have no accounts");
  require(stakes->amounts.size() >= shape.accounts, "stakes has ", stakes->amounts.size(),
          " elements, but the graph has ", shape.accounts, " accounts");
  const Buffer<u32> accounts = links.values.accounts;
  const Buffer<u64> amounts = local(exec, stakes->amounts.slice(0, shape.accounts));
  if (!stakes->per_account) return {accounts, amounts};

  const Buffer<u64> counts = total_weights(exec, accounts, {}, shape.accounts, "");
  return {accounts, tabulate<u64>(exec, shape.accounts, [=] LINKRANK_KERNEL(u64 account) {
            return amounts[account] / greater<u64>(counts[account], 1);
          })};
}

template <class Exec>
Buffer<u64> total_weights(Exec& exec, const Buffer<u32>& ends, const LinkWeights& weights,
                          u64 vertices, const char* side) {
  Buffer<u64> totals = filled(exec, vertices, u64{0});
  const u64 overflowed = exec.add_by_key(ends.size(), totals, [=] LINKRANK_KERNEL(u64 link) {
    return Addend{ends[link], weights[link]};
  });
  if (overflowed != kNotFound) {
    fail_about(overflowed, Status::kOverflow, "the ",
               weights.accounts.empty() ? "weights" : "stakes", " of the ", side,
               "-links of vertex ", overflowed, " add up to 2^64 or more");
  }
  return totals;
}

template <class Exec>
Pairs compress(Exec& exec, const Links& links, const LinkWeights& weights,
               const Buffer<u64>& out_totals) {
  const Buffer<u64> before = count_pairs_before(exec, links);
  const u64 count = read_last(exec, before);
  const u64 link_count = links.size();
  const Buffer<u32> sources = exec.template allocate<u32>(count);
  const Buffer<u64> amounts = exec.template allocate<u64>(count);

  // A pair's first link sets its amount; the few others add to it.
  exec.for_each(link_count, [=] LINKRANK_KERNEL(u64 link) {
    if (before[link] == before[link + 1]) return;
    sources[before[link]] = links.sources[link];
    amounts[before[link]] = weights[link];
  });
  const u64 overflowed =
      find_first(exec, count == link_count ? 0 : link_count, [=] LINKRANK_KERNEL(u64 link) {
        if (before[link] != before[link + 1]) return false;
        const u64 amount = weights[link];
        return atomic_add(&amounts[before[link] - 1], amount) + amount < amount;
      });
  if (overflowed != kNotFound) {
    const u32 source = read(exec, links.sources, overflowed);
    fail_about(source, Status::kOverflow, "the stakes of a pair from vertex ", source,
               " add up to 2^64 or more");
  }

  const u64 unfunded = find_first(exec, count, [=] LINKRANK_KERNEL(u64 pair) {
    const u64 amount = amounts[pair];
    const u64 total = out_totals[sources[pair]];
    amounts[pair] = bits_of(share(static_cast<double>(amount), static_cast<double>(total)));
    return amount != 0 && total == 0;
  });
  if (unfunded != kNotFound) {
    const u32 source = read(exec, sources, unfunded);
    fail_about(source, Status::kInvalidArgument, "vertex ", source,
               " has an out-stake of 0, but a link with stake");
  }
  return {gather(exec, before, links.offsets), sources, amounts.as<double>()};
}

template <class Exec>
WeighedGraph weigh(Exec& exec, const Links& links, const GraphShape& shape,
                   const std::optional<Stakes>& stakes) {
  const LinkWeights weights = link_weights(exec, links, shape, stakes);
  if (shape.kind == LinkKind::kDoubleWeights) return weigh_doubles(exec, links);
  const Buffer<u64> totals = total_weights(exec, links.sources, weights, shape.vertices, "out");
  return {compress(exec, links, weights, totals), find_dangling(exec, totals)};
}

LINKRANK_INSTANTIATE(count_pairs<Backend>);
LINKRANK_INSTANTIATE(pairs_per_row<Backend>);
LINKRANK_INSTANTIATE(link_weights<Backend>);
LINKRANK_INSTANTIATE(total_weights<Backend>);
LINKRANK_INSTANTIATE(compress<Backend>);
LINKRANK_INSTANTIATE(weigh<Backend>);

}  // namespace linkrank
