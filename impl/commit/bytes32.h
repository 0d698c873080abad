#pragma once

#include "impl/renumber/ids.h"

namespace linkrank {

// A commitment's hash, or a word of Solidity's ABI, with its bytes in order in memory.
struct alignas(16) Bytes32 {
  u64 words[4];

  bool operator==(const Bytes32&) const = default;

  LINKRANK_HOST_DEVICE Bytes bytes() const {
    return {reinterpret_cast<const u8*>(words), sizeof words};
  }
};

static_assert(std::endian::native == std::endian::little);

}  // namespace linkrank
