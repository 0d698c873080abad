// Most vertices of a sparse graph share a few ranks, so equal nodes within a tile of leaves are
// hashed once: each level's distinct nodes get numbers, and a parent is known by its children's.
#include "impl/commit/subtrees_cpu.h"

#include <algorithm>

#include "impl/commit/sha256_cpu.h"

namespace linkrank {
namespace {

// A tile's arrays take about 90 kB of the stack.
constexpr u64 kTileLeaves = 1024;
constexpr int kSlotBits = 11;

// Where leaves do not repeat, only one tile in this many is numbered to see whether they start to.
constexpr u64 kTilesBetweenTries = 16;

using Index = std::uint16_t;

// The nodes of one level of a tile.
struct Level {
  u64 nodes = 0;
  u64 distinct = 0;
  Index numbers[kTileLeaves];
  u64 keys[kTileLeaves];  // by number

  // A key whose slot another has taken is numbered each time it comes, which costs only a hash.
  // Whether a key is new cannot be predicted, so nothing branches on it.
  void number(const u64* node_keys, u64 count) {
    const auto slot_of = [&](u64 node) {
      return node_keys[node] * 0x9e3779b97f4a7c15 >> (64 - kSlotBits);
    };
    Index first_in_slot[1 << kSlotBits], originals[kTileLeaves];
    for (u64 node = count; node-- > 0;) first_in_slot[slot_of(node)] = static_cast<Index>(node);
    for (u64 node = 0; node < count; ++node) {
      const u64 first = first_in_slot[slot_of(node)];
      originals[node] =
          static_cast<Index>(node - (node - first) * (node_keys[first] == node_keys[node]));
    }
    u64 next = 0;
    for (u64 node = 0; node < count; ++node) {
      keys[next] = node_keys[node];
      numbers[node] = static_cast<Index>(next);
      next += originals[node] == node;
    }
    for (u64 node = 0; node < count; ++node) numbers[node] = numbers[originals[node]];
    nodes = count;
    distinct = next;
  }

  // Numbering a leaf costs a third of its hash; and parents repeat more rarely than their children.
  bool worth_numbering() const { return 3 * distinct < 2 * nodes; }
};

// Hashes `count` nodes in place, up to the level that has `root_count`.
void hash_upwards(const sha256::Hasher& hasher, Hash* nodes, u64 count, u64 root_count,
                  Hash* roots) {
  for (; count > root_count; count /= 2) hasher.of_pairs(nodes, count / 2, nodes);
  std::copy_n(nodes, root_count, roots);
}

void hash_every_node(const sha256::Hasher& hasher, const u64* leaves, u32 height, u64 count,
                     Hash* roots) {
  Hash nodes[kTileLeaves];
  hasher.of_leaves(leaves, count << height, nodes);
  hash_upwards(hasher, nodes, count << height, count, roots);
}

// Returns whether that was worth it.
bool hash_distinct_nodes(const sha256::Hasher& hasher, const u64* leaves, u32 height, u64 count,
                         Hash* roots) {
  Level level;
  Hash by_number[kTileLeaves], nodes[kTileLeaves];
  level.number(leaves, count << height);
  hasher.of_leaves(level.keys, level.distinct, by_number);
  const bool worth_it = level.worth_numbering();
  while (level.nodes > count && level.worth_numbering()) {
    u64 pairs[kTileLeaves / 2];
    for (u64 parent = 0; parent < level.nodes / 2; ++parent)
      pairs[parent] = u64{level.numbers[2 * parent]} << 32 | level.numbers[2 * parent + 1];
    level.number(pairs, level.nodes / 2);
    for (u64 number = 0; number < level.distinct; ++number) {
      nodes[2 * number] = by_number[level.keys[number] >> 32];
      nodes[2 * number + 1] = by_number[level.keys[number] & kMaxU32];
    }
    hasher.of_pairs(nodes, level.distinct, by_number);
  }
  for (u64 node = 0; node < level.nodes; ++node) nodes[node] = by_number[level.numbers[node]];
  hash_upwards(hasher, nodes, level.nodes, count, roots);
  return worth_it;
}

}  // namespace

void hash_subtrees(const u64* leaves, u32 height, u64 count, Hash* roots) {
  const sha256::Hasher& hasher = sha256::fastest_hasher();
  const u64 in_tile = kTileLeaves >> height;
  bool leaves_repeat = false;
  for (u64 tile = 0, first = 0; first < count; ++tile, first += in_tile) {
    const u64 here = lesser(in_tile, count - first);
    if (leaves_repeat || tile % kTilesBetweenTries == 0) {
      leaves_repeat =
          hash_distinct_nodes(hasher, leaves + (first << height), height, here, roots + first);
    } else {
      hash_every_node(hasher, leaves + (first << height), height, here, roots + first);
    }
  }
}

}  // namespace linkrank
