// A tree may hold 2^62 zeros, so only the blocks of leaves that hold something else are stored.
#include <algorithm>

#include "impl/exec/algorithms.h"
#include "impl/snapshot/contents.h"

namespace linkrank::snapshot {
namespace {

constexpr u64 kBlockLeaves = 1024;
constexpr u64 kWindowLeaves = kWindowBytes / sizeof(u64);

bool any_set(const Buffer<u64>& leaves) {
  return std::any_of(leaves.begin(), leaves.end(), [](u64 leaf) { return leaf != 0; });
}

std::vector<u64> blocks_in_use(Cpu& cpu, const Tree& tree) {
  std::vector<u64> blocks;
  // A stretch is a whole subtree, so it lies within a block or starts with one.
  tree.visit_leaves(0, tree.leaves(), [&](u64 start, const Buffer<u64>& leaves) {
    for (u64 first = 0; first < leaves.size(); first += kWindowLeaves) {
      const Buffer<u64> window =
          to_host(cpu, leaves.slice(first, lesser(kWindowLeaves, leaves.size() - first)));
      for (u64 at = 0; at < window.size(); at += kBlockLeaves) {
        const u64 block = (start + first + at) / kBlockLeaves;
        if (!blocks.empty() && blocks.back() == block) continue;
        if (any_set(window.slice(at, lesser(kBlockLeaves, window.size())))) blocks.push_back(block);
      }
    }
  });
  return blocks;
}

// Only the tree's last block may be short.
u64 leaves_in(std::span<const u64> blocks, u64 leaves) {
  if (blocks.empty()) return 0;
  return (blocks.size() - 1) * kBlockLeaves +
         lesser(kBlockLeaves, leaves - blocks.back() * kBlockLeaves);
}

// Calls take(first leaf, its part of `stored`) for each run of neighbouring blocks.
void for_each_run(std::span<const u64> blocks, const Buffer<u64>& stored, Tree::Visitor take) {
  for (u64 first = 0, end = 1; first * kBlockLeaves < stored.size(); first = end++) {
    while (end * kBlockLeaves < stored.size() && blocks[end] == blocks[end - 1] + 1) ++end;
    const u64 start = first * kBlockLeaves;
    take(blocks[first] * kBlockLeaves,
         stored.slice(start, lesser(end * kBlockLeaves, stored.size()) - start));
  }
}

template <class T>
Buffer<T> view_of(std::vector<T>& values) {
  return Buffer<T>::borrowed(values.data(), values.size(), false);
}

}  // namespace

void save(Writer& writer, const Tree& tree) {
  Cpu& cpu = writer.cpu();
  std::vector<u64> blocks = tree.gives_proofs() ? blocks_in_use(cpu, tree) : std::vector<u64>{};
  std::vector<u8> roots = tree.subtree_roots();
  writer.header(Content::kTree, {0, tree.leaves(), u64{tree.gives_proofs()}, blocks.size()});
  writer.array(view_of(roots));
  writer.array(view_of(blocks));
  writer.array<u64>(leaves_in(blocks, tree.leaves()), [&](u64 first, const Buffer<u64>& window) {
    std::fill(window.begin(), window.end(), 0);
    const auto fill_run = [&](u64 start, const Buffer<u64>& run) {
      tree.visit_leaves(start, start + run.size(), [&](u64 at, const Buffer<u64>& leaves) {
        copy(cpu, leaves, run.slice(at - start, leaves.size()));
      });
    };
    for_each_run(std::span(blocks).subspan(first / kBlockLeaves), window, fill_run);
  });
}

Tree load_tree(Reader& reader, Progress* progress) {
  const Fields fields = reader.header(Content::kTree, 4);
  const u64 scheme = fields[0], leaves = fields[1], proofs = fields[2], count = fields[3];
  require_sound(scheme == 0, "its scheme is ", scheme);
  require_sound(leaves <= Tree::kMaxLeaves, "it claims ", leaves, " leaves");
  require_sound(proofs <= 1, "its flag for proofs is ", proofs);
  const u64 all_blocks = divide_up(leaves, kBlockLeaves);
  require_sound(count <= proofs * all_blocks, "it claims ", count, " blocks of leaves");

  Cpu& cpu = reader.cpu();
  const Buffer<u8> roots =
      reader.array<u8>("bytes of subtree roots", std::popcount(leaves) * Tree::kSubtreeBytes);
  const Buffer<u64> blocks = reader.array<u64>("block numbers", count);
  const u64 stray = find_first(
      cpu, count, [&](u64 i) { return blocks[i] >= (i + 1 < count ? blocks[i + 1] : all_blocks); });
  require_sound(stray == kNotFound, "block ", stray, " is out of order, or beyond the leaves");
  const Buffer<u64> stored = reader.array<u64>("leaves", leaves_in(blocks, leaves));
  reader.finish();
  const u64 idle = find_first(cpu, count, [&](u64 i) {
    const u64 first = i * kBlockLeaves;
    return !any_set(stored.slice(first, lesser(kBlockLeaves, stored.size() - first)));
  });
  require_sound(idle == kNotFound, "block ", idle, " holds only zeros");

  Tree tree;
  if (proofs == 0) {
    tree = Tree::from_subtree_roots(cpu.context(), roots);
    require_sound(tree.leaves() == leaves, "its subtrees do not hold its ", leaves, " leaves");
    return tree;
  }
  dispatch(cpu.context(), progress, [&](auto& exec) {
    tree = {};
    for_each_run(blocks, local(exec, stored), [&](u64 start, const Buffer<u64>& run) {
      tree.append_zeros(cpu.context(), start - tree.leaves());
      tree.append(exec, run);
    });
  });
  tree.append_zeros(cpu.context(), leaves - tree.leaves());
  require_sound(std::ranges::equal(tree.subtree_roots(), roots),
                "its leaves do not give its subtree roots");
  return tree;
}

}  // namespace linkrank::snapshot
