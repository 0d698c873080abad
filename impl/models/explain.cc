#include "impl/models/explain.h"

#include "impl/iterate/wide_total.h"
#include "impl/models/models.h"

namespace linkrank {
namespace {

double share_in(const Seeds& seeds, u32 vertex) {
  const u64 place = lower_bound(seeds.vertices, 0, seeds.vertices.size(), vertex);
  return place < seeds.vertices.size() && seeds.vertices[place] == vertex ? seeds.shares[place] : 0;
}

}  // namespace

template <class Exec>
Explanation explain(Exec& exec, const GraphView& graph, const Request& request, const Ranks& ranks,
                    u32 vertex) {
  exec.host().enter(Phase::kWeigh);
  const bool katz = request.model == Model::kKatz;
  const PairedLinks paired = pair_up(exec, graph.links, graph.pair_count);
  const Weights weights = katz ? amounts_of(exec, graph.links, graph.shape, paired, request.stakes)
                               : weigh(exec, graph.links, graph.shape, paired, request.stakes);
  const Pairs& pairs = paired.pairs;
  const Buffer<double> values = local(exec, ranks.values);
  const u64 first = read(exec, pairs.offsets, vertex);
  const u64 count = read(exec, pairs.offsets, u64{vertex} + 1) - first;
  const double factor = katz ? request.alpha : request.damping;

  // The complement of a double's bits rises as the double falls.
  Buffer<u64> keys = tabulate<u64>(exec, count, [=] LINKRANK_KERNEL(u64 i) {
    return ~bits_of(values[pairs.sources[first + i]] * weights.of(pairs, first + i) * factor);
  });
  Explanation result{.sources = clone(exec, pairs.sources.slice(first, count))};
  exec.sort(keys, result.sources, 0, 64);
  result.sources = to_host(exec, result.sources);
  result.parts = to_host(exec, tabulate<double>(exec, count, [=] LINKRANK_KERNEL(u64 i) {
                           return double_of(~keys[i]);
                         }));

  const double teleport = request.seed_sets.empty() ? 1.0 / static_cast<double>(pairs.rows())
                                                    : share_in(request.seed_sets[0], vertex);
  const auto unlinked = [=] LINKRANK_KERNEL(u64 row) { return pairs.length(row) == 0; };
  const auto lost = [=]
      LINKRANK_KERNEL(u64 i) { return either(weights.dangling[i] != 0, values[i], 0); };
  if (katz) {
    result.teleported = share(teleport, ranks.divisor);
  } else if (request.model == Model::kCyber) {
    const CyberBases bases(factor, pairs.rows(), count_if(exec, pairs.rows(), unlinked));
    result.teleported = count == 0 ? bases.base : bases.corrected;
  } else {
    result.teleported = (1.0 - factor) * teleport;
    result.from_dangling = wide_total(exec, values.size(), lost) * factor *
                           (request.dangling ? share_in(*request.dangling, vertex) : teleport);
  }
  return result;
}

LINKRANK_INSTANTIATE(explain);

}  // namespace linkrank
