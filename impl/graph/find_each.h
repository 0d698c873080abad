// Many searches among sorted links, for portable sources.
#pragma once

#include "impl/exec/algorithms.h"
#include "impl/graph/links.h"

namespace linkrank {

// Calls body(i, the entries that match link i of `sought`), which need not be sorted. `match` is
// kPair or kLink. A CPU takes several searches step by step, so that their waits for memory
// overlap.
template <class Exec, class Body>
void find_each(Exec& exec, const SortedLinks& sorted, const SortedLinks& sought, Match match,
               const Body& body) {
  constexpr u64 kAtOnce = Exec::kIsGpu ? 1 : 16;
  constexpr u64 kGroupsForAThread = 64;
  const auto find_group = [=] LINKRANK_KERNEL(u64 group) {
    const u64 start = group * kAtOnce;
    const u64 count = lesser(u64{kAtOnce}, sought.size() - start);
    u64 firsts[kAtOnce] = {};
    for (u64 left = sorted.size(); left > 0; left /= 2) {
      for (u64 i = 0; i < count; ++i) {
        const bool before = sorted.keys[firsts[i] + left / 2] < sought.keys[start + i];
        firsts[i] += (0 - u64{before}) & (left - left / 2);
      }
    }
    for (u64 i = 0; i < count; ++i) {
      const bool there =
          firsts[i] < sorted.size() && sorted.keys[firsts[i]] == sought.keys[start + i];
      body(start + i,
           there ? sorted.find(sought.at(start + i, match)) : Entries{firsts[i], firsts[i]});
    }
  };
  exec.for_each(divide_up(sought.size(), kAtOnce), find_group, kGroupsForAThread);
}

}  // namespace linkrank
