// Keccak-256, as Ethereum has it: FIPS 202's permutation, with the padding from before SHA-3.
#pragma once

#include "impl/commit/bytes32.h"
#include "impl/commit/unroll.h"

namespace linkrank::keccak {

// Word x + 5y is the standard's lane (x, y).
using State = u64[25];

LINKRANK_HOST_DEVICE constexpr u64 rotate(u64 word, u32 bits) {
  return word << bits % 64 | word >> (64 - bits % 64) % 64;
}

LINKRANK_HOST_DEVICE inline void theta(State& state) {
  u64 parities[5];
  LINKRANK_UNROLL
  for (u32 x = 0; x < 5; ++x)
    parities[x] = state[x] ^ state[x + 5] ^ state[x + 10] ^ state[x + 15] ^ state[x + 20];
  LINKRANK_UNROLL
  for (u32 i = 0; i < 25; ++i) state[i] ^= parities[(i + 4) % 5] ^ rotate(parities[(i + 1) % 5], 1);
}

// Rho and pi: all words but the first lie on one cycle.
LINKRANK_HOST_DEVICE inline void rho_pi(State& state) {
  u32 x = 1, y = 0;
  u64 moving = state[1];
  LINKRANK_UNROLL
  for (u32 step = 1; step <= 24; ++step) {
    const u32 next_y = (2 * x + 3 * y) % 5;
    x = y, y = next_y;
    const u64 displaced = state[x + 5 * y];
    state[x + 5 * y] = rotate(moving, step * (step + 1) / 2);
    moving = displaced;
  }
}

LINKRANK_HOST_DEVICE inline void chi(State& state) {
  LINKRANK_UNROLL
  for (u32 first = 0; first < 25; first += 5) {
    const u64 row[5] = {state[first], state[first + 1], state[first + 2], state[first + 3],
                        state[first + 4]};
    LINKRANK_UNROLL
    for (u32 x = 0; x < 5; ++x) state[first + x] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
  }
}

// A round's constant is the next seven bits of a shift register.
LINKRANK_HOST_DEVICE inline void iota(State& state, u32& shift_register) {
  LINKRANK_UNROLL
  for (u32 bit = 0; bit < 7; ++bit) {
    state[0] ^= u64{shift_register & 1} << ((1U << bit) - 1);
    shift_register = shift_register << 1 ^ (shift_register >> 7) * 0x171;
  }
}

LINKRANK_HOST_DEVICE inline void permute(State& state) {
  u32 shift_register = 1;
  for (u32 round = 0; round < 24; ++round) {
    theta(state);
    rho_pi(state);
    chi(state);
    iota(state, shift_register);
  }
}

// The hash of `count` words, where word_at(i) gives eight bytes, little-endian.
template <class WordAt>
LINKRANK_HOST_DEVICE Bytes32 of_words(u64 count, const WordAt& word_at) {
  constexpr u32 kRate = 17;
  State state{};
  for (u64 first = 0; first <= count; first += kRate) {
    LINKRANK_UNROLL
    for (u32 i = 0; i < kRate; ++i)
      state[i] ^= first + i < count ? word_at(first + i) : u64{first + i == count};
    if (count - first < kRate) state[kRate - 1] ^= u64{1} << 63;
    permute(state);
  }
  return {{state[0], state[1], state[2], state[3]}};
}

}  // namespace linkrank::keccak
