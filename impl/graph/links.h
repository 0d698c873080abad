// A graph's links on one back end, and how they get there.
#pragma once

#include "impl/core/array.h"
#include "impl/core/buffer.h"
#include "impl/exec/search.h"

namespace linkrank {

inline constexpr u64 kMaxVertices = kMaxU32;

// The values are those of linkrank_link_kind.
enum class LinkKind { kPlain, kAccounts, kIntegerWeights, kDoubleWeights };

struct GraphShape {
  LinkKind kind = LinkKind::kPlain;
  bool replace_repeats = false;
  u64 vertices = 0;
  u64 accounts = 0;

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
};

// Checked links, in the order given.
struct LinkBatch {
  Buffer<u32> sources;
  Buffer<u32> targets;
  LinkValues values;
};

// A row of in-links for each target. In a graph, a row is sorted by source and then by value.
struct Links {
  Buffer<u64> offsets;
  Buffer<u32> sources;
  LinkValues values;

  struct Place {
    u64 link;  // the first that is not before the one sought
    bool same_pair;
    bool same_link;
  };

  LINKRANK_HOST_DEVICE u64 vertices() const { return offsets.size() - 1; }
  LINKRANK_HOST_DEVICE u64 size() const { return sources.size(); }

  // Where a link is in sorted rows, or would go. A value of 0 finds the start of its pair.
  LINKRANK_HOST_DEVICE Place find(u64 source, u64 target, u64 value) const {
    if (target >= vertices()) return {size(), false, false};
    const u64 end = offsets[target + 1];
    const u64 link = partition_point(offsets[target], end, [&](u64 i) {
      return sources[i] != source ? sources[i] < source : values[i] < value;
    });
    const bool same_pair = link < end && sources[link] == source;
    return {link, same_pair, same_pair && values[link] == value};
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

// Rows as go-cyber gives them, in the order given and without values.
template <class Exec>
Links import_rows(Exec& exec, const Array& counts, const Array& sources);

// The account of each of `links`, each of which must have one of `stakes`.
template <class Exec>
Buffer<u32> import_accounts(Exec& exec, const Array& accounts, u64 links, u64 stakes);

// The offsets of rows with these counts.
template <class Exec>
Buffer<u64> import_offsets(Exec& exec, const Array& counts);

// These two use up the batch.
template <class Exec>
Links build_links(Exec& exec, LinkBatch&& batch, const GraphShape& shape);

// Merges the batch in, without sorting the old links again.
template <class Exec>
Links extend_links(Exec& exec, const Links& old, LinkBatch&& batch, const GraphShape& shape);

}  // namespace linkrank
