// The hashes of one perfect subtree, on the back end that made them.
#pragma once

#include "impl/commit/sha256.h"
#include "impl/core/buffer.h"

namespace linkrank {

// Lower levels are not kept: they would be 15 times the rest, and a proof can hash its 16 leaves.
inline constexpr u32 kLowestKeptHeight = 4;

struct Levels {
  u32 height = 0;
  Buffer<u64> leaves;
  Buffer<Hash> heap;

  // The root is node 1, and the children of node i are 2i and 2i + 1.
  LINKRANK_HOST_DEVICE Hash& node(u64 number) const { return heap[number - 1]; }

  // The leaves under one node at the bottom of the heap.
  LINKRANK_HOST_DEVICE u32 bundle_height() const { return lesser(height, kLowestKeptHeight); }
  LINKRANK_HOST_DEVICE u64 bundles() const { return leaves.size() >> bundle_height(); }
};

// The number of leaves is a power of two; on a GPU, at least a bundle.
template <class Exec>
Levels hash_levels(Exec& exec, const Buffer<u64>& leaves);

// The siblings on the way from a bundle to the root.
template <class Exec>
Buffer<Hash> heap_siblings(Exec& exec, const Levels& levels, u64 bundle);

}  // namespace linkrank
