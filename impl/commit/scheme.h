#pragma once

namespace linkrank {

// The values are those of linkrank_commitment_scheme. All but the first are OpenZeppelin's tree.
enum class Scheme { kRfc6962, kAddress, kBytes32, kUint256, kString };

// Whether a leaf holds the 32-byte word that an id spells, rather than its text.
constexpr bool has_word_ids(Scheme scheme) {
  return scheme != Scheme::kRfc6962 && scheme != Scheme::kString;
}

}  // namespace linkrank
