#include "tests/support/ranking.h"
#include "tests/support/vectors.h"

namespace linkrank::test {
namespace {

std::vector<u64> recorded_leaves(u64 first, u64 end) {
  std::vector<u64> leaves;
  for (u64 i = first; i < end; ++i) leaves.push_back(i * i * 1000003 + 7);
  return leaves;
}

std::vector<u8> exported(const linkrank_tree* tree) {
  std::vector<u8> bytes(info_of(tree).subtrees * LINKRANK_SUBTREE_BYTES);
  call(linkrank_tree_export, tree, view(bytes));
  return bytes;
}

TreeHandle imported(const linkrank_context* context, const std::vector<u8>& bytes) {
  return create(linkrank_tree_import, context, view(bytes), nullptr);
}

TreeHandle appended(const linkrank_tree* tree, const std::vector<u64>& leaves) {
  return create(linkrank_tree_append, tree, view(leaves), nullptr);
}

TreeHandle with_zeros(const linkrank_tree* tree, u64 count) {
  return create(linkrank_tree_append_zeros, tree, count);
}

struct Claim {
  u64 index, value, left;
  std::vector<u8> hashes;

  Claim(const linkrank_tree* tree, u64 leaf) : index(leaf) {
    auto proof = sized<linkrank_proof>();
    call(linkrank_tree_prove, tree, index, &proof);
    value = proof.value;
    left = proof.left;
    for (u32 i = 0; i < proof.count; ++i)
      hashes.insert(hashes.end(), proof.hashes[i], proof.hashes[i] + LINKRANK_HASH_BYTES);
  }

  bool holds_in(const linkrank_tree* tree) const {
    const linkrank_tree_info info = info_of(tree);
    u32 valid = 2;
    call(linkrank_proof_verify, info.root, info.leaves, index, value, view(hashes), nullptr,
         &valid);
    return valid == 1;
  }
};

TEST_ON_DEVICES("go-cyber's roots, subtree roots and proofs") {
  const ContextHandle context = make_context(device);
  for (const TreeVector& row : tree_vectors()) {
    CAPTURE(row.leaves);
    const TreeHandle tree = make_tree(context, recorded_leaves(0, row.leaves));
    CHECK(root_of(tree) == row.root);
    CHECK(hex(exported(tree)) == row.subtree_roots);
    CHECK(root_of(imported(context, exported(tree))) == row.root);
    for (const ProofVector& proof : row.proofs) {
      const Claim claim(tree, proof.index);
      CHECK(hex(claim.hashes) == proof.hashes);
      CHECK(claim.left == proof.left);
      CHECK(claim.holds_in(tree));
    }
  }
}

TEST_ON_DEVICES("a tree grown in any steps is the tree made at once, and proves every leaf") {
  const ContextHandle context = make_context(device, 3);
  Random random(60);
  for (const u64 largest_step : {3, 40, 9000}) {
    std::vector<u64> leaves;
    TreeHandle tree = make_tree(context, leaves);
    TreeHandle restored = imported(context, {});
    for (int step = 0; step < 10; ++step) {
      const u64 count = random() % largest_step;
      const bool zeros = random() % 2 == 0;
      const auto added =
          zeros ? std::vector<u64>(count) : recorded_leaves(leaves.size(), leaves.size() + count);
      const std::string before = root_of(tree);
      TreeHandle grown = zeros ? with_zeros(tree, count) : appended(tree, added);
      CHECK(root_of(tree) == before);
      tree = std::move(grown);
      restored = appended(imported(context, exported(restored)), added);
      leaves.insert(leaves.end(), added.begin(), added.end());
      CHECK(root_of(tree) == root_of(make_tree(context, leaves)));
      CHECK(root_of(tree) == root_of(restored));
    }
    for (u64 index = 0; index < leaves.size(); index += 1 + leaves.size() / 300) {
      const Claim claim(tree, index);
      CHECK((claim.value == leaves[index] && claim.holds_in(tree)));
    }
  }
}

TEST_CASE("a proof passes only for its own leaf, value and hashes") {
  const TreeHandle tree = make_tree(make_context(LINKRANK_CPU), recorded_leaves(0, 23));
  for (u64 index = 0; index < 23; ++index) {
    const Claim honest(tree, index);
    const auto holds_after = [&](const auto& change) {
      Claim claim = honest;
      change(claim);
      return claim.holds_in(tree);
    };
    for (u64 other = 0; other < 25; ++other) {
      CHECK(holds_after([&](Claim& claim) { claim.index = other; }) == (other == index));
    }
    CHECK(!holds_after([](Claim& claim) { ++claim.value; }));
    CHECK(!holds_after([](Claim& claim) { claim.hashes.back() ^= 1; }));
    CHECK(!holds_after(
        [](Claim& claim) { claim.hashes.resize(claim.hashes.size() + LINKRANK_HASH_BYTES); }));
  }
}

TEST_CASE("zero leaves fill the largest tree at once") {
  const TreeHandle tree =
      with_zeros(make_tree(make_context(LINKRANK_CPU), {5}), LINKRANK_MAX_LEAVES - 1);
  for (const u64 index : {u64{0}, u64{1} << 61, LINKRANK_MAX_LEAVES - 1})
    CHECK(Claim(tree, index).holds_in(tree));
  check_fails(LINKRANK_OVERFLOW, "cannot take 1 more", linkrank_tree_append_zeros, tree, 1,
              TreeHandle().out());
}

TEST_CASE("bad subtree roots, indexes and schemes are refused") {
  const ContextHandle context = make_context(LINKRANK_CPU);
  const TreeHandle tree = make_tree(context, {1, 2, 3});
  const auto invalid = LINKRANK_INVALID_ARGUMENT;
  auto proof = sized<linkrank_proof>();
  check_fails(invalid, "index is 3", linkrank_tree_prove, tree, 3, &proof);
  check_fails(invalid, "gives no proofs", linkrank_tree_prove, imported(context, exported(tree)), 0,
              &proof);
  const linkrank_tree_options options{sizeof options, 1};
  check_fails(invalid, "scheme is 1", linkrank_tree_create, context, kNoArray, &options, nullptr,
              TreeHandle().out());

  std::vector<u8> bytes = exported(tree);
  for (const u8 height : {0, 63}) {
    bytes[LINKRANK_SUBTREE_BYTES + LINKRANK_HASH_BYTES] = height;
    check_fails(invalid, "heights must rise", linkrank_tree_import, context, view(bytes), nullptr,
                TreeHandle().out());
  }
  bytes.pop_back();
  check_fails(invalid, "79 bytes", linkrank_tree_import, context, view(bytes), nullptr,
              TreeHandle().out());
}

}  // namespace
}  // namespace linkrank::test
