// SHA-256 of several messages side by side, in the compiler's vectors: a message in each lane.
#pragma once

#include <utility>

#include "impl/commit/sha256.h"

namespace linkrank::sha256 {

using EightWords [[gnu::vector_size(32)]] = u32;
using SixteenWords [[gnu::vector_size(64)]] = u32;

template <class Word>
class SideBySide {
 public:
  static void of_leaves(const u64* values, u64 count, Hash* hashes) {
    hash_all<2>(values, count, hashes,
                [](const Word* words) { return of_leaf(words[0], words[1]); });
  }

  static void of_pairs(const Hash* children, u64 count, Hash* parents) {
    hash_all<16>(children, count, parents, [](const Word* words) {
      HashOf<Word> left, right;
      LINKRANK_UNROLL
      for (u32 word = 0; word < 8; ++word) {
        left.words[word] = words[word];
        right.words[word] = words[8 + word];
      }
      return of_pair(left, right);
    });
  }

 private:
  static constexpr u32 kLanes = sizeof(Word) / sizeof(u32);

  template <u32 kFirst, u32... kLane>
  static Word interleave(Word a, Word b, std::integer_sequence<u32, kLane...> /*lanes*/) {
#ifdef __clang__
    return __builtin_shufflevector(a, b, (kLane % 2 * kLanes + kFirst + kLane / 2)...);
#else
    return __builtin_shuffle(a, b, Word{(kLane % 2 * kLanes + kFirst + kLane / 2)...});
#endif
  }

  // Transposes the matrix of `kRows` rows that the vectors hold. Each perfect shuffle moves the top
  // bit of an element's index to the bottom.
  template <u32 kRows, u32 kVectors>
  static void transpose(Word (&vectors)[kVectors]) {
    constexpr std::make_integer_sequence<u32, kLanes> kEachLane;
    constexpr int kRowBits = bits_below(kRows);
    LINKRANK_UNROLL
    for (int bit = 0; bit < kRowBits; ++bit) {
      Word shuffled[kVectors];
      LINKRANK_UNROLL
      for (u64 i = 0; i < kVectors / 2; ++i) {
        shuffled[2 * i] = interleave<0>(vectors[i], vectors[kVectors / 2 + i], kEachLane);
        shuffled[2 * i + 1] =
            interleave<kLanes / 2>(vectors[i], vectors[kVectors / 2 + i], kEachLane);
      }
      LINKRANK_UNROLL
      for (u32 i = 0; i < kVectors; ++i) vectors[i] = shuffled[i];
    }
  }

  // Hashes `count` messages of `kWords` words.
  template <u32 kWords, class Digest>
  static void hash_all(const void* messages, u64 count, Hash* hashes, const Digest& digest) {
    for (u64 first = 0; first < count; first += kLanes) {
      const u64 used = lesser<u64>(count - first, kLanes);
      Word words[kWords]{};
      memcpy(words, static_cast<const u32*>(messages) + first * kWords,
             used * kWords * sizeof(u32));
      transpose<kLanes>(words);
      HashOf<Word> result = digest(words);
      transpose<8>(result.words);
      memcpy(hashes + first, result.words, used * sizeof(Hash));
    }
  }
};

}  // namespace linkrank::sha256
