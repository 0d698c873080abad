#include "impl/graph/weights.h"

#include <cfloat>

#include "impl/exec/marking.h"
#include "impl/exec/rows.h"
#include "impl/ordered_sum/ordered_sum.h"

namespace linkrank {
namespace {

template <class Exec, class Total>
Buffer<u8> find_dangling(Exec& exec, const Buffer<Total>& out_totals) {
  return tabulate<u8>(exec, out_totals.size(),
                      [=] LINKRANK_KERNEL(u64 vertex) { return out_totals[vertex] == 0; });
}

// Each source's usual weight, from amount(link).
template <class Exec, class Total, class Amount>
Buffer<double> usual_weights(Exec& exec, const PairedLinks& paired, const Buffer<Total>& out_totals,
                             const Amount& amount) {
  if (paired.pairs.odd.count == paired.pairs.size()) return {};
  const Buffer<u64> picked = paired.usual_links;
  return tabulate<double>(exec, out_totals.size(), [=] LINKRANK_KERNEL(u64 source) {
    return share(static_cast<double>(amount[picked.empty() ? 0 : picked[source]]),
                 static_cast<double>(out_totals[source]));
  });
}

// For loops over pairs, whose divisions leave a CPU no room to look ahead by itself.
template <class Total>
LINKRANK_HOST_DEVICE Total of_source(const Buffer<Total>& totals, const Buffer<u32>& sources,
                                     u64 pair) {
  prefetch(&totals[sources[lesser(pair + cpu_tuning::kGathersAhead, sources.size() - 1)]]);
  return totals[sources[pair]];
}

// `totals`, which may be empty, each continued by its source's amounts in their order.
template <class Exec>
Buffer<double> add_by_source(Exec& exec, Buffer<double> totals, const Buffer<u32>& sources,
                             const Buffer<double>& amounts, u64 columns) {
  const u64 carried = totals.size();
  Buffer<u64> terms = tabulate<u64>(exec, carried + sources.size(), [=] LINKRANK_KERNEL(u64 i) {
    return bits_of(i < carried ? totals[i] : amounts[i - carried]);
  });
  totals = {};
  Buffer<u32> keys = tabulate<u32>(exec, terms.size(), [=] LINKRANK_KERNEL(u64 i) {
    return i < carried ? static_cast<u32>(i) : sources[i - carried];
  });
  const Buffer<u64> offsets = group_by_key<u64>(exec, std::move(keys), columns, terms);
  return ordered_sums(exec, offsets, terms.as<double>());
}

}  // namespace

template <class Exec>
OddAmounts odd_amounts(Exec& exec, const Links& links, const PairedLinks& paired,
                       const LinkWeights& weights) {
  const Marks starts = paired.starts;
  const Marks odd = paired.pairs.odd;
  const Buffer<u64> amounts = exec.template allocate<u64>(odd.count);
  if (starts.uniform()) {
    for_each_mark(exec, odd,
                  [=] LINKRANK_KERNEL(u64 link, u64 place) { amounts[place] = weights[link]; });
    return {amounts};
  }
  // A pair's first link sets its amount; the few others add to it.
  for_each_mark(exec, starts, [=] LINKRANK_KERNEL(u64 link, u64 pair) {
    if (odd.has(pair)) amounts[odd.before(pair)] = weights[link];
  });
  const Buffer<u64> overflowed = filled(exec, 1, kNotFound);
  // They come in runs, which would keep one thread of a GPU long after the rest.
  constexpr u64 kAtOnce = Exec::kIsGpu ? 4 : Marks::kWordBits;
  exec.for_each(divide_up(links.size(), kAtOnce), [=] LINKRANK_KERNEL(u64 index) {
    const u64 first = index * kAtOnce;
    u64 word = ~starts.words[first / Marks::kWordBits] >> first % Marks::kWordBits;
    for (word &= kMaxU64 >> (Marks::kWordBits - kAtOnce); word != 0; word &= word - 1) {
      const u64 link = first + Marks::lowest(word);
      if (link >= links.size()) return;
      const u64 amount = weights[link];
      if (atomic_add(&amounts[odd.before(starts.before(link) - 1)], amount) + amount < amount) {
        atomic_min(overflowed.data(), link);
      }
    }
  });
  return {amounts, overflowed};
}

template <class Exec>
Buffer<double> double_amounts(Exec& exec, const Links& links, const Marks& starts) {
  Buffer<double> weights = links.values.weights.as<double>();
  if (starts.uniform()) return weights;
  const u64 count = links.size();
  const Buffer<u64> first_links = exec.template allocate<u64>(starts.count + 1);
  exec.for_each(count + 1, [=] LINKRANK_KERNEL(u64 link) {
    if (link == count || starts.has(link)) first_links[starts.before(link)] = link;
  });
  return ordered_sums(exec, first_links, weights);
}

// Sorting all amounts at once would double the memory.
template <class Exec>
Buffer<double> double_totals(Exec& exec, const Buffer<u32>& sources, const Buffer<double>& amounts,
                             u64 columns) {
  constexpr u64 kMostRounds = 3;
  const u64 at_once = greater(divide_up(sources.size(), kMostRounds), 2 * columns + 1);
  Buffer<double> totals;
  for (u64 first = 0; first == 0 || first < sources.size(); first += at_once) {
    const u64 count = lesser(at_once, sources.size() - first);
    totals = add_by_source(exec, std::move(totals), sources.slice(first, count),
                           amounts.slice(first, count), columns);
  }
  const u64 overflowed = find_first(
      exec, totals.size(), [=] LINKRANK_KERNEL(u64 vertex) { return totals[vertex] > DBL_MAX; });
  if (overflowed != kNotFound) {
    fail_about(overflowed, Status::kOverflow, "the weights of the out-links of vertex ", overflowed,
               " add up to more than the largest double");
  }
  return totals;
}

template <class Exec>
Weights weigh_doubles(Exec& exec, const Links& links, const PairedLinks& paired,
                      const Buffer<double>& amounts, const Buffer<double>& totals) {
  const Pairs pairs = paired.pairs;
  const Buffer<double> odd = exec.template allocate<double>(pairs.odd.count);
  for_each_mark(exec, pairs.odd, [=] LINKRANK_KERNEL(u64 pair, u64 place) {
    odd[place] = share(amounts[pair], of_source(totals, pairs.sources, pair));
  });
  return {usual_weights(exec, paired, totals, links.values.weights.as<double>()), odd,
          find_dangling(exec, totals)};
}

template <class Exec>
LinkWeights link_weights(Exec& exec, const Links& links, const GraphShape& shape,
                         const std::optional<Stakes>& stakes) {
  if (!stakes) return {.amounts = links.values.weights};
  require_stakes_fit(shape, *stakes);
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
  if constexpr (!Exec::kIsGpu) {
    if (weights.amounts.empty()) return exec.count_keys(ends, vertices);
  }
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
Weights weigh_integers(Exec& exec, const Links& links, const PairedLinks& paired,
                       const LinkWeights& weights, const Buffer<u64>& out_totals, bool sums_fit) {
  const Buffer<u32> sources = paired.pairs.sources;
  const OddAmounts sums = odd_amounts(exec, links, paired, weights);
  if (const u64 link = sums_fit ? kNotFound : sums.overflowed(exec); link != kNotFound) {
    const u32 source = read(exec, links.sources, link);
    fail_about(source, Status::kOverflow, "the stakes of a pair from vertex ", source,
               " add up to 2^64 or more");
  }
  const Buffer<u64> odd = sums.amounts;
  for_each_mark(exec, paired.pairs.odd, [=] LINKRANK_KERNEL(u64 pair, u64 place) {
    odd[place] = bits_of(share(static_cast<double>(odd[place]),
                               static_cast<double>(of_source(out_totals, sources, pair))));
  });
  return {usual_weights(exec, paired, out_totals, weights), odd.as<double>(),
          find_dangling(exec, out_totals)};
}

template <class Exec>
Weights weigh(Exec& exec, const Links& links, const GraphShape& shape, const PairedLinks& paired,
              const std::optional<Stakes>& stakes) {
  const LinkWeights weights = link_weights(exec, links, shape, stakes);
  if (shape.kind == LinkKind::kDoubleWeights) {
    const Buffer<double> amounts = double_amounts(exec, links, paired.starts);
    return weigh_doubles(exec, links, paired, amounts,
                         double_totals(exec, paired.pairs.sources, amounts, shape.vertices));
  }
  return weigh_integers(exec, links, paired, weights,
                        total_weights(exec, links.sources, weights, shape.vertices, "out"),
                        /*sums_fit=*/true);
}

// An amount is its share of a total of 1.
template <class Exec>
Weights amounts_of(Exec& exec, const Links& links, const GraphShape& shape,
                   const PairedLinks& paired, const std::optional<Stakes>& stakes) {
  const LinkWeights weights = link_weights(exec, links, shape, stakes);
  if (shape.kind != LinkKind::kDoubleWeights) {
    return weigh_integers(exec, links, paired, weights, filled(exec, shape.vertices, u64{1}));
  }
  const Buffer<double> amounts = double_amounts(exec, links, paired.starts);
  const u64 pair = find_first(exec, amounts.size(),
                              [=] LINKRANK_KERNEL(u64 i) { return amounts[i] > kLargestAmount; });
  if (pair != kNotFound) {
    const u32 source = read(exec, paired.pairs.sources, pair);
    fail_about(source, Status::kOverflow, "a pair from vertex ", source, " weighs ",
               read(exec, amounts, pair), ", and this model's limit is 2^400");
  }
  return weigh_doubles(exec, links, paired, amounts, filled(exec, shape.vertices, 1.0));
}

template <class Exec>
void require_funded(Exec& exec, const Links& links, const LinkWeights& weights,
                    const Buffer<u64>& out_totals) {
  const u64 unfunded = find_first(exec, links.size(), [=] LINKRANK_KERNEL(u64 link) {
    return weights[link] != 0 && out_totals[links.sources[link]] == 0;
  });
  if (unfunded == kNotFound) return;
  const u32 source = read(exec, links.sources, unfunded);
  fail_about(source, Status::kInvalidArgument, "vertex ", source,
             " has an out-stake of 0, but a link with stake");
}

template <class Exec>
Buffer<double> spell_out(Exec& exec, const Pairs& pairs, const Weights& weights) {
  return tabulate<double>(exec, pairs.size(),
                          [=] LINKRANK_KERNEL(u64 pair) { return weights.of(pairs, pair); });
}

LINKRANK_INSTANTIATE(odd_amounts);
LINKRANK_INSTANTIATE(double_amounts);
LINKRANK_INSTANTIATE(double_totals);
LINKRANK_INSTANTIATE(weigh_doubles);
LINKRANK_INSTANTIATE(link_weights);
LINKRANK_INSTANTIATE(total_weights);
LINKRANK_INSTANTIATE(weigh_integers);
LINKRANK_INSTANTIATE(weigh);
LINKRANK_INSTANTIATE(amounts_of);
LINKRANK_INSTANTIATE(require_funded);
LINKRANK_INSTANTIATE(spell_out);

}  // namespace linkrank
