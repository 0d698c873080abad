#pragma once

#include "impl/core/buffer.h"

namespace linkrank {

// A subset of the indexes up to some end, which knows each member's place among the members. It
// takes two bits an index, or nothing if it has all of them or none.
struct Marks {
  static constexpr u64 kWordBits = 64;

  u64 count = 0;
  Buffer<u64> words;
  Buffer<u64> before_word;

  LINKRANK_HOST_DEVICE static u64 bit(u64 index) { return u64{1} << index % kWordBits; }

  LINKRANK_HOST_DEVICE static u64 members(u64 word) {
#ifdef __CUDA_ARCH__
    return static_cast<u64>(__popcll(word));
#else
    // std::popcount would be a call, since not every x86-64 has the instruction.
    word -= word >> 1 & kMaxU64 / 3;
    word = (word & kMaxU64 / 5) + (word >> 2 & kMaxU64 / 5);
    return ((word + (word >> 4)) & kMaxU64 / 17) * (kMaxU64 / 255) >> 56;
#endif
  }

  // The place of a word's lowest member; it must have one.
  LINKRANK_HOST_DEVICE static u64 lowest(u64 word) {
#ifdef __CUDA_ARCH__
    return static_cast<u64>(__ffsll(static_cast<long long>(word)) - 1);
#else
    return static_cast<u64>(std::countr_zero(word));
#endif
  }

  LINKRANK_HOST_DEVICE bool uniform() const { return words.empty(); }

  LINKRANK_HOST_DEVICE bool has(u64 index) const {
    return uniform() ? count != 0 : (words[index / kWordBits] & bit(index)) != 0;
  }

  // How many members are below an index, which may be the end.
  LINKRANK_HOST_DEVICE u64 before(u64 index) const {
    if (uniform()) return lesser(index, count);
    return before_word[index / kWordBits] + members(words[index / kWordBits] & (bit(index) - 1));
  }
};

}  // namespace linkrank
