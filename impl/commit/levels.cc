#include "impl/commit/levels.h"

#include "impl/commit/sha256_cpu.h"
#include "impl/commit/subtrees_cpu.h"
#include "impl/exec/algorithms.h"

namespace linkrank {
namespace {

#ifdef __CUDACC__

constexpr u32 kTileLeaves = 512;
constexpr u32 kTileThreads = 128;
constexpr u32 kTileHeight = 2;  // above it, few nodes are equal, and most threads would idle

// A block takes a tile of leaves up to `height`. Equal ranks are common, so of the equal nodes
// of a level it hashes only the first, if a small table finds them.
__global__ void __launch_bounds__(kTileThreads)
    hash_tiles(const u64* leaves, u32 tile, u32 height, Hash* tops) {
  __shared__ Hash hashes[kTileLeaves + kTileLeaves / 2];  // the even levels', then the odd ones'
  __shared__ u64 keys[kTileLeaves];                       // a leaf, or the firsts of two children
  __shared__ u32 table[kTileLeaves], listed;
  __shared__ u16 firsts[kTileLeaves], list[kTileLeaves];
  const auto for_each = [](u32 count, const auto& body) {
  // The first warps have the most to do, and should not all be on one scheduler.
#pragma unroll 1
    for (u32 i = (threadIdx.x + blockIdx.x * kWarpThreads) % kTileThreads; i < count;
         i += kTileThreads)
      body(i);
    __syncthreads();
  };
  const auto slot = [](u64 key) { return (key * 0x9E3779B97F4A7C15 >> 40) % kTileLeaves; };
  const auto of_level = [&](u32 level) { return hashes + level % 2 * kTileLeaves; };
#pragma unroll 1
  for (u32 level = 0; level <= height; ++level) {
    const u32 nodes = tile >> level;
    for_each(kTileLeaves, [&](u32 i) {
      table[i] = kMaxU32;
      if (i == 0) listed = 0;
      if (i >= nodes) return;
      keys[i] = level == 0 ? leaves[u64{blockIdx.x} * tile + i]
                           : u64{firsts[2 * i]} << 32 | firsts[2 * i + 1];
    });
    for_each(nodes, [&](u32 i) { atomicMin(&table[slot(keys[i])], i); });
    for_each(nodes, [&](u32 i) {
      const u32 first = table[slot(keys[i])];
      firsts[i] = keys[first] == keys[i] ? first : i;
      if (firsts[i] == i) list[atomicAdd(&listed, 1)] = i;
    });
    for_each(listed, [&](u32 entry) {
      const u64 key = keys[list[entry]];
      const Hash* const below = of_level(level + 1);
      of_level(level)[list[entry]] = level == 0
                                         ? sha256::of_leaf(key)
                                         : sha256::of_pair(below[key >> 32], below[key & kMaxU32]);
    });
  }
  for_each(tile >> height, [&](u32 i) {
    tops[u64{blockIdx.x} * (tile >> height) + i] = of_level(height)[firsts[i]];
  });
}

void hash_bundles(Gpu& gpu, const Levels& levels) {
  const auto tile = static_cast<u32>(lesser<u64>(levels.leaves.size(), kTileLeaves));
  const auto room_for = [&](u32 height) {
    const u64 count = levels.leaves.size() >> height;
    return height == levels.bundle_height() ? levels.heap.slice(count - 1, count)
                                            : gpu.allocate<Hash>(count);
  };
  u32 height = lesser(levels.bundle_height(), kTileHeight);
  Buffer<Hash> nodes = room_for(height);
  hash_tiles<<<levels.leaves.size() / tile, kTileThreads, 0, gpu.stream()>>>(
      levels.leaves.data(), tile, height, nodes.data());
  gpu.launched();
  while (height < levels.bundle_height()) {
    const Buffer<Hash> below = std::exchange(nodes, room_for(++height));
    gpu.for_each(
        nodes.size(),
        [=] __device__(u64 i) { nodes[i] = sha256::of_pair(below[2 * i], below[2 * i + 1]); }, 1);
  }
}

// A block takes some of a level's `count` nodes and goes on upwards, since a launch takes as long
// as a hash.
__global__ void __launch_bounds__(kTileThreads)
    hash_upwards(const Levels levels, u64 count, u32 heights) {
  for (u32 up = 0; up < heights; ++up) {
    const u32 nodes = blockDim.x >> up;
    const u64 parent = (count >> up) + u64{blockIdx.x} * nodes + threadIdx.x;
    if (threadIdx.x < nodes) {
      levels.node(parent) = sha256::of_pair(levels.node(2 * parent), levels.node(2 * parent + 1));
    }
    __syncthreads();
  }
}

void hash_parents(Gpu& gpu, const Levels& levels) {
  for (u64 count = levels.bundles() / 2; count > 0;) {
    const auto threads = static_cast<u32>(lesser<u64>(count, kTileThreads));
    const bool fills_gpu = count > u64{gpu.blocks_for(kMaxU32, 1)} * kWarpThreads / 2;
    const u32 heights = fills_gpu ? 1 : std::bit_width(threads);
    hash_upwards<<<count / threads, threads, 0, gpu.stream()>>>(levels, count, heights);
    gpu.launched();
    count >>= heights;
  }
}

#else

void hash_bundles(Cpu& cpu, const Levels& levels) {
  const u32 height = levels.bundle_height();
  cpu.for_ranges(levels.bundles(), 64, [&](u64 begin, u64 end) {
    hash_subtrees(&levels.leaves[begin << height], height, end - begin,
                  &levels.node(levels.bundles() + begin));
  });
}

void hash_parents(Cpu& cpu, const Levels& levels) {
  const sha256::Hasher& hasher = sha256::fastest_hasher();
  for (u64 count = levels.bundles() / 2; count > 0; count /= 2) {
    cpu.for_ranges(count, 512, [&](u64 begin, u64 end) {
      hasher.of_pairs(&levels.node(2 * (count + begin)), end - begin, &levels.node(count + begin));
    });
  }
}

#endif

}  // namespace

template <class Exec>
Levels hash_levels(Exec& exec, const Buffer<u64>& leaves) {
  Levels levels{static_cast<u32>(bits_below(leaves.size())), leaves};
  levels.heap = exec.template allocate<Hash>(2 * levels.bundles() - 1);
  hash_bundles(exec, levels);
  hash_parents(exec, levels);
  return levels;
}

template <class Exec>
Buffer<Hash> heap_siblings(Exec& exec, const Levels& levels, u64 bundle) {
  return tabulate<Hash>(exec, levels.height - levels.bundle_height(),
                        [=] LINKRANK_KERNEL(u64 step) {
                          return levels.node(((levels.bundles() + bundle) >> step) ^ 1);
                        });
}

LINKRANK_INSTANTIATE(hash_levels);
LINKRANK_INSTANTIATE(heap_siblings);

}  // namespace linkrank
