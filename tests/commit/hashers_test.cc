#include "impl/commit/sha256_cpu.h"
#include "impl/commit/sha256_vectors.h"
#include "impl/exec/gpu/tuning.h"
#include "tests/commit/only_instructions.h"
#include "tests/support/ranking.h"
#include "tests/support/vectors.h"

namespace linkrank::test {
namespace {

using sha256::Hasher;

// Each count leaves another number of lanes unused, and nothing may be written past it.
void check_hasher(const Hasher& hasher) {
  Random random(61);
  for (u64 count = 0; count <= 35; ++count) {
    CAPTURE(count);
    std::vector<u64> values(2 * count);
    for (u64& value : values) value = random();
    std::vector<Hash> leaves(2 * count + 1), parents(count + 1);
    hasher.of_leaves(values.data(), 2 * count - count % 2, leaves.data());
    hasher.of_pairs(leaves.data(), count, parents.data());
    for (u64 i = 0; i < leaves.size(); ++i)
      CHECK((leaves[i] == (i < 2 * count - count % 2 ? sha256::of_leaf(values[i]) : Hash{})));
    for (u64 i = 0; i < count; ++i)
      CHECK((parents[i] == sha256::of_pair(leaves[2 * i], leaves[2 * i + 1])));
    CHECK((parents[count] == Hash{}));
  }
}

std::string plain_root(const std::vector<u64>& leaves) {
  std::vector<Hash> level(leaves.size());
  for (u64 i = 0; i < level.size(); ++i) level[i] = sha256::of_leaf(leaves[i]);
  for (u64 count = level.size() / 2; count > 0; count /= 2) {
    for (u64 i = 0; i < count; ++i) level[i] = sha256::of_pair(level[2 * i], level[2 * i + 1]);
  }
  std::vector<u8> bytes(sizeof(Hash));
  write_hash(level[0], bytes.data());
  return hex(bytes);
}

// From leaves that are all equal, through equal pairs and quartets, to none that are.
void check_trees(linkrank_device device = LINKRANK_CPU) {
  const ContextHandle context = make_context(device, 3);
  Random random(62);
  for (const u64 count : {1, 2, 16, 512, 1024, 1 << 17}) {
    for (const u64 different : {u64{1}, u64{2}, u64{5}, u64{700}, kMaxU64}) {
      CAPTURE(count);
      CAPTURE(different);
      std::vector<u64> leaves(count);
      for (u64& leaf : leaves) leaf = random() % different;
      CHECK(root_of(make_tree(context, leaves)) == plain_root(leaves));
    }
  }
}

void check_forced(u32 instructions, const Hasher& expected) {
  const OnlyInstructions only(instructions);
  REQUIRE(&sha256::fastest_hasher() == &expected);
  check_hasher(expected);
  check_trees();
}

TEST_ON_DEVICES("trees with the fastest instructions") { check_trees(device); }

TEST_ON_GPU("a tree with more leaves than are hashed at once") {
  Random random(63);
  std::vector<u64> leaves(2 * gpu_tuning::kLeavesAtOnce);
  for (u64& leaf : leaves) leaf = random() >> random() % 64;
  CHECK(root_of(make_tree(make_context(LINKRANK_GPU), leaves)) ==
        root_of(make_tree(make_context(LINKRANK_CPU), leaves)));
}

TEST_CASE("trees without optional instructions") { check_forced(0, sha256::kPlain); }

#ifdef __x86_64__

TEST_CASE("trees with AVX2" * doctest::skip(!may_use(kAvx2))) {
  check_forced(kAvx2, sha256::kWithAvx2);
}

TEST_CASE("trees with AVX-512" * doctest::skip(!may_use(kAvx512))) {
  check_forced(kAvx512, sha256::kWithAvx512);
}

#endif

TEST_CASE("trees with the SHA extensions" * doctest::skip(!may_use(kShaExtensions))) {
  check_forced(kShaExtensions, sha256::kWithShaExtensions);
}

TEST_CASE("the code for AVX-512, compiled for any CPU") {
  using Sixteen = sha256::SideBySide<sha256::SixteenWords>;
  check_hasher({Sixteen::of_leaves, Sixteen::of_pairs});
}

}  // namespace
}  // namespace linkrank::test
