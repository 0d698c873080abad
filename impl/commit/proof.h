// go-cyber's tree is a row of perfect subtrees, tallest first, one for each set bit of the number
// of leaves. They fold from the right, and unlike in RFC 6962 the right part is hashed first.
#pragma once

#include <vector>

#include "impl/commit/sha256.h"

namespace linkrank {

struct Proof {
  u64 value = 0;
  std::vector<Hash> hashes;  // from the leaf to the root
};

// The shape of a leaf's proof, which its place alone decides.
struct ProofShape {
  u32 height;  // of the subtree that holds the leaf
  u32 length;
  u64 left;  // bit i: hash i goes before the running hash

  ProofShape(u64 leaves, u64 index);
};

bool verify(const Hash& root, u64 leaves, u64 index, const Proof& proof);

}  // namespace linkrank
