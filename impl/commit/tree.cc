#include "impl/commit/tree.h"

#include "impl/commit/subtrees_cpu.h"
#include "impl/exec/later.h"

namespace linkrank {
namespace {

// Below this many leaves, a GPU's launches take longer than the host's hashing.
constexpr u64 kFewLeaves = 1024;

// Takes nodes from a pool, so that they count against its limit.
template <class T>
struct Counted {
  using value_type = T;  // NOLINT(readability-identifier-naming): the standard's name

  explicit Counted(std::shared_ptr<Memory> pool) : memory(std::move(pool)) {}
  template <class Other>
  explicit Counted(const Counted<Other>& other) : memory(other.memory) {}

  T* allocate(size_t count) {
    return static_cast<T*>(memory->allocate(count * sizeof(T), nullptr));
  }
  void deallocate(T* data, size_t count) { memory->release(data, count * sizeof(T), nullptr); }

  std::shared_ptr<Memory> memory;
};

// The height of the tallest subtree that can follow `leaves`, out of `count` more.
u32 next_height(u64 leaves, u64 count) { return std::countr_zero(leaves | std::bit_floor(count)); }

// The root of 2^height zero leaves.
const Hash& zeros_root(u32 height) {
  static const auto roots = [] {
    std::array<Hash, 64> all{sha256::of_leaf(0)};
    for (u64 i = 1; i < all.size(); ++i) all[i] = sha256::of_pair(all[i - 1], all[i - 1]);
    return all;
  }();
  return roots[height];
}

template <class Exec>
void prove_in_levels(Exec& exec, const Levels& levels, u64 index, Proof& proof) {
  const u32 height = levels.bundle_height();
  const u64 bundle = index >> height;
  const Buffer<u64> leaves = to_host(exec, levels.leaves.slice(bundle << height, u64{1} << height));
  const u64 own = index - (bundle << height);
  proof.value = leaves[own];
  proof.hashes.resize(height);
  for (u32 level = 0; level < height; ++level) {
    hash_subtrees(&leaves[((own >> level) ^ 1) << level], level, 1, &proof.hashes[level]);
  }
  const Levels here{levels.height, levels.leaves, local(exec, levels.heap)};
  for (const Hash& hash : to_host(exec, heap_siblings(exec, here, bundle)))
    proof.hashes.push_back(hash);
}

}  // namespace

Tree Tree::from_subtree_roots(const Context& context, std::span<const u8> bytes) {
  require(bytes.size() % kSubtreeBytes == 0, "the subtree roots are ", bytes.size(),
          " bytes, which is not a multiple of ", kSubtreeBytes);
  Tree tree;
  tree.imported_ = true;
  u64 taller = std::bit_width(kMaxLeaves);
  for (u64 index = bytes.size() / kSubtreeBytes; index-- > 0;) {
    const u8* const record = &bytes[index * kSubtreeBytes];
    u64 height = 0;
    std::memcpy(&height, record + sizeof(Hash), sizeof height);
    require(height < taller, "subtree ", index, " has height ", height,
            ", but heights must rise, and stay below 63");
    tree.push(context, {read_hash(record), static_cast<u32>(height)});
    taller = height;
  }
  return tree;
}

std::vector<u8> Tree::subtree_roots() const {
  static_assert(std::endian::native == std::endian::little);
  std::vector<u8> bytes(subtrees() * kSubtreeBytes);
  for (u64 index = 0; index < subtrees(); ++index) {
    const Node& node = *subtrees_[subtrees() - 1 - index];
    const u64 height = node.height;
    write_hash(node.hash, &bytes[index * kSubtreeBytes]);
    std::memcpy(&bytes[index * kSubtreeBytes + sizeof(Hash)], &height, sizeof height);
  }
  return bytes;
}

void Tree::require_room(u64 count) const {
  if (count > kMaxLeaves - leaves_) {
    fail(Status::kOverflow, "a tree of ", leaves_, " leaves cannot take ", count,
         " more; the limit is ", kMaxLeaves);
  }
}

void Tree::push(const Context& context, Node node) {
  const u64 added = u64{1} << node.height;
  const auto stored = [&](Node made) {
    return std::allocate_shared<Node>(Counted<Node>(context.host), std::move(made));
  };
  for (; !subtrees_.empty() && subtrees_.back()->height == node.height; subtrees_.pop_back()) {
    const auto& left = subtrees_.back();
    Node parent{sha256::of_pair(left->hash, node.hash), node.height + 1};
    // No proof goes through an imported tree, and one through zeros needs nothing stored.
    if (!imported_ && !(left->bare() && node.bare())) {
      parent.left = left;
      parent.right = stored(std::move(node));
    }
    node = std::move(parent);
  }
  subtrees_.push_back(stored(std::move(node)));
  leaves_ += added;
}

template <class Exec>
void Tree::append(Exec& exec, const Buffer<u64>& leaves) {
  exec.host().enter(Phase::kHash);
  require_room(leaves.size());
  // The host hashes the short subtrees at the end while a GPU is at the tall ones.
  const u64 tail_start = leaves.size() - lesser(leaves.size(), kFewLeaves);
  const Later tail(exec, leaves.slice(tail_start, leaves.size() - tail_start));
  std::vector<Levels> subtrees;
  for (u64 first = 0, size = 0; first < leaves.size(); first += size) {
    size = u64{1} << next_height(leaves_ + first, leaves.size() - first);
    const Buffer<u64> part = first < tail_start ? leaves.slice(first, size)
                                                : tail.get(exec).slice(first - tail_start, size);
    subtrees.push_back(size < kFewLeaves || !part.on_device()
                           ? hash_levels(exec.host(), to_host(exec, part))
                           : hash_levels(exec, part));
  }
  for (const Levels& levels : subtrees) {
    push(exec.host().context(),
         {.hash = read(exec, levels.heap, 0), .height = levels.height, .levels = levels});
  }
}

template void Tree::append(Cpu&, const Buffer<u64>&);
#ifdef LINKRANK_WITH_CUDA
template void Tree::append(Gpu&, const Buffer<u64>&);
#endif

void Tree::append_zeros(const Context& context, u64 count) {
  require_room(count);
  while (count > 0) {
    const u32 height = next_height(leaves_, count);
    push(context, {zeros_root(height), height});
    count -= u64{1} << height;
  }
}

Hash Tree::fold(u64 first) const {
  Hash hash = subtrees_.back()->hash;
  for (u64 index = subtrees() - 1; index-- > first;)
    hash = sha256::of_pair(hash, subtrees_[index]->hash);
  return hash;
}

void Tree::visit_within(const Node& node, u64 start, u64 first, u64 end, Visitor visit) {
  const u64 from = greater(first, start);
  const u64 to = lesser(end, start + (u64{1} << node.height));
  if (from >= to) return;
  if (node.left) {
    visit_within(*node.left, start, first, end, visit);
    visit_within(*node.right, start + (u64{1} << node.left->height), first, end, visit);
  } else if (!node.levels.leaves.empty()) {
    visit(from, node.levels.leaves.slice(from - start, to - from));
  }
}

void Tree::visit_leaves(u64 first, u64 end, Visitor visit) const {
  u64 start = 0;
  for (const auto& subtree : subtrees_) {
    visit_within(*subtree, start, first, end, visit);
    start += u64{1} << subtree->height;
  }
}

void Tree::prove_within(const Context& context, const Node& node, u64 index, Proof& proof) {
  if (node.left) {
    const u64 half = u64{1} << node.left->height;
    prove_within(context, index < half ? *node.left : *node.right, index % half, proof);
    proof.hashes.push_back(index < half ? node.right->hash : node.left->hash);
  } else if (node.bare()) {
    for (u32 height = 0; height < node.height; ++height) proof.hashes.push_back(zeros_root(height));
  } else {
    dispatch(context, nullptr,
             [&](auto& exec) { prove_in_levels(exec, node.levels, index, proof); },
             {node.levels.heap.on_device() ? Device::kGpu : Device::kCpu});
  }
}

Proof Tree::prove(const Context& context, u64 index) const {
  require(!imported_, "an imported tree gives no proofs, nor does that of a group");
  require(index < leaves_, "index is ", index, ", outside the tree's ", leaves_, " leaves");
  const u32 height = ProofShape(leaves_, index).height;
  const u64 own = std::popcount(leaves_ >> height) - 1;
  Proof proof;
  prove_within(context, *subtrees_[own], index % (u64{1} << height), proof);
  if (own + 1 < subtrees()) proof.hashes.push_back(fold(own + 1));
  for (u64 taller = own; taller-- > 0;) proof.hashes.push_back(subtrees_[taller]->hash);
  return proof;
}

}  // namespace linkrank
