#include "impl/commit/sha256_cpu.h"

#include <chrono>

#include "impl/exec/cpu/instructions.h"

namespace linkrank::sha256 {
namespace {

void plain_leaves(const u64* values, u64 count, Hash* hashes) {
  for (u64 i = 0; i < count; ++i) hashes[i] = of_leaf(values[i]);
}

void plain_pairs(const Hash* children, u64 count, Hash* parents) {
  for (u64 i = 0; i < count; ++i) parents[i] = of_pair(children[2 * i], children[2 * i + 1]);
}

#ifdef __x86_64__
// The best of several turns counts, since wide instructions start slowly and threads are preempted.
const Hasher& faster_of(const Hasher& first, const Hasher& second) {
  using Clock = std::chrono::steady_clock;
  constexpr u64 kPairs = 128;
  constexpr int kTurns = 16;
  const Hash children[2 * kPairs]{};
  Hash parents[kPairs];
  const Hasher* winner = &first;
  Clock::duration best = Clock::duration::max();
  for (int turn = 0; turn < kTurns; ++turn) {
    for (const Hasher* hasher : {&first, &second}) {
      const Clock::time_point start = Clock::now();
      hasher->of_pairs(children, kPairs, parents);
      const Clock::duration taken = Clock::now() - start;
      if (taken < best) best = taken, winner = hasher;
    }
  }
  return *winner;
}
#endif

}  // namespace

const Hasher kPlain{plain_leaves, plain_pairs};

const Hasher& fastest_hasher() {
#ifdef __x86_64__
  if (may_use(kAvx512) && may_use(kShaExtensions)) {
    // Which wins depends on how wide the CPU's units really are, and no flag tells that.
    static const Hasher& winner = faster_of(kWithShaExtensions, kWithAvx512);
    return winner;
  }
  if (may_use(kAvx512)) return kWithAvx512;
  if (may_use(kAvx2) && !may_use(kShaExtensions)) return kWithAvx2;
#endif
  return may_use(kShaExtensions) ? kWithShaExtensions : kPlain;
}

Hash fastest_after_block(const Hash& state, const Block& block) {
  if (may_use(kShaExtensions)) return after_block_in_hardware(state, block);
  return after_block(state, block);
}

}  // namespace linkrank::sha256
