// A graph's links on one back end, and how they get there.
#pragma once

#include "impl/core/array.h"
#include "impl/core/buffer.h"
#include "impl/exec/search.h"
#include "impl/exec/transfer.h"

namespace linkrank {

inline constexpr u64 kMaxVertices = kMaxU32;

// The values are those of linkrank_link_kind.
enum class LinkKind { kPlain, kAccounts, kIntegerWeights, kDoubleWeights };

struct GraphShape {
  LinkKind kind = LinkKind::kPlain;
  bool replace_repeats = false;
  u64 vertices = 0;
  u64 accounts = 0;
  bool undirected = false;  // each link that comes or goes does so both ways

  bool weighted() const { return kind >= LinkKind::kIntegerWeights; }
  u64 value_bytes() const { return weighted() ? 8 : kind == LinkKind::kAccounts ? 4 : 0; }
};

// What links carry: at most one of the two is filled. Double weights are kept as their bits, which
// sort as the doubles do.
struct LinkValues {
  Buffer<u32> accounts;
  Buffer<u64> weights;

  LINKRANK_HOST_DEVICE u64 operator[](u64 link) const {
    return !accounts.empty() ? accounts[link] : !weights.empty() ? weights[link] : 0;
  }

  LINKRANK_HOST_DEVICE void set(u64 link, u64 value) const {
    if (!accounts.empty()) accounts[link] = static_cast<u32>(value);
    if (!weights.empty()) weights[link] = value;
  }

  template <class Exec>
  static LinkValues allocate(Exec& exec, const GraphShape& shape, u64 links) {
    return {exec.template allocate<u32>(shape.kind == LinkKind::kAccounts ? links : 0),
            exec.template allocate<u64>(shape.weighted() ? links : 0)};
  }

  // Room for values of the same kind as these, of which there must be some.
  template <class Exec>
  LinkValues allocate_alike(Exec& exec, u64 links) const {
    return {exec.template allocate<u32>(accounts.empty() ? 0 : links),
            exec.template allocate<u64>(weights.empty() ? 0 : links)};
  }

  LinkValues slice(u64 first, u64 count) const {
    return {accounts.empty() ? accounts : accounts.slice(first, count),
            weights.empty() ? weights : weights.slice(first, count)};
  }
};

// Checked links, in the order given.
struct LinkBatch {
  Buffer<u32> sources;
  Buffer<u32> targets;
  LinkValues values;
};

// A copy on this back end.
template <class Exec>
LinkBatch clone(Exec& exec, const LinkBatch& batch) {
  return {clone(exec, batch.sources),
          clone(exec, batch.targets),
          {clone(exec, batch.values.accounts), clone(exec, batch.values.weights)}};
}

// A link's row and column as one number, which sorts as they do. The row is the target, except in
// an index of out-links.
inline constexpr int kRowShift = 32;
LINKRANK_HOST_DEVICE inline u64 key_of(u64 row, u64 column) { return row << kRowShift | column; }

struct Entries {
  u64 first, end;
};

// How much of a link a search compares.
enum class Match { kRow, kPair, kLink };

struct Sought {
  Match match;
  u64 key;
  u64 value = 0;

  LINKRANK_HOST_DEVICE u64 row() const { return key >> kRowShift; }

  // The entries that match, or the place where they would go, among sorted ones.
  template <class KeyAt>
  LINKRANK_HOST_DEVICE Entries among(Entries all, const KeyAt& key_at,
                                     const LinkValues& values) const {
    const u64 loose = match == Match::kRow ? kMaxU32 : 0;
    const u64 first =
        partition_point(all.first, all.end, [&](u64 i) { return key_at(i) < (key & ~loose); });
    const auto matches = [&](u64 i) { return i < all.end && key_at(i) <= (key | loose); };
    if (!matches(first)) return {first, first};
    const u64 end = matches(first + 1) ? partition_point(first, all.end, matches) : first + 1;
    if (match != Match::kLink) return {first, end};
    return {partition_point(first, end, [&](u64 i) { return values[i] < value; }),
            partition_point(first, end, [&](u64 i) { return values[i] <= value; })};
  }
};

// A row of in-links for each target. In a graph, a row is sorted by source and then by value.
struct Links {
  Buffer<u64> offsets;
  Buffer<u32> sources;
  LinkValues values;

  LINKRANK_HOST_DEVICE u64 vertices() const { return offsets.size() - 1; }
  LINKRANK_HOST_DEVICE u64 size() const { return sources.size(); }
  LINKRANK_HOST_DEVICE u32 column(u64 link) const { return sources[link]; }
  LINKRANK_HOST_DEVICE u64 links_in(Entries entries) const { return entries.end - entries.first; }

  LINKRANK_HOST_DEVICE Entries find(const Sought& sought) const {
    const u64 row = sought.row();
    if (row >= vertices()) return {size(), size()};
    return sought.among(
        {offsets[row], offsets[row + 1]}, [&](u64 link) { return key_of(row, sources[link]); },
        values);
  }
};

template <class Exec>
Links local(Exec& exec, const Links& links) {
  return {local(exec, links.offsets), local(exec, links.sources),
          LinkValues{local(exec, links.values.accounts), local(exec, links.values.weights)}};
}

// Links sorted by key and then by value.
struct SortedLinks {
  Buffer<u64> keys;
  LinkValues values;

  LINKRANK_HOST_DEVICE u64 size() const { return keys.size(); }
  LINKRANK_HOST_DEVICE u64 row(u64 link) const { return keys[link] >> kRowShift; }
  LINKRANK_HOST_DEVICE u32 column(u64 link) const { return static_cast<u32>(keys[link]); }
  LINKRANK_HOST_DEVICE Sought at(u64 link, Match match) const {
    return {match, keys[link], values[link]};
  }

  // Whether there is such a link, and it equals the one before it.
  LINKRANK_HOST_DEVICE bool repeats(u64 link) const {
    return link > 0 && link < size() && keys[link] == keys[link - 1] &&
           values[link] == values[link - 1];
  }

  LINKRANK_HOST_DEVICE Entries find(const Sought& sought) const {
    return sought.among({0, size()}, [&](u64 link) { return keys[link]; }, values);
  }
};

// A caller's links, and the counts that they must respect; 0 means as many as they need.
struct LinkArrays {
  Array sources, targets, values;
  u64 vertices = 0;
  u64 accounts = 0;
};

// Checks and copies the arrays, and raises the shape's counts to hold them.
template <class Exec>
LinkBatch import_links(Exec& exec, const LinkArrays& arrays, GraphShape& shape);

// Links that need not exist; `values` are accounts, or no array. A number that is beyond the graph
// becomes the first such number.
template <class Exec>
LinkBatch import_sought(Exec& exec, const LinkArrays& arrays, const GraphShape& shape);

// The same for vertices or accounts, of which the graph has `count`.
template <class Exec>
Buffer<u32> import_sought_numbers(Exec& exec, const Array& numbers, u64 count);

// Rows as go-cyber gives them, in the order given and without values.
template <class Exec>
Links import_rows(Exec& exec, const Array& counts, const Array& sources);

// The account of each of `links`, each of which must have one of `stakes`.
template <class Exec>
Buffer<u32> import_accounts(Exec& exec, const Array& accounts, u64 links, u64 stakes);

// The offsets of rows with these counts.
template <class Exec>
Buffer<u64> import_offsets(Exec& exec, const Array& counts);

// Each entry's row: for a graph's links, their targets.
template <class Exec>
Buffer<u32> entry_rows(Exec& exec, const Buffer<u64>& offsets, u64 entries);

// If the graph is undirected, each link but a self-link is followed by its reverse.
template <class Exec>
LinkBatch as_directed(Exec& exec, LinkBatch batch, const GraphShape& shape);

template <class Exec>
Buffer<u64> keys_of(Exec& exec, const LinkBatch& batch);

// These three use up the batch. The last two drop the links that count once or were replaced.
template <class Exec>
SortedLinks sort_all_links(Exec& exec, LinkBatch&& batch, const GraphShape& shape);

template <class Exec>
SortedLinks sort_links(Exec& exec, LinkBatch&& batch, const GraphShape& shape);

template <class Exec>
Links build_links(Exec& exec, LinkBatch&& batch, const GraphShape& shape);

// A row of targets for each source, without values.
template <class Exec>
Links transpose_links(Exec& exec, const Links& links);

}  // namespace linkrank
