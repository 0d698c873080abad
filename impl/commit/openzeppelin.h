// OpenZeppelin's StandardMerkleTree over abi.encode(id, uint256(value)): leaves are hashed twice
// and sorted, each pair is sorted, and the nodes lie in a heap.
#pragma once

#include <span>
#include <vector>

#include "impl/commit/bytes32.h"

namespace linkrank::openzeppelin {

// An id is a Solidity string, or else the 32 bytes that encode it.
enum class IdForm { kString, kWord };

struct Heap {
  Buffer<Bytes32> nodes;    // the root is node 0, and the children of node i are 2i + 1 and 2i + 2
  Buffer<u64> leaf_places;  // by vertex
};

// The ids are distinct, and there is at least one.
template <class Exec>
Heap hash_heap(Exec& exec, IdForm form, const IdColumn& ids, const Buffer<u64>& values);

std::vector<u64> proof_places(u64 leaf_place);

bool verify(const Bytes32& root, IdForm form, Bytes id, u64 value, std::span<const Bytes32> proof);

}  // namespace linkrank::openzeppelin
