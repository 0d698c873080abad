#include "impl/graph/lookup.h"

#include "impl/exec/marking.h"
#include "impl/exec/rows.h"
#include "impl/graph/find_each.h"

namespace linkrank {
namespace {

LINKRANK_HOST_DEVICE u64 row_at(const Links& links, u64 entry) {
  return row_of(links.offsets, 0, links.vertices() - 1, entry);
}

LINKRANK_HOST_DEVICE u64 row_at(const Changes& changes, u64 entry) { return changes.row(entry); }

// Some of a layer's entries, and their rows.
struct Picked {
  Buffer<u64> entries;
  Buffer<u32> rows;
};

template <class Exec, class Layer>
Changes copy_out(Exec& exec, const Layer& layer, const Picked& picked) {
  const u64 size = picked.entries.size();
  if (size == 0) return {};
  const SortedLinks links{exec.template allocate<u64>(size),
                          layer.values.allocate_alike(exec, size)};
  return collapse(exec, {links, offsets_of(exec, size, [=] LINKRANK_KERNEL(u64 i) {
                           const u64 entry = picked.entries[i];
                           links.keys[i] = key_of(picked.rows[i], layer.column(entry));
                           links.values.set(i, layer.values[entry]);
                           return layer.links_in({entry, entry + 1});
                         })});
}

template <class Exec, class Layer>
Changes select_in(Exec& exec, const Layer& layer, Match match, const Buffer<u64>& keys) {
  const Buffer<u64> firsts = exec.template allocate<u64>(keys.size());
  const Buffer<u64> offsets = offsets_of(exec, keys.size(), [=] LINKRANK_KERNEL(u64 i) {
    const Entries found = layer.find({match, keys[i]});
    firsts[i] = found.first;
    return found.end - found.first;
  });
  const u64 size = read_last(exec, offsets);
  const Picked picked{exec.template allocate<u64>(size), exec.template allocate<u32>(size)};
  for_each_entry(exec, offsets, size, [=] LINKRANK_KERNEL(u64 i, u64 place) {
    picked.entries[place] = firsts[i] + place - offsets[i];
    picked.rows[place] = static_cast<u32>(keys[i] >> kRowShift);
  });
  return copy_out(exec, layer, picked);
}

template <class Exec, class Layer>
Changes of_accounts_in(Exec& exec, const Layer& layer, const Buffer<u32>& accounts) {
  const Buffer<u64> words = mark_words(exec, layer.size(), [=] LINKRANK_KERNEL(u64 entry) {
    const u64 place = lower_bound(accounts, 0, accounts.size(), layer.values[entry]);
    return place < accounts.size() && accounts[place] == layer.values[entry];
  });
  const Marks marks = count_marks(exec, words, layer.size());
  const Picked picked{exec.template allocate<u64>(marks.count),
                      exec.template allocate<u32>(marks.count)};
  for_each_mark(exec, marks, [=] LINKRANK_KERNEL(u64 entry, u64 place) {
    picked.entries[place] = entry;
    picked.rows[place] = static_cast<u32>(row_at(layer, entry));
  });
  return copy_out(exec, layer, picked);
}

// Adds up part(layer), from the smallest layer on.
template <class Exec, class Part>
Changes over_layers(Exec& exec, const Stack& stack, const Part& part) {
  Changes sum;
  for (auto layer = stack.changes.rbegin(); layer != stack.changes.rend(); ++layer) {
    sum = sum_of(exec, part(*layer), sum);
  }
  return sum_of(exec, part(stack.base), sum);
}

}  // namespace

template <class Exec>
Buffer<u64> count_links(Exec& exec, const Stack& stack, Match match, const Buffer<u64>& keys,
                        const LinkValues& values) {
  constexpr u64 kAhead = 4;
  const Links& base = stack.base;
  const SortedLinks sought{keys, values};
  const Buffer<u64> counts = tabulate<u64>(exec, keys.size(), [=] LINKRANK_KERNEL(u64 i) {
    const auto row_start = [&](u64 ahead) {
      return &base.offsets[lesser(sought.row(lesser(i + ahead, sought.size() - 1)),
                                  base.vertices())];
    };
    prefetch(row_start(2 * kAhead));
    prefetch(base.sources.data() + *row_start(kAhead));
    return base.links_in(base.find(sought.at(i, match)));
  });
  for (const Changes& layer : stack.changes) {
    find_each(exec, layer, sought, match,
              [=] LINKRANK_KERNEL(u64 i, Entries found) { counts[i] += layer.links_in(found); });
  }
  return counts;
}

template <class Exec>
Changes select_links(Exec& exec, const Stack& stack, Match match, const Buffer<u64>& keys) {
  if (keys.empty()) return {};
  return over_layers(exec, stack,
                     [&](const auto& layer) { return select_in(exec, layer, match, keys); });
}

template <class Exec>
Changes links_of_accounts(Exec& exec, const Stack& stack, const Buffer<u32>& accounts) {
  if (accounts.empty()) return {};
  return over_layers(exec, stack,
                     [&](const auto& layer) { return of_accounts_in(exec, layer, accounts); });
}

template <class Exec>
Buffer<u32> distinct_in_row(Exec& exec, const Stack& stack, u64 row) {
  const Changes all = select_links(exec, stack, Match::kRow, filled(exec, 1, key_of(row, 0)));
  const Buffer<u64> firsts = select_indexes<u64>(exec, all.size(), [=] LINKRANK_KERNEL(u64 i) {
    return i == 0 || all.keys[i] != all.keys[i - 1];
  });
  return tabulate<u32>(exec, firsts.size(),
                       [=] LINKRANK_KERNEL(u64 i) { return all.column(firsts[i]); });
}

template <class Exec>
Buffer<u8> contains_links(Exec& exec, const Stack& stack, const LinkBatch& links) {
  const Match match = links.values.accounts.empty() ? Match::kPair : Match::kLink;
  const Buffer<u64> counts = count_links(exec, stack, match, keys_of(exec, links), links.values);
  return tabulate<u8>(exec, counts.size(), [=] LINKRANK_KERNEL(u64 i) { return counts[i] != 0; });
}

LINKRANK_INSTANTIATE(contains_links);
LINKRANK_INSTANTIATE(count_links);
LINKRANK_INSTANTIATE(distinct_in_row);
LINKRANK_INSTANTIATE(links_of_accounts);
LINKRANK_INSTANTIATE(select_links);

}  // namespace linkrank
