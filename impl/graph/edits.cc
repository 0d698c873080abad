#include "impl/graph/edits.h"

#include "impl/exec/algorithms.h"
#include "impl/exec/later.h"
#include "impl/graph/lookup.h"

namespace linkrank {
namespace {

// Each check on a GPU waits for it, which takes longer than checking a block's links on the host.
template <class Exec>
LinkBatch import_added(Exec& exec, const LinkArrays& arrays, GraphShape& shape) {
  constexpr u64 kFewLinks = 1 << 16;
  if (!Exec::kIsGpu || arrays.sources.on_device || arrays.sources.length > kFewLinks) {
    return import_links(exec, arrays, shape);
  }
  return clone(exec, import_links(exec.host(), arrays, shape));
}

template <class Exec>
Buffer<u32> import_sorted(Exec& exec, const Array& numbers, u64 count) {
  Buffer<u32> sorted = import_sought_numbers(exec, numbers, count);
  Buffer<u32> no_values;
  exec.sort(sorted, no_values, 0, bits_below(count + 1));
  return sorted;
}

// The distinct rows of sorted vertices, as keys.
template <class Exec>
Buffer<u64> row_keys(Exec& exec, const Buffer<u32>& vertices) {
  const Buffer<u64> firsts = select_indexes<u64>(exec, vertices.size(), [=] LINKRANK_KERNEL(u64 i) {
    return i == 0 || vertices[i] != vertices[i - 1];
  });
  return tabulate<u64>(exec, firsts.size(),
                       [=] LINKRANK_KERNEL(u64 i) { return key_of(vertices[firsts[i]], 0); });
}

template <class Exec>
void require_among(Exec& exec, const Array& sources, const Buffer<u32>& imported,
                   const Buffer<u32>& vertices) {
  const u64 stray = find_first(exec, imported.size(), [=] LINKRANK_KERNEL(u64 link) {
    const u64 place = lower_bound(vertices, 0, vertices.size(), imported[link]);
    return place == vertices.size() || vertices[place] != imported[link];
  });
  if (stray == kNotFound) return;
  fail_about(read(exec, imported, stray), Status::kInvalidArgument,
             describe_element(exec.host(), sources, stray),
             ", which is not among the vertices whose out-links are replaced");
}

// Those of the links that exist, with all their copies.
template <class Exec>
Changes existing(Exec& exec, const Stack& stack, LinkBatch&& batch, const GraphShape& shape) {
  const bool by_account = !batch.values.accounts.empty();
  const GraphShape distinct{by_account ? LinkKind::kAccounts : LinkKind::kPlain, !by_account,
                            shape.vertices + 1, shape.accounts};
  const SortedLinks links = sort_links(exec, as_directed(exec, std::move(batch), shape), distinct);
  if (!by_account) return select_links(exec, stack, Match::kPair, links.keys);
  const Buffer<u64> counts = count_links(exec, stack, Match::kLink, links.keys, links.values);
  return collapse(exec, {links, offsets_of(exec, links.size(),
                                           [=] LINKRANK_KERNEL(u64 i) { return counts[i]; })});
}

template <class Exec>
Changes adding(Exec& exec, const Stack& stack, LinkBatch&& batch, const GraphShape& shape) {
  batch = as_directed(exec, std::move(batch), shape);
  const SortedLinks links = shape.replace_repeats ? sort_links(exec, std::move(batch), shape)
                                                  : sort_all_links(exec, std::move(batch), shape);
  Buffer<u64> there;  // only a link of an account counts once
  if (shape.kind == LinkKind::kAccounts) {
    there = count_links(exec, stack, Match::kLink, links.keys, links.values);
  }
  Changes added = collapse(exec, {links, offsets_of(exec, links.size(), [=] LINKRANK_KERNEL(u64 i) {
                                    return there.empty() || (there[i] == 0 && !links.repeats(i));
                                  })});
  if (!shape.replace_repeats) return added;
  return sum_of(exec, added, negated(exec, select_links(exec, stack, Match::kPair, links.keys)));
}

template <class Exec>
Edited measure(Exec& exec, const Stack& stack, const Changes& changes, bool removes) {
  if (changes.size() == 0) return {};
  const Buffer<u64> had = count_links(exec, stack, Match::kPair, changes.keys, {});
  const auto pair_gained = [=] LINKRANK_KERNEL(u64 i) -> u64 {
    if (i > 0 && changes.keys[i] == changes.keys[i - 1]) return 0;
    const bool alone = i + 1 == changes.size() || changes.keys[i] != changes.keys[i + 1];
    const Entries pair = alone ? Entries{i, i + 1} : changes.find(changes.at(i, Match::kPair));
    return u64{had[i] + changes.links_in(pair) != 0} - u64{had[i] != 0};
  };
  const auto links_removed = [=]
      LINKRANK_KERNEL(u64 i) { return static_cast<u64>(greater<i64>(-changes.count(i), 0)); };
  const Later links_gained(exec, changes.before.slice(changes.size(), 1));
  const u64 pairs_gained = exec.template reduce<Sum>(changes.size(), pair_gained);
  return {changes, links_gained.get(exec)[0], pairs_gained,
          removes ? exec.template reduce<Sum>(changes.size(), links_removed) : 0};
}

}  // namespace

template <class Exec>
Edited work_out(Exec& exec, const Layers& layers, const Edit& edit, GraphShape& shape) {
  LinkBatch added = import_added(exec, edit.added, shape);
  // Each step sees what those before it did, so that nothing is removed twice.
  Stack stack = layers.by_target();
  Changes taken;
  const auto take_away = [&](const Changes& links) {
    stack.changes.push_back(negated(exec, links));
    taken = sum_of(exec, taken, stack.changes.back());
  };
  // An undirected graph is its own index of out-links.
  const auto take_links_at = [&](const Buffer<u32>& vertices, bool in_links_too) {
    if (vertices.empty()) return;
    const Buffer<u64> rows = row_keys(exec, vertices);
    const Stack by_source = shape.undirected ? stack : layers.by_source(exec);
    if (in_links_too) take_away(select_links(exec, stack, Match::kRow, rows));
    const Changes pairs = transposed(exec, select_links(exec, by_source, Match::kRow, rows));
    take_away(select_links(exec, stack, Match::kPair, pairs.keys));
  };

  if (edit.removed.sources.given()) {
    take_away(existing(exec, stack, import_sought(exec, edit.removed, shape), shape));
  }
  if (edit.replaced) {
    const Buffer<u32> vertices = import_sorted(exec, *edit.replaced, shape.vertices);
    require_among(exec, edit.added.sources, added.sources, vertices);
    take_links_at(vertices, shape.undirected);
  }
  if (edit.vertices.given())
    take_links_at(import_sorted(exec, edit.vertices, shape.vertices), true);
  if (edit.accounts.length > 0) {
    take_away(links_of_accounts(exec, stack, import_sorted(exec, edit.accounts, shape.accounts)));
  }
  const Changes additions =
      added.sources.empty() ? Changes{} : adding(exec, stack, std::move(added), shape);
  return measure(exec, layers.by_target(), sum_of(exec, taken, additions), !edit.only_adds());
}

LINKRANK_INSTANTIATE(work_out);

}  // namespace linkrank
