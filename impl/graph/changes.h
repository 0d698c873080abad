// Differences between graphs. They add up in any order, so no history can leave a trace.
#pragma once

#include <optional>

#include "impl/graph/links.h"

namespace linkrank {

// Distinct links, and how many copies of each come or, as a wrapped negative number, go.
struct Changes : SortedLinks {
  Buffer<u64> before;  // the counts before each link, summed, and then all; empty without links

  LINKRANK_HOST_DEVICE u64 links_before(u64 entry) const {
    return before.empty() ? 0 : before[entry];
  }
  LINKRANK_HOST_DEVICE u64 links_in(Entries entries) const {
    return entries.first == entries.end ? 0 : before[entries.end] - before[entries.first];
  }
  LINKRANK_HOST_DEVICE i64 count(u64 entry) const {
    return static_cast<i64>(before[entry + 1] - before[entry]);
  }
};

// Makes proper Changes of ones that may name a link several times, or count it 0 times.
template <class Exec>
Changes collapse(Exec& exec, const Changes& raw);

template <class Exec>
Changes sum_of(Exec& exec, const Changes& a, const Changes& b);

template <class Exec>
Changes negated(Exec& exec, const Changes& changes);

// With rows and columns swapped, and without values.
template <class Exec>
Changes transposed(Exec& exec, const Changes& changes);

// Links as they are once changed. Any stretch of them can be had without making the rest.
struct Patched {
  Links old;
  Changes changes;
  Buffer<u64> runs;  // 0, where each change falls among the new links, and how many those are
};

template <class Exec>
Patched patch(Exec& exec, const Links& old, const Changes& changes);

template <class Exec>
Buffer<u64> patched_offsets(Exec& exec, const Patched& patched, u64 first, u64 count);

// Leaves `offsets` empty.
template <class Exec>
Links patched_links(Exec& exec, const Patched& patched, u64 first, u64 count);

// All of them, in rows for `vertices`. Knowing their count saves a GPU a wait.
template <class Exec>
Links apply_changes(Exec& exec, const Links& old, const Changes& changes, u64 vertices,
                    std::optional<u64> count = {});

}  // namespace linkrank
