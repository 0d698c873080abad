#include "impl/iterate/plan.h"
#include "impl/ordered_sum/pieces.cuh"

namespace linkrank {

using namespace gpu_tuning;

u32 batch_width_bits(Gpu& /*gpu*/, u64 vectors) {
  return bits_below(lesser<u64>(vectors, kWidestBatch));
}

Plan choose_plan(Gpu& gpu, const Pairs& pairs, u32 width_bits) {
  const u64 resident_warps = u64{gpu.blocks_for(kMaxU32, 1)} * ordered::kBlockWarps;
  const u64 share = pairs.size() / resident_warps;
  const u64 row_threads = divide_up(u64{1} << width_bits, 2);
  return {.slices = {greater(share * row_threads / kSharePerSlicedRow, kLongestForThread),
                     greater<u64>(share * kHalfSharesPerUncutRow / 2, ordered::kPieceTerms)}};
}

}  // namespace linkrank
