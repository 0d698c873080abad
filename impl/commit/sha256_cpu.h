// Many leaves or pairs at once, on the CPU.
#pragma once

#include "impl/commit/sha256.h"

namespace linkrank::sha256 {

struct Hasher {
  void (*of_leaves)(const u64* values, u64 count, Hash* hashes);
  void (*of_pairs)(const Hash* children, u64 count, Hash* parents);  // may work in place
};

extern const Hasher kPlain;
#ifdef __x86_64__
extern const Hasher kWithAvx2, kWithAvx512, kWithShaExtensions;
#endif

// Of those whose instructions may be used.
const Hasher& fastest_hasher();

}  // namespace linkrank::sha256
