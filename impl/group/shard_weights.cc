// A source's total spans processes. Its owner works that out, and tells all who read the source.
#include "impl/exec/algorithms.h"
#include "impl/group/shard.h"

namespace linkrank {
namespace {

// Fills in the others' columns from their owners.
template <class T>
void fetch_ghosts(Cpu& cpu, Group& group, const Shard& shard, const Buffer<T>& by_column) {
  const Parcel<T> own{gather(cpu, by_column, shard.read.values), shard.read.cuts};
  const Parcel<T> all{by_column, shard.columns};
  group.tell({});
  group.move([&](u32 process) { return message_of(own(process)); },
             [&](u32 process) { return message_of(all(process)); });
}

Stakes per_link(Cpu& cpu, Group& group, const Shard& shard, const Stakes& stakes) {
  if (!stakes.per_account) return stakes;
  const u64 accounts = shard.shape.accounts;
  const Buffer<u64> counts =
      group.gather(cpu, total_weights(cpu, shard.links.values.accounts, {}, accounts, ""));
  require(counts.size() == accounts * group.size(), "it received counts of other accounts");
  return {tabulate<u64>(cpu, accounts, [&](u64 account) {
    u64 links = 0;
    for (u64 at = account; at < counts.size(); at += accounts) links += counts[at];
    return stakes.amounts[account] / greater<u64>(links, 1);
  })};
}

// Integers add in any order.
Weights with_integers(Cpu& cpu, Group& group, const Shard& shard, const PairedLinks& paired,
                      std::optional<Stakes> stakes) {
  if (stakes) stakes = per_link(cpu, group, shard, *stakes);
  const LinkWeights weights = link_weights(cpu, shard.links, shard.shape, stakes);
  const Parcel<u64> totals{
      total_weights(cpu, shard.links.sources, weights, shard.vertices.size(), "out"),
      shard.columns};
  const Parcel<u64> others = group.trade<u64>(
      cpu, [&](u32 process) { return process == shard.process ? Buffer<u64>{} : totals(process); });
  require(others.cuts == shard.read.cuts, "it received totals of other vertices");
  const u64 overflowed = cpu.add_by_key(others.values.size(), totals.values, [&](u64 i) {
    return Addend{shard.read.values[i], others.values[i]};
  });
  if (overflowed != kNotFound) {
    fail_about(overflowed, Status::kOverflow, "the ", stakes ? "stakes" : "weights",
               " of the out-links of vertex ", overflowed, " add up to 2^64 or more");
  }
  fetch_ghosts(cpu, group, shard, totals.values);
  return weigh_integers(cpu, shard.links, paired, weights, totals.values);
}

// Doubles add by ascending target, which is the order in which the owner receives them.
Buffer<double> totals_of(Cpu& cpu, Group& group, const Shard& shard, const Buffer<u32>& of_pairs,
                         const Buffer<double>& amounts) {
  Buffer<u32> sources = clone(cpu, of_pairs);
  Buffer<u64> bits = clone(cpu, amounts.as<u64>());
  cpu.sort(sources, bits, 0, bits_below(shard.vertices.size()));
  Cuts cuts;
  for (const u64 column : shard.columns)
    cuts.push_back(lower_bound(sources, 0, sources.size(), column));
  sources = group.trade<u32>(cpu, Parcel<u32>{gather(cpu, shard.vertices, sources), cuts}).values;
  bits = group.trade<u64>(cpu, Parcel<u64>{bits, cuts}).values;
  const u64 first = shard.starts[shard.process];
  const auto stray = [&](u64 i) { return sources[i] - first >= shard.rows(); };
  require(bits.size() == sources.size() && find_first(cpu, sources.size(), stray) == kNotFound,
          "it received amounts of other vertices");
  cpu.for_each(sources.size(), [&](u64 i) { sources[i] += shard.first_row() - first; });
  Buffer<double> totals = double_totals(cpu, sources, bits.as<double>(), shard.vertices.size());
  fetch_ghosts(cpu, group, shard, totals);
  return totals;
}

}  // namespace

Weights weigh_shard(Cpu& cpu, Group& group, const Shard& shard, const PairedLinks& paired,
                    const std::optional<Stakes>& stakes) {
  try {
    if (shard.shape.kind != LinkKind::kDoubleWeights)
      return with_integers(cpu, group, shard, paired, stakes);
    const Buffer<double> amounts = double_amounts(cpu, shard.links, paired.starts);
    return weigh_doubles(cpu, shard.links, paired, amounts,
                         totals_of(cpu, group, shard, paired.pairs.sources, amounts));
  } catch (const Error& error) {
    if (error.vertex() == kNoVertex) throw;
    // It names a column.
    const u32 vertex = shard.vertices[static_cast<u64>(error.vertex())];
    std::string message = error.what();
    const std::string named = text("vertex ", error.vertex());
    fail_about(vertex, error.status(),
               message.replace(message.find(named), named.size(), text("vertex ", vertex)));
  }
}

}  // namespace linkrank
