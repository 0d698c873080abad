// The numbers that decide the CPU's speed. None of them changes a result.
#pragma once

#include "impl/core/base.h"

namespace linkrank::cpu_tuning {

// The fewest light items that are worth handing to a thread. A loop of only a few times that is
// over before sleeping threads would have woken.
inline constexpr u64 kGrain = 4096;
inline constexpr u64 kGrainsPerWaking = 4;

// Enough for threads of unequal speed to finish together.
inline constexpr u64 kTasksPerThread = 8;

// Bounds how long a cancelled loop runs on.
inline constexpr u64 kLongestRange = u64{1} << 20;

// Bounds the memory, and so the workers, for counting keys: bytes for each key and each count.
inline constexpr u64 kCountBytesPerKey = 8;

// The vectors that share a pass over the links: one cache line of ranks for each vertex.
inline constexpr u32 kWidestBatch = 8;

// Fewer vectors than this go faster one by one through bins than together through slices.
inline constexpr u64 kSmallestBatch = 5;

// A slice stays a small part of one thread's work, and its padding a small part of all.
inline constexpr u64 kFewestSlices = 128;

// How many items ahead a loop asks for what it gathers: enough to cover a trip to memory.
inline constexpr u64 kGathersAhead = 32;
inline constexpr u64 kSlotsAhead = 64;  // in loops that do little else

// A part's ranks, or a bin's sums, take a quarter of a megabyte and stay in the second-level cache.
inline constexpr u32 kPartVertices = 32768;

// Unpacking a bin's sums pays if its rows have so many pairs on average, and one in so many none.
inline constexpr u64 kPairsPerPackedRow = 8;
inline constexpr u64 kRowsPerUnlinkedRow = 3;

// Finishing a row takes about as long as adding this many pairs.
inline constexpr u64 kRowCost = 4;

// With this many rows for each pair, skipping the empty ones soon repays the slices' longer set-up.
inline constexpr u64 kRowsPerSlicedPair = 3;

// In a group, a pair from another part must be sent, and mostly exchanged too.
inline constexpr u64 kFarPairCost = 3;

// Fewer, larger bins send less, and keep more long rows side by side.
inline constexpr u64 kBinsPerThread = 3;

// A lighter bin does not pay for handing it out.
inline constexpr u64 kLightestBin = 32768;

// Each block starts two new streams, so more threads do not make blocks lighter than the first
// figure on average. Below the second, the table of blocks outweighs them, and slices do better.
inline constexpr u64 kBlockCost = 256;
inline constexpr u64 kLeastBlockCost = 16;

// A long row's additions wait for each other, and take over three times as long as others. So it is
// shared among threads if so many of it would overfill a bin, and it is long enough that its few
// pieces that must be read twice are a small part of it.
inline constexpr u64 kLoneHubsPerBin = 4;
inline constexpr u64 kShortestHub = u64{1} << 17;
inline constexpr u64 kPieceTerms = 4096;

// Sorting a smaller block by source takes longer to set up than it can ever save.
inline constexpr u64 kSmallestSortedBlock = 128;

// Nor does it pay unless one pair in this many could then share a value.
inline constexpr u32 kPairsPerSharedValue = 8;

// A CPU overlaps this many additions to one sum with the work around them; a longer run stalls it.
inline constexpr u32 kLongRun = 8;

// A part that sends a value for one in this many of its vertices first reads all their ranks in one
// stream, which is quicker than waiting for each.
inline constexpr u64 kVerticesPerDenseValue = 3;

// It multiplies them by their usual weights as it does, if a branch predicts the odd values.
inline constexpr u64 kValuesPerRareOdd = 16;

// How far ahead in a stream to ask for values, weights and places: the hardware alone falls behind.
inline constexpr u64 kValuesAhead = 512;
inline constexpr u64 kWeightsAhead = 512;
inline constexpr u64 kPlacesAhead = 2048;

// More values than this do not stay in the caches until they are read, so they go around them.
inline constexpr u64 kMostCachedValues = u64{1} << 21;

// A process in a group sends its new ranks in stages, while it works on others. Each should be
// several bins. At each, the processes wait for whichever is in the middle of one, so few are best.
inline constexpr u64 kStageRows = u64{4} * kPartVertices;
inline constexpr u64 kMostStages = 3;

// Usual weights save nothing below this many links a vertex, or if fewer than one pair in this many
// has one.
inline constexpr u64 kLinksPerUsualWeight = 2;
inline constexpr u64 kPairsPerUsualPair = 4;

// The sample that tells the latter. A prime, so that it does not fall in step with a regular graph.
inline constexpr u64 kLinksPerSample = 61;

// One thread works out a part's shares, so none should send more than a thread's due of pairs.
// With double weights it may send this many times that, since their totals otherwise need a sort.
inline constexpr u64 kSortedTotalCost = 4;

}  // namespace linkrank::cpu_tuning
