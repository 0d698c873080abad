#pragma once

#include <memory>
#include <span>
#include <vector>

#include "impl/commit/levels.h"
#include "impl/commit/proof.h"
#include "impl/exec/dispatch.h"

namespace linkrank {

// A Merkle tree. Copies share their subtrees, so a copy can grow cheaply and leave the original.
class Tree {
 public:
  static constexpr u64 kMaxLeaves = kMaxU64 / 2;
  static constexpr u64 kSubtreeBytes = sizeof(Hash) + sizeof(u64);

  static Tree from_subtree_roots(const Context& context, std::span<const u8> bytes);
  std::vector<u8> subtree_roots() const;

  // The tree keeps the leaves.
  template <class Exec>
  void append(Exec& exec, const Buffer<u64>& leaves);
  void append_zeros(const Context& context, u64 count);

  // Appends a perfect subtree that can come next. The tree then gives no proofs.
  void append_root(const Context& context, const Hash& root, u32 height) {
    imported_ = true;
    push(context, {root, height});
  }

  u64 leaves() const { return leaves_; }
  u64 subtrees() const { return subtrees_.size(); }
  Hash root() const { return subtrees_.empty() ? sha256::of_nothing() : fold(0); }
  bool gives_proofs() const { return !imported_; }
  Proof prove(const Context& context, u64 index) const;

  // Calls visit(first, leaves) for the stretches of leaves in [first, end) that the tree keeps, in
  // order. If it gives proofs, all others are zero.
  using Visitor = FunctionRef<void(u64, const Buffer<u64>&)>;
  void visit_leaves(u64 first, u64 end, Visitor visit) const;

 private:
  // A perfect subtree: two halves, or levels hashed together, or else zeros or an imported root.
  struct Node {
    Hash hash;
    u32 height;
    std::shared_ptr<const Node> left, right;
    Levels levels;

    bool bare() const { return !left && levels.leaves.empty(); }
  };

  void require_room(u64 count) const;
  void push(const Context& context, Node node);
  Hash fold(u64 first) const;

  static void visit_within(const Node& node, u64 start, u64 first, u64 end, Visitor visit);

  // Adds the hashes from a leaf up to the node.
  static void prove_within(const Context& context, const Node& node, u64 index, Proof& proof);

  std::vector<std::shared_ptr<const Node>> subtrees_;  // tallest first
  u64 leaves_ = 0;
  bool imported_ = false;
};

}  // namespace linkrank
