// SHA-256 with the CPU's own instructions for it.
#include "impl/commit/sha256_cpu.h"
#include "impl/commit/sha256_instructions.h"

namespace linkrank::sha256 {
namespace {

using hardware::FourWords, hardware::State;
using hardware::load, hardware::next_words;

// A round waits for the one before it, so two hashes run side by side.
constexpr u32 kWays = 2;

constexpr Schedule kConstants = round_constants();
constexpr Schedule kPairPadding = padding_schedule(512);
constexpr Hash kInitial = initial_state();

// A block.
struct Quarters {
  FourWords of[4];
};

LINKRANK_SHA_INLINE State sum(const State& a, const State& b) {
  return {a.first + b.first, a.second + b.second};
}

template <u32 kCount>
LINKRANK_SHA_INLINE void compress_each(const State& start, Quarters (&blocks)[kCount],
                                       State (&states)[kCount]) {
  for (State& state : states) state = start;
#pragma GCC unroll 16
  for (u32 step = 0; step < 16; ++step) {
#pragma GCC unroll 2
    for (u32 way = 0; way < kCount; ++way) {
      FourWords* const w = blocks[way].of;
      if (step >= 4) {
        w[step % 4] =
            next_words(w[step % 4], w[(step + 1) % 4], w[(step + 2) % 4], w[(step + 3) % 4]);
      }
      four_rounds(states[way], w[step % 4] + load(&kConstants[4 * step]));
    }
  }
  for (State& state : states) state = sum(state, start);
}

// These two repeat the last element if the count is odd.

LINKRANK_SHA_CODE void leaves_in_hardware(const u64* values, u64 count, Hash* hashes) {
  for (u64 first = 0; first < count; first += kWays) {
    Quarters blocks[kWays];
    State states[kWays];
    for (u32 way = 0; way < kWays; ++way) {
      const u64 value = __builtin_bswap64(values[lesser(first + way, count - 1)]);
      const FourWords message{static_cast<u32>(value >> 32), static_cast<u32>(value), kEndMark, 0};
      blocks[way] = {{message, FourWords{}, FourWords{}, FourWords{0, 0, 0, 64}}};
    }
    compress_each(load(kInitial), blocks, states);
    for (u32 way = 0; way < kWays; ++way)
      store(states[way], hashes[lesser(first + way, count - 1)]);
  }
}

LINKRANK_SHA_CODE void pairs_in_hardware(const Hash* children, u64 count, Hash* parents) {
  for (u64 first = 0; first < count; first += kWays) {
    Quarters blocks[kWays];
    State states[kWays];
    for (u32 way = 0; way < kWays; ++way) {
      const Hash* const pair = children + 2 * lesser(first + way, count - 1);
      blocks[way] = {{load(pair[0].words), load(pair[0].words + 4), load(pair[1].words),
                      load(pair[1].words + 4)}};
    }
    compress_each(load(kInitial), blocks, states);
    State padded[kWays] = {states[0], states[1]};
#pragma GCC unroll 16
    for (u32 step = 0; step < 16; ++step) {
      for (State& state : padded) four_rounds(state, load(&kPairPadding[4 * step]));
    }
    for (u32 way = 0; way < kWays; ++way) {
      store(sum(states[way], padded[way]), parents[lesser(first + way, count - 1)]);
    }
  }
}

LINKRANK_SHA_CODE Hash one_block(const Hash& state, const Block& block) {
  Quarters blocks[] = {{{load(block.data()), load(&block[4]), load(&block[8]), load(&block[12])}}};
  State states[1];
  compress_each(load(state), blocks, states);
  Hash result{};
  store(states[0], result);
  return result;
}

}  // namespace

Hash after_block_in_hardware(const Hash& state, const Block& block) {
  return one_block(state, block);
}

const Hasher kWithShaExtensions{leaves_in_hardware, pairs_in_hardware};

}  // namespace linkrank::sha256
