#pragma once

#include <vector>

#include "impl/commit/bytes32.h"
#include "impl/commit/scheme.h"
#include "impl/exec/dispatch.h"
#include "impl/renumber/id_map.h"

namespace linkrank {

struct EntryProof {
  u64 index = 0;
  u64 value = 0;
  std::vector<Bytes32> hashes;  // from the leaf to the root
};

// A Merkle tree over (id, value) in a standard scheme. Its nodes stay where they were hashed.
class Commitment {
 public:
  Commitment() = default;

  // It keeps the values, one for each of the map's ids.
  template <class Exec>
  Commitment(Exec& exec, Scheme scheme, const IdMap& map, const Buffer<u64>& values);

  Scheme scheme() const { return scheme_; }
  u64 leaves() const { return values_.size(); }
  const Bytes32& root() const { return root_; }
  EntryProof prove(const Context& context, Bytes id) const;

 private:
  Scheme scheme_{};
  IdMap numbers_;
  Buffer<u64> values_;
  Buffer<Bytes32> nodes_;
  Buffer<u64> leaf_places_;  // OpenZeppelin's only
  Bytes32 root_{};
};

bool verify(Scheme scheme, const Bytes32& root, u64 leaves, Bytes id, const EntryProof& proof);

}  // namespace linkrank
