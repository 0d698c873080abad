// Deals out the rows, and sends each link to its row.
#include "impl/group/shard.h"

#include "impl/exec/marking.h"
#include "impl/exec/rows.h"

namespace linkrank {
namespace {

constexpr u64 kLinkSamplesPerProcess = 256;
constexpr u64 kFewestLinkSamples = 65536;

// Ranges of equal work: that of their pairs, near or far, and of their vertices.
Cuts deal_rows(Cpu& cpu, Group& group, const SortedLinks& links, u64 vertices) {
  using namespace cpu_tuning;
  const u64 wanted = greater(kLinkSamplesPerProcess * group.size(), kFewestLinkSamples);
  const u64 stride = group.sum(links.size()) / wanted + 1;
  const Buffer<u64> new_pairs = select_indexes<u64>(cpu, links.size() / stride, [&](u64 i) {
    return i == 0 || links.keys[i * stride] != links.keys[i * stride - 1];
  });
  SortedLinks samples{group.gather(cpu, tabulate<u64>(cpu, new_pairs.size(), [&](u64 i) {
                                     return links.keys[new_pairs[i] * stride];
                                   }))};
  Buffer<u32> no_values;
  cpu.sort(samples.keys, no_values, kRowShift, 2 * kRowShift);
  const Buffer<u64> costs_before = offsets_of(cpu, samples.size(), [&](u64 i) {
    return samples.column(i) - samples.row(i) + kPartVertices < 2 * kPartVertices ? 1
                                                                                  : kFarPairCost;
  });
  const auto work_before = [&](u64 vertex) {
    const u64 passed = lower_bound(samples.keys, 0, samples.size(), key_of(vertex, 0));
    return costs_before[passed] * stride + kRowCost * vertex;
  };
  Cuts starts(group.size() + 1, vertices);
  for (u32 process = 0; process < group.size(); ++process) {
    const u64 due = work_before(vertices) / group.size() * process;
    starts[process] =
        partition_point(0, vertices, [&](u64 vertex) { return work_before(vertex) < due; });
  }
  return starts;
}

// Replaces the links by those of this process's rows, process after process.
void send_to_rows(Cpu& cpu, Group& group, SortedLinks& links, const Shard& shard) {
  Cuts cuts;
  for (const u64 start : shard.starts)
    cuts.push_back(lower_bound(links.keys, 0, links.size(), key_of(start, 0)));
  const auto send = [&]<class T>(Buffer<T>& column) {
    column = group.trade<T>(cpu, Parcel<T>{column, cuts}).values;
    require(column.size() == links.keys.size(), "it received values for other links");
  };
  send(links.keys);
  if (shard.shape.kind == LinkKind::kAccounts) send(links.values.accounts);
  if (shard.shape.weighted()) send(links.values.weights);

  const u64 first = shard.starts[shard.process], end = shard.starts[shard.process + 1];
  const u64 stray = find_first(cpu, links.size(), [&](u64 link) {
    return links.row(link) - first >= end - first || links.column(link) >= shard.shape.vertices ||
           (shard.shape.kind == LinkKind::kAccounts && links.values[link] >= shard.shape.accounts);
  });
  require(stray == kNotFound, "it received a link that is not for its rows");
}

LinkBatch number_columns(Cpu& cpu, const SortedLinks& links, Shard& shard) {
  const u64 vertices = shard.shape.vertices;
  const u64 first = shard.starts[shard.process], rows = shard.starts[shard.process + 1] - first;
  const Buffer<u64> words =
      mark_words(cpu, vertices, [=](u64 vertex) { return vertex - first < rows; });
  cpu.for_each(links.size(), [&](u64 link) {
    const std::atomic_ref word(words[links.column(link) / Marks::kWordBits]);
    const u64 bit = Marks::bit(links.column(link));
    if ((word.load(std::memory_order_relaxed) & bit) == 0)
      word.fetch_or(bit, std::memory_order_relaxed);
  });
  const Marks used = count_marks(cpu, words, vertices);
  shard.vertices = cpu.allocate<u32>(used.count);
  for_each_mark(cpu, used,
                [&](u64 vertex, u64 column) { shard.vertices[column] = static_cast<u32>(vertex); });
  for (const u64 start : shard.starts) shard.columns.push_back(used.before(start));
  return {
      tabulate<u32>(cpu, links.size(), [&](u64 link) { return used.before(links.column(link)); }),
      tabulate<u32>(cpu, links.size(),
                    [&](u64 link) { return links.row(link) - first + shard.first_row(); }),
      links.values};
}

Parcel<u32> learn_what_is_read(Cpu& cpu, Group& group, const Shard& shard) {
  const Parcel<u32> wanted{shard.vertices, shard.columns};
  Parcel<u32> read = group.trade<u32>(
      cpu, [&](u32 process) { return process == shard.process ? Buffer<u32>{} : wanted(process); });
  const u64 first = shard.starts[shard.process];
  const u64 stray = find_first(cpu, read.values.size(),
                               [&](u64 i) { return read.values[i] - first >= shard.rows(); });
  require(stray == kNotFound, "it was asked for a vertex that is not its own");
  cpu.for_each(read.values.size(), [&](u64 i) { read.values[i] += shard.first_row() - first; });
  return read;
}

}  // namespace

Shard build_shard(Cpu& cpu, Group& group, GraphShape shape, const LinkArrays& arrays) {
  cpu.enter(Phase::kBuild);
  group.require_same({static_cast<u64>(shape.kind), shape.replace_repeats, shape.undirected,
                      arrays.vertices, arrays.accounts},
                     "the kind of link, or the graph's options");
  LinkBatch batch = as_directed(cpu, import_links(cpu, arrays, shape), shape);
  shape.vertices = lesser(group.largest(shape.vertices), kMaxVertices);
  shape.accounts = lesser(group.largest(shape.accounts), kMaxVertices);
  SortedLinks links = sort_links(cpu, std::move(batch), shape);

  Shard shard{.shape = shape,
              .starts = deal_rows(cpu, group, links, shape.vertices),
              .process = group.own()};
  send_to_rows(cpu, group, links, shard);
  batch = number_columns(cpu, links, shard);
  links = {};
  shape.vertices = shard.vertices.size();
  shard.links = build_links(cpu, std::move(batch), shape);
  shard.own_pairs = count_pairs(cpu, shard.links);
  shard.link_count = group.sum(shard.links.size());
  shard.pair_count = group.sum(shard.own_pairs);
  shard.read = learn_what_is_read(cpu, group, shard);
  return shard;
}

}  // namespace linkrank
