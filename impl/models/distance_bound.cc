// An exact iteration T shrinks summed distances by the damping d, and the true ranks are its fixed
// point. So ranks x lie within |T(x) - x| / (1 - d) of them. docs/receipts.md counts the roundings
// by which our iteration's change may fall short of |T(x) - x|.
#include "impl/models/distance_bound.h"

#include "impl/exec/algorithms.h"
#include "impl/models/models.h"

namespace linkrank {
namespace {

template <class Exec>
u64 most_in_links(Exec& exec, const Links& links) {
  const Buffer<u64> offsets = links.offsets;
  return exec.template reduce<Max>(
      links.vertices(), [=] LINKRANK_KERNEL(u64 row) { return offsets[row + 1] - offsets[row]; });
}

template <class Exec>
u64 most_out_links(Exec& exec, const Links& links) {
  const Buffer<u32> sources = links.sources;
  const Buffer<u64> counts = filled(exec, links.vertices(), u64{0});
  exec.add_by_key(sources.size(), counts,
                  [=] LINKRANK_KERNEL(u64 link) { return Addend{sources[link], 1}; });
  return largest(exec, counts);
}

}  // namespace

template <class Exec>
double distance_bound(Exec& exec, const GraphView& graph, const Preparations& preparations,
                      Request request) {
  constexpr u64 kOtherRoundings = 16;
  constexpr double kErrorOfARounding = 0x1p-51;
  request.max_iterations = 1;
  const double change = rank_graph(exec, graph, preparations, request)[0].change;
  u64 roundings = most_in_links(exec, graph.links) + kOtherRoundings;
  if (graph.shape.kind == LinkKind::kDoubleWeights)
    roundings += 2 * most_out_links(exec, graph.links);
  for (const Seeds& seeds : request.seed_sets) roundings += seeds.vertices.size();
  if (request.dangling) roundings += request.dangling->vertices.size();
  return (change + static_cast<double>(roundings) * kErrorOfARounding) / (1 - request.damping);
}

LINKRANK_INSTANTIATE(distance_bound);

}  // namespace linkrank
