// SHA-256 (FIPS 180-4) and the messages of go-cyber's tree: none, a leaf, or two hashes.
// A Word is a u32, or a vector that holds the same word of several messages.
#pragma once

#include <array>
#include <type_traits>

#include "impl/commit/unroll.h"
#include "impl/core/base.h"

namespace linkrank {

// A digest, as the words whose big-endian bytes it is.
template <class Word>
struct alignas(alignof(Word) < 16 ? 16 : alignof(Word)) HashOf {
  Word words[8];

  bool operator==(const HashOf&) const = default;
};

using Hash = HashOf<u32>;

namespace sha256 {

template <class Word>
using ScheduleOf = std::array<Word, 64>;
using Schedule = ScheduleOf<u32>;
using Block = std::array<u32, 16>;

inline constexpr u32 kEndMark = 0x80000000;

template <class Word = u32>
constexpr HashOf<Word> initial_state() {
  const Word zero{};
  return {{zero + 0x6a09e667, zero + 0xbb67ae85, zero + 0x3c6ef372, zero + 0xa54ff53a,
           zero + 0x510e527f, zero + 0x9b05688c, zero + 0x1f83d9ab, zero + 0x5be0cd19}};
}

constexpr Schedule round_constants() {
  return {0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4,
          0xab1c5ed5, 0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe,
          0x9bdc06a7, 0xc19bf174, 0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f,
          0x4a7484aa, 0x5cb0a9dc, 0x76f988da, 0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7,
          0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967, 0x27b70a85, 0x2e1b2138, 0x4d2c6dfc,
          0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85, 0xa2bfe8a1, 0xa81a664b,
          0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070, 0x19a4c116,
          0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
          0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7,
          0xc67178f2};
}

template <class Word>
constexpr Word rotate(Word word, int bits) {
  return word >> bits | word << (32 - bits);
}

template <class Word>
constexpr Word swap_bytes(Word word) {
  return (rotate(word, 8) & 0xff00ff00) | (rotate(word, 24) & 0x00ff00ff);
}

#ifdef __CUDACC__
// A GPU's unit for rotations and logic is the bottleneck, while its multiplier idles. Multiplying
// by a 1 that the compiler cannot see through moves additions there.
static __constant__ u32 unseen_one = 1;
#endif

template <class Word, class Term>
LINKRANK_HOST_DEVICE constexpr Word add(Term term, Word mixed) {
#ifdef __CUDA_ARCH__
  if (!std::is_constant_evaluated()) return mixed * unseen_one + term;
#endif
  return term + mixed;
}

// Expands a block, in the first 16 words, and adds the round constants.
template <class Word>
LINKRANK_HOST_DEVICE constexpr ScheduleOf<Word> expand(ScheduleOf<Word> w) {
  constexpr Schedule kConstants = round_constants();
  LINKRANK_UNROLL
  for (u32 t = 16; t < 64; ++t) {
    const Word early = w[t - 15];
    const Word late = w[t - 2];
    const Word older = add(w[t - 16] + w[t - 7], rotate(early, 7) ^ rotate(early, 18) ^ early >> 3);
    w[t] = add(older, rotate(late, 17) ^ rotate(late, 19) ^ late >> 10);
  }
  LINKRANK_UNROLL
  for (u32 t = 0; t < 64; ++t) w[t] += kConstants[t];
  return w;
}

// A message of `bits` that ends on a block boundary is followed by this constant block.
LINKRANK_HOST_DEVICE constexpr Schedule padding_schedule(u32 bits) {
  Schedule block{kEndMark};
  block[15] = bits;
  return expand(block);
}

template <class Word, class Term>
LINKRANK_HOST_DEVICE constexpr HashOf<Word> compress(HashOf<Word> state,
                                                     const ScheduleOf<Term>& schedule) {
  auto [a, b, c, d, e, f, g, h] = state.words;
  LINKRANK_UNROLL
  for (u32 t = 0; t < 64; ++t) {
    const Word first = add(add(add(schedule[t], h), (e & f) ^ (~e & g)),
                           rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25));
    const Word second =
        add(rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22), (a & b) ^ (a & c) ^ (b & c));
    h = g, g = f, f = e, e = d + first;
    d = c, c = b, b = a, a = first + second;
  }
  const Word* const old = state.words;
  return {{old[0] + a, old[1] + b, old[2] + c, old[3] + d, old[4] + e, old[5] + f, old[6] + g,
           old[7] + h}};
}

LINKRANK_HOST_DEVICE inline Hash after_block(const Hash& state, const Block& block) {
  Schedule schedule{};
  LINKRANK_UNROLL
  for (u32 word = 0; word < 16; ++word) schedule[word] = block[word];
  return compress(state, expand(schedule));
}

inline Hash of_nothing() { return compress(initial_state(), padding_schedule(0)); }

// The leaf with these halves, as eight little-endian bytes.
template <class Word>
LINKRANK_HOST_DEVICE HashOf<Word> of_leaf(Word low, Word high) {
  ScheduleOf<Word> block{swap_bytes(low), swap_bytes(high), Word{} + kEndMark};
  block[15] += 64;
  return compress(initial_state<Word>(), expand(block));
}

LINKRANK_HOST_DEVICE inline Hash of_leaf(u64 value) {
  return of_leaf(static_cast<u32>(value), static_cast<u32>(value >> 32));
}

template <class Word>
LINKRANK_HOST_DEVICE HashOf<Word> of_pair(const HashOf<Word>& left, const HashOf<Word>& right) {
  constexpr Schedule kPadding = padding_schedule(512);
  ScheduleOf<Word> block{};
  LINKRANK_UNROLL
  for (u32 word = 0; word < 8; ++word) {
    block[word] = left.words[word];
    block[8 + word] = right.words[word];
  }
  return compress(compress(initial_state<Word>(), expand(block)), kPadding);
}

}  // namespace sha256

inline void write_hash(const Hash& hash, u8* bytes) {
  for (u32 i = 0; i < sizeof hash; ++i)
    bytes[i] = static_cast<u8>(hash.words[i / 4] >> (24 - i % 4 * 8));
}

inline Hash read_hash(const u8* bytes) {
  Hash hash{};
  for (u32 i = 0; i < sizeof hash; ++i) hash.words[i / 4] |= u32{bytes[i]} << (24 - i % 4 * 8);
  return hash;
}

}  // namespace linkrank
