// Sorts links into rows.
#include "impl/exec/gpu/tuning.h"
#include "impl/exec/marking.h"
#include "impl/exec/rows.h"
#include "impl/graph/links.h"

namespace linkrank {
namespace {

template <class Exec, class Value>
void sort_with_values(Exec& exec, Buffer<u64>& keys, Buffer<Value>& values,
                      const GraphShape& shape) {
  // To replace, the order given must survive within a pair.
  if (!shape.replace_repeats && !values.empty()) {
    const u64 highest = shape.weighted() ? largest(exec, values) : shape.accounts;
    exec.sort(values, keys, 0, static_cast<int>(std::bit_width(highest)));
  }
  const int bits = bits_below(shape.vertices);
  // A radix sort skips the zeros between the halves; one that compares takes all bits at once.
  const bool compares = Exec::kIsGpu && keys.size() <= gpu_tuning::kFewKeys;
  if (!compares) exec.sort(keys, values, 0, bits);
  exec.sort(keys, values, compares ? 0 : kRowShift, kRowShift + bits);
}

template <class Exec, class T>
void keep_only(Exec& exec, Buffer<T>& column, const Marks& kept) {
  if (column.empty()) return;
  const Buffer<T> all = std::exchange(column, exec.template allocate<T>(kept.count));
  for_each_mark(exec, kept, [=, out = column.data()] LINKRANK_KERNEL(u64 link, u64 place) {
    out[place] = all[link];
  });
}

// Keeps the last of each run of the same link.
template <class Exec>
void drop_repeats(Exec& exec, SortedLinks& links, bool by_account) {
  const u64 count = links.keys.size();
  const Buffer<u64> words = mark_words(exec, count, [=] LINKRANK_KERNEL(u64 link) {
    return link + 1 == count || links.keys[link] != links.keys[link + 1] ||
           (by_account && links.values[link] != links.values[link + 1]);
  });
  const Marks kept = count_marks(exec, words, count);
  if (kept.count == count) return;
  keep_only(exec, links.keys, kept);
  keep_only(exec, links.values.accounts, kept);
  keep_only(exec, links.values.weights, kept);
}

}  // namespace

template <class Exec>
Buffer<u32> entry_rows(Exec& exec, const Buffer<u64>& offsets, u64 entries) {
  return expand_rows<u32>(exec, offsets, entries);
}

template <class Exec>
LinkBatch as_directed(Exec& exec, LinkBatch batch, const GraphShape& shape) {
  if (!shape.undirected) return batch;
  const Buffer<u64> places = offsets_of(exec, batch.sources.size(), [=] LINKRANK_KERNEL(u64 link) {
    return batch.sources[link] == batch.targets[link] ? 1 : 2;
  });
  const u64 count = read_last(exec, places);
  const LinkBatch both{exec.template allocate<u32>(count), exec.template allocate<u32>(count),
                       batch.values.allocate_alike(exec, count)};
  exec.for_each(batch.sources.size(), [=] LINKRANK_KERNEL(u64 link) {
    const u64 forth = places[link], back = places[link + 1] - 1;
    both.sources[forth] = both.targets[back] = batch.sources[link];
    both.targets[forth] = both.sources[back] = batch.targets[link];
    both.values.set(forth, batch.values[link]);
    both.values.set(back, batch.values[link]);
  });
  return both;
}

template <class Exec>
Buffer<u64> keys_of(Exec& exec, const LinkBatch& batch) {
  return tabulate<u64>(exec, batch.sources.size(), [=] LINKRANK_KERNEL(u64 link) {
    return key_of(batch.targets[link], batch.sources[link]);
  });
}

template <class Exec>
SortedLinks sort_all_links(Exec& exec, LinkBatch&& batch, const GraphShape& shape) {
  SortedLinks links{keys_of(exec, batch), std::move(batch.values)};
  batch = {};
  if (shape.weighted()) {
    sort_with_values(exec, links.keys, links.values.weights, shape);
  } else {
    sort_with_values(exec, links.keys, links.values.accounts, shape);
  }
  return links;
}

template <class Exec>
SortedLinks sort_links(Exec& exec, LinkBatch&& batch, const GraphShape& shape) {
  SortedLinks links = sort_all_links(exec, std::move(batch), shape);
  const bool by_account = shape.kind == LinkKind::kAccounts;
  if (by_account || shape.replace_repeats) drop_repeats(exec, links, by_account);
  return links;
}

template <class Exec>
Links build_links(Exec& exec, LinkBatch&& batch, const GraphShape& shape) {
  const SortedLinks sorted = sort_links(exec, std::move(batch), shape);
  Buffer<u32> sources = tabulate<u32>(
      exec, sorted.size(), [=] LINKRANK_KERNEL(u64 link) { return sorted.column(link); });
  return {offsets_from_rows<u64>(exec, shape.vertices, sorted.size(),
                                 [=] LINKRANK_KERNEL(u64 link) { return sorted.row(link); }),
          std::move(sources), sorted.values};
}

template <class Exec>
Links transpose_links(Exec& exec, const Links& links) {
  Buffer<u32> targets = entry_rows(exec, links.offsets, links.size());
  Buffer<u64> offsets =
      group_by_key<u64>(exec, clone(exec, links.sources), links.vertices(), targets);
  return {std::move(offsets), std::move(targets)};
}

LINKRANK_INSTANTIATE(as_directed);
LINKRANK_INSTANTIATE(build_links);
LINKRANK_INSTANTIATE(entry_rows);
LINKRANK_INSTANTIATE(keys_of);
LINKRANK_INSTANTIATE(sort_all_links);
LINKRANK_INSTANTIATE(sort_links);
LINKRANK_INSTANTIATE(transpose_links);

}  // namespace linkrank
