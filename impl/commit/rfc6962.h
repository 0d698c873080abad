// RFC 6962's tree, over (value, id) in vertex order or over bytes. It is built level by level,
// where a last node without a partner moves up as it is; that gives the same tree as the RFC's
// splitting.
#pragma once

#include <span>
#include <vector>

#include "impl/commit/bytes32.h"
#include "impl/exec/cpu/cpu.h"

namespace linkrank::rfc6962 {

// Every level, from the leaves to the root. Without entries, the root alone.
template <class Exec>
Buffer<Bytes32> hash_nodes(Exec& exec, const IdColumn& ids, const Buffer<u64>& values);

// The root whose entries are these bytes, cut after each kChunkBytes.
inline constexpr u64 kChunkBytes = 1024;
template <class Exec>
Bytes32 root_of_bytes(Exec& exec, const Buffer<u8>& bytes);

// The root above neighbouring subtrees that all but the last hold the same power of two of entries.
Bytes32 root_of_roots(Cpu& cpu, std::span<const Bytes32> roots);

// Where a leaf's proof lies among those nodes.
std::vector<u64> proof_places(u64 leaves, u64 index);

bool verify(const Bytes32& root, u64 leaves, u64 index, Bytes id, u64 value,
            std::span<const Bytes32> proof);

}  // namespace linkrank::rfc6962
