// Sorts a batch of links into rows, or merges it into rows that exist.
#include "impl/exec/rows.h"
#include "impl/graph/links.h"
#include "impl/graph/marking.h"

namespace linkrank {
namespace {

constexpr int kTargetShift = 32;

// Links sorted by target, source and value, without those that count once or were replaced.
struct SortedLinks {
  Buffer<u64> keys;
  LinkValues values;

  LINKRANK_HOST_DEVICE u32 source(u64 link) const { return static_cast<u32>(keys[link]); }
  LINKRANK_HOST_DEVICE u64 target(u64 link) const { return keys[link] >> kTargetShift; }
};

// Which links are the same link.
struct Identity {
  bool by_account;
  bool by_pair;

  explicit Identity(const GraphShape& shape)
      : by_account(shape.kind == LinkKind::kAccounts), by_pair(shape.replace_repeats) {}
};

template <class Exec, class Value>
void sort_with_values(Exec& exec, Buffer<u64>& keys, Buffer<Value>& values,
                      const GraphShape& shape) {
  // To replace, the order given must survive within a pair.
  if (!shape.replace_repeats && !values.empty()) {
    exec.sort(values, keys, 0, static_cast<int>(std::bit_width(largest(exec, values))));
  }
  const int bits = bits_below(shape.vertices);
  exec.sort(keys, values, 0, bits);
  exec.sort(keys, values, kTargetShift, kTargetShift + bits);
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
void drop_repeats(Exec& exec, SortedLinks& links, Identity identity) {
  const u64 count = links.keys.size();
  const Buffer<u64> words = mark_words(exec, count, [=] LINKRANK_KERNEL(u64 link) {
    return link + 1 == count || links.keys[link] != links.keys[link + 1] ||
           (identity.by_account && links.values[link] != links.values[link + 1]);
  });
  const Marks kept = count_marks(exec, words, count);
  if (kept.count == count) return;
  keep_only(exec, links.keys, kept);
  keep_only(exec, links.values.accounts, kept);
  keep_only(exec, links.values.weights, kept);
}

template <class Exec>
Buffer<u64> pack_keys(Exec& exec, const Buffer<u32>& sources, const Buffer<u32>& targets) {
  return tabulate<u64>(exec, sources.size(), [=] LINKRANK_KERNEL(u64 link) {
    return u64{targets[link]} << kTargetShift | sources[link];
  });
}

template <class Exec>
SortedLinks sort_links(Exec& exec, LinkBatch&& batch, const GraphShape& shape) {
  SortedLinks links{pack_keys(exec, batch.sources, batch.targets), std::move(batch.values)};
  batch = {};
  if (shape.weighted()) {
    sort_with_values(exec, links.keys, links.values.weights, shape);
  } else {
    sort_with_values(exec, links.keys, links.values.accounts, shape);
  }
  const Identity identity(shape);
  if (identity.by_account || identity.by_pair) drop_repeats(exec, links, identity);
  return links;
}

template <class Exec>
Buffer<u64> target_offsets(Exec& exec, const SortedLinks& links, u64 vertices) {
  return offsets_from_rows<u64>(exec, vertices, links.keys.size(),
                                [=] LINKRANK_KERNEL(u64 link) { return links.target(link); });
}

}  // namespace

template <class Exec>
Links build_links(Exec& exec, LinkBatch&& batch, const GraphShape& shape) {
  const SortedLinks sorted = sort_links(exec, std::move(batch), shape);
  Buffer<u32> sources = tabulate<u32>(
      exec, sorted.keys.size(), [=] LINKRANK_KERNEL(u64 link) { return sorted.source(link); });
  return {target_offsets(exec, sorted, shape.vertices), std::move(sources), sorted.values};
}

template <class Exec>
Links extend_links(Exec& exec, const Links& old, LinkBatch&& batch, const GraphShape& shape) {
  const SortedLinks added = sort_links(exec, std::move(batch), shape);
  const u64 count = added.keys.size();
  const u64 old_count = old.size();
  const Identity identity(shape);

  // Each added link goes before an old one, or takes the place of one that is the same link.
  const Buffer<u64> old_place = exec.template allocate<u64>(count);
  const Buffer<u64> fresh_before = offsets_of(exec, count, [=] LINKRANK_KERNEL(u64 link) {
    const Links::Place place =
        old.find(added.source(link), added.target(link), identity.by_pair ? 0 : added.values[link]);
    old_place[link] = place.link;
    return !(identity.by_pair ? place.same_pair : identity.by_account && place.same_link);
  });
  const u64 fresh = read_last(exec, fresh_before);

  // The old links between two fresh ones all move by the same distance.
  const Buffer<u64> runs = tabulate<u64>(
      exec, fresh + 2, [=] LINKRANK_KERNEL(u64 run) { return run == 0 ? 0 : old_count; });
  exec.for_each(count, [=] LINKRANK_KERNEL(u64 link) {
    if (fresh_before[link] != fresh_before[link + 1])
      runs[fresh_before[link + 1]] = old_place[link];
  });

  const Links merged{target_offsets(exec, added, shape.vertices),
                     exec.template allocate<u32>(old_count + fresh),
                     LinkValues::allocate(exec, shape, old_count + fresh)};
  exec.for_each(merged.offsets.size(), [=] LINKRANK_KERNEL(u64 vertex) {
    merged.offsets[vertex] =
        old.offsets[lesser(vertex, old.vertices())] + fresh_before[merged.offsets[vertex]];
  });
  for_each_entry(exec, runs, old_count, [=] LINKRANK_KERNEL(u64 distance, u64 link) {
    merged.sources[link + distance] = old.sources[link];
    merged.values.set(link + distance, old.values[link]);
  });
  exec.for_each(count, [=] LINKRANK_KERNEL(u64 link) {
    merged.sources[old_place[link] + fresh_before[link]] = added.source(link);
    merged.values.set(old_place[link] + fresh_before[link], added.values[link]);
  });
  return merged;
}

LINKRANK_INSTANTIATE(build_links<Backend>);
LINKRANK_INSTANTIATE(extend_links<Backend>);

}  // namespace linkrank
