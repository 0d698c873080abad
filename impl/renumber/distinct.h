// Finds the distinct ids of a list, for portable sources.
#pragma once

#include <cmath>

#include "impl/exec/algorithms.h"
#include "impl/renumber/id_table.h"

namespace linkrank {

LINKRANK_HOST_DEVICE inline u32 leading_zeros(u64 word) {
#ifdef __CUDA_ARCH__
  return __clzll(word);
#else
  return std::countl_zero(word);
#endif
}

// HyperLogLog, good to a few percent from some ten thousand ids up, and too high below that. It
// only sizes a table: links name each id many times, and a table for them all would miss the cache.
template <class Exec, class Ids>
u64 estimate_distinct(Exec& exec, const Ids& ids, u64 count, const IdHash& hash) {
  constexpr u64 kRegisters = 4096;
  if (count <= 16 * kRegisters) return count;
  const Buffer<u32> registers = filled(exec, kRegisters, u32{0});
  exec.for_each(count, [=] LINKRANK_KERNEL(u64 i) {
    const u64 hashed = hash(ids[i]);
    const u32 rarity = leading_zeros(hashed | (kRegisters - 1)) + 1;
    u32* const rarest = &registers[hashed % kRegisters];
    if (stale_load(rarest) < rarity) atomic_max(rarest, rarity);
  });
  double sum = 0;
  for (const u32 rarity : to_host(exec, registers)) sum += std::ldexp(1, -static_cast<int>(rarity));
  return static_cast<u64>(
      std::fmin(0.7213 * kRegisters * kRegisters / sum, static_cast<double>(count)));
}

// Enters each id in a new table, and calls found(position, slot).
template <class Exec, class Ids, class Found>
IdTable enter_ids(Exec& exec, const Ids& ids, u64 count, const IdHash& hash, const Found& found) {
  // A warp waits for its longest probe, so the table is left two thirds empty.
  for (u64 size = 3 * estimate_distinct(exec, ids, count, hash) + 1;; size *= 2) {
    const IdTable table{filled(exec, size, IdTable::kEmpty), hash};
    const Buffer<u32> full = filled(exec, 1, u32{0});
    exec.for_each(count, [=] LINKRANK_KERNEL(u64 position) {
      const u64 slot = table.insert(ids, position);
      if (slot == kNotFound) atomic_max(full.data(), u32{1});
      found(position, slot);
    });
    if (read(exec, full, 0) == 0) return table;
  }
}

}  // namespace linkrank
