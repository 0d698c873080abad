#include <cmath>

#include "impl/exec/algorithms.h"
#include "impl/iterate/bins.h"
#include "impl/iterate/slices.h"

namespace linkrank {

using namespace cpu_tuning;

u32 batch_width_bits(Cpu& /*cpu*/, u64 vectors) {
  return vectors < kSmallestBatch ? 0 : bits_below(kWidestBatch);
}

Plan choose_plan(Cpu& cpu, const Pairs& pairs, const Weights& /*weights*/, u32 width_bits) {
  const u64 tasks = cpu.threads() * kTasksPerThread;
  const u64 cost = pairs.size() + kRowCost * pairs.rows();
  const auto for_full_blocks = static_cast<u64>(std::sqrt(static_cast<double>(cost * kBlockCost)));
  const u64 bin_cost =
      greater(greater(kLightestBin, cost / (cpu.threads() * kBinsPerThread)), for_full_blocks);
  const u64 parts = pairs.columns / kPartVertices + cost / bin_cost;
  u64 hub = greater(kShortestHub, bin_cost / kLoneHubsPerBin);
  // Enough long rows keep every thread busy as they are.
  if (rows_longer_than(pairs, hub).size() > cpu.threads()) hub = greater(hub, bin_cost);
  // Slices skip the rows without pairs, but leave each of the others to one thread.
  const bool mostly_empty = pairs.size() * kRowsPerSlicedPair < pairs.rows() &&
                            rows_longer_than(pairs, divide_up(pairs.rows(), cpu.threads())).empty();
  const bool binned = width_bits == 0 && pairs.ascending && !mostly_empty &&
                      parts * parts * kLeastBlockCost <= cost;
  const bool packed = binned && pairs.size() >= kPairsPerPackedRow * pairs.rows() &&
                      count_if(cpu, pairs.rows(), [&](u64 row) {
                        return pairs.length(row) == 0;
                      }) >= pairs.rows() / kRowsPerUnlinkedRow;
  return {
      .binned = binned,
      .bins = {kPartVertices, bin_cost, hub, kPieceTerms, kMostCachedValues, packed},
      .slices = {greater<u64>(pairs.size() / (greater(tasks, kFewestSlices) * kLanes), kLanes),
                 kMaxU64},
  };
}

}  // namespace linkrank
