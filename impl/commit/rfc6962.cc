#include "impl/commit/rfc6962.h"

#include "impl/commit/sha256_prefixed.h"
#include "impl/exec/algorithms.h"

namespace linkrank::rfc6962 {
namespace {

LINKRANK_HOST_DEVICE Bytes32 leaf(Bytes id, u64 value) {
  return sha256::of_prefixed(0, sizeof value + id.length, [&](u64 i) {
    return i == 0 ? byte_swapped(value) : id.word(8 * (i - 1));
  });
}

LINKRANK_HOST_DEVICE Bytes32 chunk_leaf(Bytes chunk) {
  return sha256::of_prefixed(0, chunk.length, [&](u64 i) { return chunk.word(8 * i); });
}

LINKRANK_HOST_DEVICE Bytes32 parent(const Bytes32& left, const Bytes32& right) {
  return sha256::of_prefixed(1, 2 * sizeof(Bytes32),
                             [&](u64 i) { return (i < 4 ? left : right).words[i % 4]; });
}

template <class Exec, class Leaf>
Buffer<Bytes32> hash_tree(Exec& exec, u64 leaves, const Leaf& hash_leaf) {
  constexpr u64 kHashesForAThread = 256;
  if (leaves == 0) return filled(exec, 1, sha256::in_byte_order(sha256::of_nothing()));
  u64 total = 1;
  for (u64 width = leaves; width > 1; width = divide_up(width, 2)) total += width;
  const Buffer<Bytes32> nodes = exec.template allocate<Bytes32>(total);
  exec.for_each(leaves, [=] LINKRANK_KERNEL(u64 i) { nodes[i] = hash_leaf(i); }, kHashesForAThread);
  for (u64 first = 0, width = leaves; width > 1; first += width, width = divide_up(width, 2)) {
    const auto hash_parent = [=] LINKRANK_KERNEL(u64 i) {
      const Bytes32* const children = &nodes[first + 2 * i];
      nodes[first + width + i] = 2 * i + 1 < width ? parent(children[0], children[1]) : children[0];
    };
    exec.for_each(divide_up(width, 2), hash_parent, kHashesForAThread);
  }
  return nodes;
}

}  // namespace

template <class Exec>
Buffer<Bytes32> hash_nodes(Exec& exec, const IdColumn& ids, const Buffer<u64>& values) {
  const ColumnReader<Bytes> reader{ids};
  return hash_tree(exec, ids.count,
                   [=] LINKRANK_KERNEL(u64 i) { return leaf(reader[i], values[i]); });
}

template <class Exec>
Bytes32 root_of_bytes(Exec& exec, const Buffer<u8>& bytes) {
  const auto hash_chunk = [=] LINKRANK_KERNEL(u64 i) {
    const u64 first = i * kChunkBytes;
    return chunk_leaf({bytes.data() + first, lesser(bytes.size() - first, u64{kChunkBytes})});
  };
  return read_last(exec, hash_tree(exec, divide_up(bytes.size(), kChunkBytes), hash_chunk));
}

LINKRANK_INSTANTIATE(hash_nodes);
LINKRANK_INSTANTIATE(root_of_bytes);

#ifndef __CUDACC__

namespace {

// Calls step(place, is_left) for each sibling on the way from a leaf to the root.
template <class Step>
void for_each_sibling(u64 width, u64 index, const Step& step) {
  for (u64 first = 0; width > 1; first += width, width -= width / 2, index /= 2) {
    if ((index ^ 1) < width) step(first + (index ^ 1), index % 2 == 1);
  }
}

}  // namespace

Bytes32 root_of_roots(Cpu& cpu, std::span<const Bytes32> roots) {
  return read_last(cpu, hash_tree(cpu, roots.size(), [&](u64 i) { return roots[i]; }));
}

std::vector<u64> proof_places(u64 leaves, u64 index) {
  std::vector<u64> places;
  for_each_sibling(leaves, index, [&](u64 place, bool /*is_left*/) { places.push_back(place); });
  return places;
}

bool verify(const Bytes32& root, u64 leaves, u64 index, Bytes id, u64 value,
            std::span<const Bytes32> proof) {
  if (index >= leaves || proof.size() != proof_places(leaves, index).size()) return false;
  Bytes32 hash = leaf(id, value);
  auto sibling = proof.begin();
  for_each_sibling(leaves, index, [&](u64 /*place*/, bool is_left) {
    hash = is_left ? parent(*sibling, hash) : parent(hash, *sibling);
    ++sibling;
  });
  return hash == root;
}

#endif

}  // namespace linkrank::rfc6962
