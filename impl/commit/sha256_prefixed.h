// SHA-256 of a message of any length that starts with a one-byte tag.
#pragma once

#include "impl/commit/bytes32.h"
#include "impl/commit/sha256_cpu.h"

namespace linkrank::sha256 {

LINKRANK_HOST_DEVICE inline Bytes32 in_byte_order(const Hash& hash) {
  Bytes32 result{};
  LINKRANK_UNROLL
  for (u64 i = 0; i < 4; ++i)
    result.words[i] = byte_swapped(u64{hash.words[2 * i]} << 32 | hash.words[2 * i + 1]);
  return result;
}

// word_at(i) gives eight of the `length` bytes after the prefix, little-endian, with zeros beyond
// them.
template <class WordAt>
LINKRANK_HOST_DEVICE Bytes32 of_prefixed(u8 prefix, u64 length, const WordAt& word_at) {
  const u64 total = length + 1;
  const u64 padded_words = (total + 8) / 64 * 8 + 8;
  Hash state = initial_state();
  u64 carried = prefix;
  for (u64 first = 0; first < padded_words; first += 8) {
    Block block{};
    LINKRANK_UNROLL
    for (u64 i = 0; i < 8; ++i) {
      const u64 at = first + i;
      const u64 next = 8 * at < length ? word_at(at) : 0;
      const u64 end_mark = at == total / 8 ? u64{0x80} << total % 8 * 8 : 0;
      const u64 word =
          at + 1 == padded_words ? 8 * total : byte_swapped(next << 8 | carried | end_mark);
      carried = next >> 56;
      block[2 * i] = static_cast<u32>(word >> 32);
      block[2 * i + 1] = static_cast<u32>(word);
    }
#ifdef __CUDA_ARCH__
    state = after_block(state, block);
#else
    state = fastest_after_block(state, block);
#endif
  }
  return in_byte_order(state);
}

}  // namespace linkrank::sha256
