// Hashes of ids under a secret key. Anyone may choose the ids that a chain sees, but without the
// key nobody can choose ids that collide. Hashes decide where ids are kept, never which number they
// get.
#pragma once

#include <random>

#include "impl/renumber/ids.h"

namespace linkrank {

class IdHash {
 public:
  IdHash(u64 key0, u64 key1) : key0_(key0), key1_(key1) {}

  static IdHash with_secret_key() {
    std::random_device source;
    std::uniform_int_distribution<u64> any;
    return {any(source), any(source)};
  }

  // A permutation, so distinct integers never share a whole hash.
  LINKRANK_HOST_DEVICE u64 operator()(u64 id) const { return mix(mix(id ^ key0_) + key1_); }

  // SipHash-1-3. Faster string hashes have collisions that hold under every key.
  LINKRANK_HOST_DEVICE u64 operator()(Bytes id) const {
    SipState state{key0_ ^ 0x736f6d6570736575, key1_ ^ 0x646f72616e646f6d,
                   key0_ ^ 0x6c7967656e657261, key1_ ^ 0x7465646279746573};
    u64 offset = 0;
    for (; offset + 8 <= id.length; offset += 8) state.absorb(id.word(offset));
    state.absorb(id.word(offset) | id.length << 56);
    state.v2 ^= 0xff;
    for (int round = 0; round < 3; ++round) state.round();
    return state.v0 ^ state.v1 ^ state.v2 ^ state.v3;
  }

 private:
  struct SipState {
    u64 v0, v1, v2, v3;

    LINKRANK_HOST_DEVICE void round() {
      v0 += v1;
      v2 += v3;
      v1 = rotate(v1, 13) ^ v0;
      v3 = rotate(v3, 16) ^ v2;
      v0 = rotate(v0, 32) + v3;
      v2 += v1;
      v1 = rotate(v1, 17) ^ v2;
      v3 = rotate(v3, 21) ^ v0;
      v2 = rotate(v2, 32);
    }

    LINKRANK_HOST_DEVICE void absorb(u64 word) {
      v3 ^= word;
      round();
      v0 ^= word;
    }
  };

  LINKRANK_HOST_DEVICE static u64 rotate(u64 word, int bits) {
    return word << bits | word >> (64 - bits);
  }

  // SplitMix64's finaliser.
  LINKRANK_HOST_DEVICE static u64 mix(u64 word) {
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
  }

  u64 key0_;
  u64 key1_;
};

}  // namespace linkrank
