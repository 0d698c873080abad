// SHA-256 with x86's SHA extensions.
#ifdef __x86_64__
#include <immintrin.h>

#include "impl/commit/sha256_cpu.h"

namespace linkrank::sha256 {
namespace {

#define LINKRANK_SHA_CODE [[gnu::target("sha,sse4.1")]]
#define LINKRANK_SHA_INLINE LINKRANK_SHA_CODE [[gnu::always_inline]] inline

// A round waits for the one before it, so two hashes run side by side.
constexpr u32 kWays = 2;

constexpr Schedule kConstants = round_constants();
constexpr Schedule kPairPadding = padding_schedule(512);
constexpr Hash kInitial = initial_state();

// The state as the instructions want it: words A, B, E, F in one register and C, D, G, H in
// another.
struct State {
  __m128i abef, cdgh;
};

// A block.
struct Quarters {
  __m128i of[4];
};

LINKRANK_SHA_INLINE __m128i load(const u32* words) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(words));
}

LINKRANK_SHA_INLINE State load(const Hash& hash) {
  const __m128i dcba = _mm_shuffle_epi32(load(hash.words), 0x1b);
  const __m128i hgfe = _mm_shuffle_epi32(load(hash.words + 4), 0x1b);
  return {_mm_unpackhi_epi64(hgfe, dcba), _mm_unpacklo_epi64(hgfe, dcba)};
}

LINKRANK_SHA_INLINE void store(const State& state, Hash& hash) {
  auto* const halves = reinterpret_cast<__m128i*>(hash.words);
  _mm_storeu_si128(halves, _mm_shuffle_epi32(_mm_unpackhi_epi64(state.cdgh, state.abef), 0x1b));
  _mm_storeu_si128(halves + 1, _mm_shuffle_epi32(_mm_unpacklo_epi64(state.cdgh, state.abef), 0x1b));
}

LINKRANK_SHA_INLINE void four_rounds(State& state, __m128i schedule) {
  state.cdgh = _mm_sha256rnds2_epu32(state.cdgh, state.abef, schedule);
  state.abef = _mm_sha256rnds2_epu32(state.abef, state.cdgh, _mm_shuffle_epi32(schedule, 0x0e));
}

LINKRANK_SHA_INLINE State sum(const State& a, const State& b) {
  return {_mm_add_epi32(a.abef, b.abef), _mm_add_epi32(a.cdgh, b.cdgh)};
}

template <u32 kCount>
LINKRANK_SHA_INLINE void compress_each(const State& start, Quarters (&blocks)[kCount],
                                       State (&states)[kCount]) {
  for (State& state : states) state = start;
#pragma GCC unroll 16
  for (u32 step = 0; step < 16; ++step) {
#pragma GCC unroll 2
    for (u32 way = 0; way < kCount; ++way) {
      __m128i* const w = blocks[way].of;
      if (step >= 4) {
        const __m128i last = w[(step + 3) % 4];
        const __m128i part = _mm_add_epi32(_mm_sha256msg1_epu32(w[step % 4], w[(step + 1) % 4]),
                                           _mm_alignr_epi8(last, w[(step + 2) % 4], 4));
        w[step % 4] = _mm_sha256msg2_epu32(part, last);
      }
      four_rounds(states[way], _mm_add_epi32(w[step % 4], load(&kConstants[4 * step])));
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
      blocks[way] = {{_mm_set_epi64x(kEndMark, static_cast<i64>(std::rotl(value, 32))),
                      _mm_setzero_si128(), _mm_setzero_si128(), _mm_set_epi32(64, 0, 0, 0)}};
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
#endif
