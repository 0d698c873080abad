#include "impl/commit/levels.h"

#include "impl/commit/sha256_cpu.h"
#include "impl/commit/subtrees_cpu.h"
#include "impl/exec/algorithms.h"

namespace linkrank {
namespace {

#ifdef __CUDACC__

// A thread keeps one waiting hash for each level of its bundle.
void hash_bundles(Gpu& gpu, const Levels& levels) {
  gpu.for_each(levels.bundles(), [=] __device__(u64 bundle) {
    Hash waiting[kLowestKeptHeight + 1];
    const u32 height = levels.bundle_height();
#pragma unroll 1
    for (u32 leaf = 0; leaf < 1U << height; ++leaf) {
      Hash hash = sha256::of_leaf(levels.leaves[(bundle << height) + leaf]);
      u32 level = 0;
#pragma unroll 1
      for (; (leaf >> level & 1) != 0; ++level) hash = sha256::of_pair(waiting[level], hash);
      waiting[level] = hash;
    }
    levels.node(levels.bundles() + bundle) = waiting[height];
  });
}

void hash_level(Gpu& gpu, const Levels& levels, u64 count) {
  gpu.for_each(count, [=] __device__(u64 i) {
    const u64 parent = count + i;
    levels.node(parent) = sha256::of_pair(levels.node(2 * parent), levels.node(2 * parent + 1));
  });
}

#else

void hash_bundles(Cpu& cpu, const Levels& levels) {
  const u32 height = levels.bundle_height();
  cpu.for_ranges(levels.bundles(), 64, [&](u64 begin, u64 end) {
    hash_subtrees(&levels.leaves[begin << height], height, end - begin,
                  &levels.node(levels.bundles() + begin));
  });
}

void hash_level(Cpu& cpu, const Levels& levels, u64 count) {
  const sha256::Hasher& hasher = sha256::fastest_hasher();
  cpu.for_ranges(count, 512, [&](u64 begin, u64 end) {
    hasher.of_pairs(&levels.node(2 * (count + begin)), end - begin, &levels.node(count + begin));
  });
}

#endif

}  // namespace

template <class Exec>
Levels hash_levels(Exec& exec, const Buffer<u64>& leaves) {
  Levels levels{static_cast<u32>(bits_below(leaves.size())), leaves};
  levels.heap = exec.template allocate<Hash>(2 * levels.bundles() - 1);
  hash_bundles(exec, levels);
  for (u64 count = levels.bundles() / 2; count > 0; count /= 2) hash_level(exec, levels, count);
  return levels;
}

template <class Exec>
Buffer<Hash> heap_siblings(Exec& exec, const Levels& levels, u64 bundle) {
  return tabulate<Hash>(exec, levels.height - levels.bundle_height(),
                        [=] LINKRANK_KERNEL(u64 step) {
                          return levels.node(((levels.bundles() + bundle) >> step) ^ 1);
                        });
}

LINKRANK_INSTANTIATE(hash_levels<Backend>);
LINKRANK_INSTANTIATE(heap_siblings<Backend>);

}  // namespace linkrank
