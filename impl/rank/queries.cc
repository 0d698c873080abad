#include "impl/rank/queries.h"

#include <cmath>

#include "impl/exec/algorithms.h"

namespace linkrank {

template <class Exec>
Buffer<u64> to_fixed_point(Exec& exec, const Buffer<double>& ranks) {
  return tabulate<u64>(exec, ranks.size(), [=] LINKRANK_KERNEL(u64 i) {
    return static_cast<i64>(ranks[i] * kFixedPointScale);
  });
}

template <class Vertex, class Exec>
Buffer<double> ranks_of(Exec& exec, const Buffer<double>& ranks, const Buffer<Vertex>& vertices) {
  return tabulate<double>(exec, vertices.size(), [=] LINKRANK_KERNEL(u64 i) {
    return vertices[i] < ranks.size() ? ranks[vertices[i]] : 0.0;
  });
}

template <class Exec>
Buffer<u32> sort_by_rank(Exec& exec, const Buffer<double>& ranks, Buffer<u32> vertices) {
  Buffer<u64> keys = to_fixed_point(exec, ranks_of(exec, ranks, vertices));
  const u64 highest = largest(exec, keys);
  exec.for_each(keys.size(), [=] LINKRANK_KERNEL(u64 i) { keys[i] = highest - keys[i]; });
  exec.sort(keys, vertices, 0, bits_below(highest + 1));
  return vertices;
}

template <class Exec>
Buffer<u32> sort_all_by_rank(Exec& exec, const Buffer<double>& ranks) {
  return sort_by_rank(exec, ranks, sequence<u32>(exec, ranks.size()));
}

template <class Exec>
double largest_difference(Exec& exec, const Buffer<double>& a, const Buffer<double>& b) {
  return double_of(exec.template reduce<Max>(
      a.size(), [=] LINKRANK_KERNEL(u64 i) { return bits_of(fabs(a[i] - b[i])); }));
}

LINKRANK_INSTANTIATE(to_fixed_point);
LINKRANK_INSTANTIATE(ranks_of, u32);
LINKRANK_INSTANTIATE(ranks_of, u64);
LINKRANK_INSTANTIATE(sort_by_rank);
LINKRANK_INSTANTIATE(sort_all_by_rank);
LINKRANK_INSTANTIATE(largest_difference);

}  // namespace linkrank
