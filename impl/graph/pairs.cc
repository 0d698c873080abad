#include "impl/graph/pairs.h"

#include <functional>

#include "impl/exec/gpu/tuning.h"
#include "impl/exec/marking.h"
#include "impl/exec/rows.h"

namespace linkrank {
namespace {

template <class Exec>
Marks find_starts(Exec& exec, const Links& links, std::optional<u64> pair_count = {}) {
  if (links.size() == 0) return {};
  const auto new_source = [=] LINKRANK_KERNEL(u64 link) {
    return link == 0 || links.sources[link] != links.sources[link - 1];
  };
  const Buffer<u64> words = mark_words(exec, links.size(), new_source);
  exec.for_each(links.vertices(), [=] LINKRANK_KERNEL(u64 row) {
    // Of the rows that start at one link, the last has it. The rare test comes first.
    const u64 first = links.offsets[row];
    if (!new_source(lesser(first, links.size() - 1)) && first != links.offsets[row + 1]) {
      add_mark(words, first);
    }
  });
  return count_marks(exec, words, links.size(), pair_count);
}

// Among every `stride`th link, one of each source, picked as if at random: so most likely one with
// its commonest value.
template <class Exec>
Buffer<u64> pick_usual_links(Exec& exec, const Links& links, u64 stride = 1) {
  constexpr u64 kLinkMask = kMaxU64 >> 16;
  const Buffer<u64> picked = filled(exec, links.vertices(), u64{0});
  exec.for_each(links.size() / stride, [=] LINKRANK_KERNEL(u64 index) {
    const u64 link = index * stride;
    prefetch(&picked[links.sources[lesser(link + cpu_tuning::kGathersAhead * stride,
                                          links.size() - 1)]]);
    const u64 lot = link * 0x9E3779B97F4A7C15 & ~kLinkMask;
    atomic_max(&picked[links.sources[link]], lot | link);
  });
  exec.for_each(picked.size(), [=] LINKRANK_KERNEL(u64 source) { picked[source] &= kLinkMask; });
  return picked;
}

// False if a sample shows that one source's links too seldom have the same value.
template <class Exec>
bool may_have_usual_values(Exec& exec, const Links& links) {
  constexpr u64 kStride = cpu_tuning::kLinksPerSample;
  const Buffer<u64> picked = pick_usual_links(exec, links, kStride);
  u64 counts[2];
  for (const bool equal : {false, true}) {
    counts[equal] = count_if(exec, links.size() / kStride, [=] LINKRANK_KERNEL(u64 index) {
      const u64 link = index * kStride;
      const u64 other = picked[links.sources[link]];
      return other != link && (links.values[other] == links.values[link]) == equal;
    });
  }
  if (Exec::kIsGpu) return counts[true] >= counts[false] * gpu_tuning::kUsualPerOddPair;
  return counts[true] * (cpu_tuning::kPairsPerUsualPair - 1) >= counts[false];
}

// The links that start an odd pair.
template <class Exec>
Marks find_odd_links(Exec& exec, const Links& links, const PairedLinks& paired) {
  const Marks starts = paired.starts;
  const Buffer<u64> picked = paired.usual_links;
  const Buffer<u64> usual = tabulate<u64>(exec, picked.size(), [=] LINKRANK_KERNEL(u64 source) {
    return links.values[picked[source]];
  });
  const Buffer<u64> words = mark_words(exec, links.size(), [=] LINKRANK_KERNEL(u64 link) {
    const bool repeated = link + 1 < links.size() && !starts.has(link + 1);
    if (!usual.empty()) {
      prefetch(&usual[links.sources[lesser(link + cpu_tuning::kGathersAhead, links.size() - 1)]]);
    }
    const bool unusual = !usual.empty() && links.values[link] != usual[links.sources[link]];
    return starts.has(link) && (repeated || unusual);
  });
  return count_marks(exec, words, links.size());
}

// The pairs that these links start.
template <class Exec>
Marks pairs_of(Exec& exec, const Marks& links, const Marks& starts) {
  if (starts.uniform() || links.count == 0) return links;
  const Buffer<u64> words = filled(exec, starts.count / Marks::kWordBits + 1, u64{0});
  for_each_mark(exec, links,
                [=] LINKRANK_KERNEL(u64 link, u64) { add_mark(words, starts.before(link)); });
  return count_marks(exec, words, starts.count);
}

template <class Exec>
Pairs merge_repeats(Exec& exec, const Links& links, const Marks& starts) {
  if (starts.uniform()) return odd_pairs(links.offsets, links.sources);
  const Buffer<u32> sources = exec.template allocate<u32>(starts.count);
  for_each_mark(exec, starts,
                [=] LINKRANK_KERNEL(u64 link, u64 pair) { sources[pair] = links.sources[link]; });
  return odd_pairs(
      tabulate<u64>(exec, links.offsets.size(),
                    [=] LINKRANK_KERNEL(u64 row) { return starts.before(links.offsets[row]); }),
      sources);
}

}  // namespace

template <class Exec>
u64 count_pairs(Exec& exec, const Links& links) {
  return links.size() - count_neighbours(exec, links.offsets, links.sources, std::equal_to<u32>());
}

template <class Exec>
PairedLinks pair_up(Exec& exec, const Links& links, u64 pair_count) {
  PairedLinks paired;
  paired.starts =
      pair_count == links.size() ? Marks{pair_count} : find_starts(exec, links, pair_count);
  paired.pairs = merge_repeats(exec, links, paired.starts);
  if (!links.values.accounts.empty() || !links.values.weights.empty()) {
    if (pair_count < cpu_tuning::kLinksPerUsualWeight * links.vertices() ||
        !may_have_usual_values(exec, links)) {
      return paired;
    }
    paired.usual_links = pick_usual_links(exec, links);
  } else if (paired.starts.uniform()) {
    paired.pairs.odd = {};
    return paired;
  }
  const Marks odd_links = find_odd_links(exec, links, paired);
  if (odd_links.count > pair_count - pair_count / cpu_tuning::kPairsPerUsualPair) {
    paired.usual_links = {};
  } else {
    paired.pairs.odd = pairs_of(exec, odd_links, paired.starts);
  }
  return paired;
}

template <class Exec>
PairedLinks pair_up_as_given(Exec& exec, const Links& links) {
  PairedLinks paired = pair_up(exec, links, count_pairs(exec, links));
  // Only the CPU's bins depend on order.
  paired.pairs.ascending = !Exec::kIsGpu && count_neighbours(exec, links.offsets, links.sources,
                                                             std::greater<u32>()) == 0;
  return paired;
}

template <class Exec>
Buffer<u64> pairs_per_row(Exec& exec, const Links& links) {
  const Marks starts = find_starts(exec, links);
  return tabulate<u64>(exec, links.vertices(), [=] LINKRANK_KERNEL(u64 row) {
    return starts.before(links.offsets[row + 1]) - starts.before(links.offsets[row]);
  });
}

LINKRANK_INSTANTIATE(pairs_per_row);
LINKRANK_INSTANTIATE(count_pairs);
LINKRANK_INSTANTIATE(pair_up);
LINKRANK_INSTANTIATE(pair_up_as_given);

}  // namespace linkrank
