// SHA-256 with the CPU's optional instructions.
#pragma once

#include "impl/commit/sha256.h"

namespace linkrank::sha256 {

// Many leaves or pairs at once.
struct Hasher {
  void (*of_leaves)(const u64* values, u64 count, Hash* hashes);
  void (*of_pairs)(const Hash* children, u64 count, Hash* parents);  // may work in place
};

extern const Hasher kPlain, kWithShaExtensions;
#ifdef __x86_64__
extern const Hasher kWithAvx2, kWithAvx512;
#endif
Hash after_block_in_hardware(const Hash& state, const Block& block);

// Of those whose instructions may be used.
const Hasher& fastest_hasher();
Hash fastest_after_block(const Hash& state, const Block& block);

}  // namespace linkrank::sha256
