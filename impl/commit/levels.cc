#include "impl/commit/levels.h"

#include "impl/commit/sha256_cpu.h"
#include "impl/commit/subtrees_cpu.h"
#include "impl/exec/algorithms.h"

namespace linkrank {
namespace {

#ifdef __CUDACC__

constexpr u32 kHashThreads = 128;
constexpr u32 kFree = kMaxU32;

// Copies are loaded four words at a time.
__device__ Hash parent_of(const Hash left, const Hash right) {
  return sha256::of_pair(left, right);
}

// The nodes just above some leaves, and a table of them whose size is a power of two.
struct Twigs {
  const u64* leaves;
  Buffer<u32> table;

  __device__ u32& slot_of(u64 twig) const {
    constexpr u64 kMix = 0x9E3779B97F4A7C15;
    const u64 left = leaves[2 * twig] * kMix;
    return table[((left ^ left >> 32) + leaves[2 * twig + 1]) * kMix >> 32 & (table.size() - 1)];
  }

  __device__ bool equal(u64 a, u64 b) const {
    return leaves[2 * a] == leaves[2 * b] && leaves[2 * a + 1] == leaves[2 * b + 1];
  }

  __device__ Hash hash(u64 twig) const {
    return sha256::of_pair(sha256::of_leaf(leaves[2 * twig]),
                           sha256::of_leaf(leaves[2 * twig + 1]));
  }
};

// Twigs race for the slots of the table, and those equal to a winner take it as their original. The
// rest are their own, and are listed.
__global__ void __launch_bounds__(Gpu::kBlockThreads)
    find_originals(const Twigs twigs, u32* originals, u32* list, u32* list_size) {
  __shared__ u32 listed, start;
  if (threadIdx.x == 0) listed = 0;
  __syncthreads();
  const auto twig = static_cast<u32>(grid_thread());
  u32& slot = twigs.slot_of(twig);
  u32 original = slot;
  if (original == kFree) original = atomic_compare_swap(&slot, kFree, twig);
  if (original == kFree || !twigs.equal(original, twig)) original = twig;
  originals[twig] = original;
  const u32 place = original == twig ? atomicAdd(&listed, 1) : 0;
  __syncthreads();
  if (threadIdx.x == 0) start = atomicAdd(list_size, listed);
  __syncthreads();
  if (original == twig) list[start + place] = twig;
}

// The root of every four leaves. Most vertices of a sparse graph share a few ranks, so equal twigs
// are hashed once. Higher up, too few nodes are equal.
Buffer<Hash> hash_quartets(Gpu& gpu, const Buffer<u64>& leaves) {
  const u64 count = leaves.size() / 2;
  const Buffer<u32> words =
      tabulate<u32>(gpu, count + 1, [=] __device__(u64 i) { return i < count ? kFree : 0; });
  const Twigs twigs{leaves.data(), words.slice(0, count)};
  u32* const list_size = words.data() + count;
  gpu.for_each(count / gpu_tuning::kTwigsPerEarlyTwig, [=] __device__(u64 early) {
    const auto twig = static_cast<u32>(early * gpu_tuning::kTwigsPerEarlyTwig);
    twigs.slot_of(twig) = twig;
  });
  const Buffer<u32> originals = gpu.allocate<u32>(count), list = gpu.allocate<u32>(count);
  const auto threads = static_cast<u32>(lesser<u64>(count, Gpu::kBlockThreads));
  gpu.launch<find_originals>(count / threads, threads, twigs, originals.data(), list.data(),
                             list_size);

  const Buffer<Hash> hashes = gpu.allocate<Hash>(count), roots = gpu.allocate<Hash>(count / 2);
  gpu.for_each(
      count,
      [=] __device__(u64 entry) {
        if (entry < *list_size) hashes[list[entry]] = twigs.hash(list[entry]);
      },
      1);
  gpu.for_each(
      roots.size(),
      [=] __device__(u64 i) {
        roots[i] = parent_of(hashes[originals[2 * i]], hashes[originals[2 * i + 1]]);
      },
      1);
  return roots;
}

void hash_pairs(Gpu& gpu, const Buffer<Hash>& below, const Buffer<Hash>& parents) {
  gpu.for_each(
      parents.size(),
      [=] __device__(u64 i) { parents[i] = parent_of(below[2 * i], below[2 * i + 1]); }, 1);
}

void hash_bundles(Gpu& gpu, const Levels& levels) {
  constexpr u64 kBundle = u64{1} << kLowestKeptHeight;
  static_assert(kBundle == 16);
  const u64 at_once = lesser(levels.leaves.size(), gpu_tuning::kLeavesAtOnce);
  for (u64 first = 0; first < levels.leaves.size(); first += at_once) {
    const Buffer<Hash> quartets = hash_quartets(gpu, levels.leaves.slice(first, at_once));
    const Buffer<Hash> octets = gpu.allocate<Hash>(quartets.size() / 2);
    hash_pairs(gpu, quartets, octets);
    hash_pairs(gpu, octets,
               levels.heap.slice(levels.bundles() - 1 + first / kBundle, at_once / kBundle));
  }
}

// A block takes some of a level's `count` nodes and goes on upwards, since a launch takes as long
// as a hash.
__global__ void __launch_bounds__(kHashThreads)
    hash_upwards(const Levels levels, u64 count, u32 heights) {
  for (u32 up = 0; up < heights; ++up) {
    const u32 nodes = blockDim.x >> up;
    const u64 parent = (count >> up) + u64{blockIdx.x} * nodes + threadIdx.x;
    if (threadIdx.x < nodes) {
      levels.node(parent) = parent_of(levels.node(2 * parent), levels.node(2 * parent + 1));
    }
    __syncthreads();
  }
}

void hash_parents(Gpu& gpu, const Levels& levels) {
  for (u64 count = levels.bundles() / 2; count > 0;) {
    const auto threads = static_cast<u32>(lesser<u64>(count, kHashThreads));
    const bool fills_gpu = count > u64{gpu.blocks_for(kMaxU32, 1)} * kWarpThreads / 2;
    const u32 heights = fills_gpu ? 1 : std::bit_width(threads);
    gpu.launch<hash_upwards>(count / threads, threads, levels, count, heights);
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
