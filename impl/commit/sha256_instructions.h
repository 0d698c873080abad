// The steps of SHA-256 that x86's SHA extensions and Arm's both have, under one set of names.
#pragma once

#include "impl/commit/sha256.h"

#ifdef __x86_64__
#include <immintrin.h>
#define LINKRANK_SHA_CODE [[gnu::target("sha,sse4.1")]]
#else
#include <arm_neon.h>
#define LINKRANK_SHA_CODE [[gnu::target("+crypto")]]
#endif
#define LINKRANK_SHA_INLINE LINKRANK_SHA_CODE [[gnu::always_inline]] inline

namespace linkrank::sha256::hardware {

using FourWords [[gnu::vector_size(16)]] = u32;

// The eight words of a hash, in the order that the instructions want.
struct State {
  FourWords first, second;
};

LINKRANK_SHA_INLINE FourWords load(const u32* words) {
  FourWords loaded;
  memcpy(&loaded, words, sizeof loaded);
  return loaded;
}

LINKRANK_SHA_INLINE void store(FourWords words, u32* into) { memcpy(into, &words, sizeof words); }

#ifdef __x86_64__

LINKRANK_SHA_INLINE __m128i raw(FourWords words) { return reinterpret_cast<__m128i>(words); }
LINKRANK_SHA_INLINE FourWords words_of(__m128i bits) { return reinterpret_cast<FourWords>(bits); }
LINKRANK_SHA_INLINE __m128i reversed(__m128i bits) { return _mm_shuffle_epi32(bits, 0x1b); }

// Words A, B, E, F, and then C, D, G, H.
LINKRANK_SHA_INLINE State load(const Hash& hash) {
  const __m128i dcba = reversed(raw(load(hash.words)));
  const __m128i hgfe = reversed(raw(load(hash.words + 4)));
  return {words_of(_mm_unpackhi_epi64(hgfe, dcba)), words_of(_mm_unpacklo_epi64(hgfe, dcba))};
}

LINKRANK_SHA_INLINE void store(const State& state, Hash& hash) {
  store(words_of(reversed(_mm_unpackhi_epi64(raw(state.second), raw(state.first)))), hash.words);
  store(words_of(reversed(_mm_unpacklo_epi64(raw(state.second), raw(state.first)))),
        hash.words + 4);
}

LINKRANK_SHA_INLINE void four_rounds(State& state, FourWords schedule) {
  const __m128i half = _mm_sha256rnds2_epu32(raw(state.second), raw(state.first), raw(schedule));
  const __m128i rest = _mm_shuffle_epi32(raw(schedule), 0x0e);
  state = {words_of(_mm_sha256rnds2_epu32(raw(state.first), half, rest)), words_of(half)};
}

// The schedule's next four words, from its last sixteen.
LINKRANK_SHA_INLINE FourWords next_words(FourWords a, FourWords b, FourWords c, FourWords d) {
  const __m128i part =
      _mm_add_epi32(_mm_sha256msg1_epu32(raw(a), raw(b)), _mm_alignr_epi8(raw(d), raw(c), 4));
  return words_of(_mm_sha256msg2_epu32(part, raw(d)));
}

#else

LINKRANK_SHA_INLINE State load(const Hash& hash) {
  return {load(hash.words), load(hash.words + 4)};
}

LINKRANK_SHA_INLINE void store(const State& state, Hash& hash) {
  store(state.first, hash.words);
  store(state.second, hash.words + 4);
}

LINKRANK_SHA_INLINE void four_rounds(State& state, FourWords schedule) {
  state = {vsha256hq_u32(state.first, state.second, schedule),
           vsha256h2q_u32(state.second, state.first, schedule)};
}

LINKRANK_SHA_INLINE FourWords next_words(FourWords a, FourWords b, FourWords c, FourWords d) {
  return vsha256su1q_u32(vsha256su0q_u32(a, b), c, d);
}

#endif

}  // namespace linkrank::sha256::hardware
