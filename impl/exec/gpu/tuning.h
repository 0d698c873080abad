// The numbers that decide the GPU's speed, measured on an H100. None of them changes a result.
#pragma once

#include "impl/core/base.h"

namespace linkrank::gpu_tuning {

// Four such blocks fit a multiprocessor at the 64 registers that the product needs.
inline constexpr u32 kBlockThreads = 256;
inline constexpr u32 kProductBlocksResident = 4;

// Grid-stride loops launch this many times what the GPU holds, to even out their blocks. The
// product's blocks each end with a tally, so it takes fewer.
inline constexpr u32 kLoopWaves = 32;
inline constexpr u32 kProductWaves = 4;

// No warp should get much more than its share of the pairs, or the GPU would idle waiting for it.
// Up to that point, a lane is cheaper than a warp, and a warp than pieces.
inline constexpr u64 kSharePerSlicedRow = 12;
inline constexpr u64 kHalfSharesPerUncutRow = 5;

// A warp takes longer to start on a row than a thread takes for this many terms.
inline constexpr u64 kLongestForThread = 64;

// Sums outside the iteration have no kept guesses, so pieces pay later there.
inline constexpr u64 kPiecesPerWarpSum = 8;

// The vectors that share a pass over the links: one cache line of ranks for each vertex.
inline constexpr u32 kWidestBatch = 16;

// Iterations queued before the host looks. The GPU should not idle while the host reads its state,
// nor run on for long after a cancellation.
inline constexpr u64 kFewestQueued = 4;
inline constexpr u64 kMostQueued = 32;
inline constexpr u64 kMostQueuedTerms = u64{1} << 31;

// Below this the driver's own staging is as fast, and pinning memory does not pay.
inline constexpr u64 kDirectCopyBytes = u64{256} << 10;

}  // namespace linkrank::gpu_tuning
