// A radix sort on eight bytes at a time, of those strings that are still tied with a neighbour.
// What stays tied for long goes to a merge sort, so that long shared prefixes cost few rounds.
#include "impl/renumber/string_sort.h"

#include "impl/exec/algorithms.h"

namespace linkrank {
namespace {

constexpr u64 kDeepestRadix = 256;  // in bytes
constexpr u64 kFewestForRadix = 256;

// Places in the order whose strings agree so far, in runs of two or more.
struct Ties {
  Buffer<u64> places;
  Buffer<u64> runs;  // each place's, ascending from 0
  u64 run_count;
};

template <class Exec>
void put_back(Exec& exec, const Buffer<u64>& order, const Buffer<u64>& places,
              const Buffer<u64>& sorted) {
  exec.for_each(places.size(), [=] LINKRANK_KERNEL(u64 i) { order[places[i]] = sorted[i]; });
}

// Sorts each run by the eight bytes at `depth`, and returns the ties that remain.
template <class Exec>
Ties break_ties(Exec& exec, const Buffer<Bytes>& strings, const Buffer<u64>& order,
                const Ties& ties, u64 depth) {
  const u64 count = ties.places.size();
  const Buffer<u64> runs = ties.runs;
  const Buffer<u64> tied = gather(exec, order, ties.places);
  const auto key_of = [=] LINKRANK_KERNEL(u64 i) { return strings[tied[i]].sort_key(depth); };
  Buffer<u64> keys = tabulate<u64>(exec, count, key_of);
  Buffer<u64> from = sequence<u64>(exec, count);
  exec.sort(keys, from, 0, 64);
  if (ties.run_count > 1) {
    keys = gather(exec, runs, from);
    exec.sort(keys, from, 0, bits_below(ties.run_count));
    keys = tabulate<u64>(exec, count, [=] LINKRANK_KERNEL(u64 i) { return key_of(from[i]); });
  }
  put_back(exec, order, ties.places, gather(exec, tied, from));

  const auto ends_run = [=] LINKRANK_KERNEL(u64 i) {
    return i + 1 == count || runs[i] != runs[i + 1] || keys[i] != keys[i + 1];
  };
  const Buffer<u64> left = select_indexes<u64>(exec, count, [=] LINKRANK_KERNEL(u64 i) {
    return !ends_run(i) || (i > 0 && !ends_run(i - 1));
  });
  const Buffer<u64> left_runs =
      offsets_of(exec, left.size(), [=] LINKRANK_KERNEL(u64 i) { return ends_run(left[i]); });
  return {gather(exec, ties.places, left), left_runs, read_last(exec, left_runs)};
}

// Each string finds its place in a merged pair of runs by a search of the other run.
template <class Exec>
Buffer<u64> merge_sort(Exec& exec, const Buffer<Bytes>& strings, Buffer<u64> from) {
  const u64 count = from.size();
  Buffer<u64> to = exec.template allocate<u64>(count);
  for (u64 width = 1; width < count; width *= 2) {
    exec.for_each(count, [=] LINKRANK_KERNEL(u64 i) {
      const u64 other = lesser((i ^ width) & ~(width - 1), count);
      const u64 end = partition_point(other, lesser(other + width, count),
                                      [&](u64 j) { return strings[from[j]] < strings[from[i]]; });
      to[(i & ~width) + (end - other)] = from[i];
    });
    std::swap(from, to);
  }
  return from;
}

}  // namespace

template <class Exec>
Buffer<u64> ascending_order(Exec& exec, const Buffer<Bytes>& strings) {
  const Buffer<u64> order = sequence<u64>(exec, strings.size());
  Ties ties{sequence<u64>(exec, strings.size()), filled(exec, strings.size(), u64{0}), 1};
  for (u64 depth = 0; depth < kDeepestRadix && ties.places.size() >= kFewestForRadix; depth += 8) {
    ties = break_ties(exec, strings, order, ties, depth);
  }
  put_back(exec, order, ties.places, merge_sort(exec, strings, gather(exec, order, ties.places)));
  return order;
}

LINKRANK_INSTANTIATE(ascending_order);

}  // namespace linkrank
