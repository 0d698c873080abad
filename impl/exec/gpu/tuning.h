// The numbers that decide the GPU's speed, measured on an H100. None of them changes a result.
#pragma once

#include "impl/core/base.h"

namespace linkrank::gpu_tuning {

// Four such blocks fit a multiprocessor at the 64 registers that the product needs, or one wide
// one.
inline constexpr u32 kBlockThreads = 256;
inline constexpr u32 kWideBlockThreads = 1024;

// Long rows that start together pass through their ascending sources in step, and so share what is
// in the first-level cache. That pays for wide blocks if most pairs are in such rows, and a warp's
// share is at least this. No row may then keep a warp for more than its share.
inline constexpr u64 kLeastShareForWideBlocks = 4096;

// Loops launch this many times what the GPU holds, to even out their blocks. A block takes longer
// to start than a light item takes, so beyond that a thread gets several.
inline constexpr u32 kLoopWaves = 4;
inline constexpr u64 kMostItemsPerThread = 8;

// The product's blocks each end with a tally, so there should not be many more than that.
inline constexpr u32 kBatchWaves = 4;

// So a warp takes several slices of short lanes: enough for so many terms a thread, within limits.
inline constexpr u64 kShortTermsPerThread = 48;
inline constexpr u64 kShortSlicesPerWarp[] = {4, 8};

// No warp should get much more than its share of the pairs, or the GPU would idle waiting for it.
// Up to that point, a lane is cheaper than a warp, and a warp than pieces.
inline constexpr u64 kSharePerSlicedRow = 12;
inline constexpr u64 kHalfSharesPerUncutRow = 5;

// A warp takes longer to start on a row than a thread takes for this many terms.
inline constexpr u64 kLongestForThread = 64;

// A slice of long lanes has a warp to itself. Where a warp's share is small, even a few dozen terms
// are long.
inline constexpr u64 kSharePerShortLane = 48;
inline constexpr u64 kShortLanes[] = {8, 32};

// The terms that a lane gathers at once. A cached matrix's long lanes wait on their latency;
// others' gathers would only get in each other's way.
inline constexpr u32 kLaneDepth = 4;
inline constexpr u32 kCachedLaneDepth = 8;
inline constexpr u32 kBatchLaneDepth = 8;

// Bounds how far a piece looks back for an exact sum, which it does 32 pieces at a time.
inline constexpr u32 kPiecesPerExactSum = 512;

// More pieces than this do not run at once, so it pays to start them in the order of their sources.
inline constexpr u64 kPiecesAtOnce = 1024;

// The sample that a plan is made from, which tells a share to within some 3%.
inline constexpr u64 kSamples = 1024;

// The caller's order is kept if this share of the pairs is near: within a window of the row, or
// within a cache line of a source of the next row.
inline constexpr double kLeastNear = 0.4;
inline constexpr u64 kLineRanks = 16;

// A window's ranks fit the first-level cache. Long lanes are rarer, and need a wider one to find
// others of like length; beyond a limit there are too few even so.
inline constexpr u64 kWindow = 2048;
inline constexpr u64 kLongWindow = 65536;
inline constexpr u64 kLongestLaneInWindow = 192;
inline constexpr u64 kLongestShortLaneInWindow = 8;

// There, a longer row's sources are far ones, and its pieces meet other rows' in the cache.
inline constexpr u64 kLongestUncutInWindow = 4096;

// A product costs three times the bytes of a weight. Gathering the weight apart costs only its own,
// which pays where nearly all pairs are near, and a vertex has few.
inline constexpr u64 kPairsPerProduct = 3;
inline constexpr double kNearlyAllNear = 0.9;
inline constexpr u64 kMostPairsPerGatheredWeight = 6;

// A weight that has a code costs no bytes at all. This share of the pairs must have one.
inline constexpr double kLeastCoded = 0.875;

// Sources without in-links share a rank but not a product. Past this share of the pairs, gathering
// their products costs more than reading weights.
inline constexpr double kMostSharedSources = 0.4;

// With fewer usual pairs than this, the odd ones would cost more than products save.
inline constexpr u64 kUsualPerOddPair = 4;

// Of the second-level cache, one part in this many holds gathered values. It has two halves that
// may each take a copy, and the matrix streams through it.
inline constexpr u64 kCacheParts = 3;

// A gather that misses that cache costs at least as much as carrying this many sums.
inline constexpr u64 kCarriesPerMiss = 2;

// The vectors that share a pass over the links: one cache line of ranks for each vertex.
inline constexpr u32 kWidestBatch = 16;

// Iterations queued before the host looks. The GPU should not idle while the host reads its state,
// nor run on for long after a cancellation.
inline constexpr u64 kFewestQueued = 4;
inline constexpr u64 kMostQueued = 32;
inline constexpr u64 kMostQueuedTerms = u64{1} << 31;

// A tree's equal twigs are looked for among so many leaves. Their table then stays in the cache.
inline constexpr u64 kLeavesAtOnce = u64{1} << 22;

// One twig in this many enters that table early, or the common ones would queue for their slots. A
// prime, so that it does not fall in step with a regular graph.
inline constexpr u64 kTwigsPerEarlyTwig = 61;

// Up to this many keys, the launches of a radix sort take longer than counting each key's place.
inline constexpr u64 kFewKeys = 16384;

// Below this the driver's own staging is as fast, and pinning memory does not pay. It is longer
// if nothing needs converting on the way.
inline constexpr u64 kDirectCopyBytes = u64{256} << 10;
inline constexpr u64 kDirectPlainCopyBytes = u64{1} << 20;

}  // namespace linkrank::gpu_tuning
