#include "impl/commit/proof.h"

namespace linkrank {

ProofShape::ProofShape(u64 leaves, u64 index)
    : height(static_cast<u32>(std::bit_width(leaves ^ index)) - 1), length(height) {
  const u64 within = (u64{1} << height) - 1;
  left = index & within;
  if ((leaves & within) != 0) left |= u64{1} << length++;  // the smaller subtrees, folded
  length += std::popcount(leaves >> height) - 1;           // each taller one
}

bool verify(const Hash& root, u64 leaves, u64 index, const Proof& proof) {
  if (index >= leaves) return false;
  const ProofShape shape(leaves, index);
  if (proof.hashes.size() != shape.length) return false;
  Hash hash = sha256::of_leaf(proof.value);
  for (u32 step = 0; step < shape.length; ++step) {
    const Hash& other = proof.hashes[step];
    hash =
        (shape.left >> step & 1) != 0 ? sha256::of_pair(other, hash) : sha256::of_pair(hash, other);
  }
  return hash == root;
}

}  // namespace linkrank
