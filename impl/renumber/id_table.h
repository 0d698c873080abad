#pragma once

#include "impl/exec/atomics.h"
#include "impl/exec/conversion.h"
#include "impl/renumber/hash.h"

namespace linkrank {

// Reads a word that other threads may be changing, perhaps as it was a moment ago. A GPU may serve
// this from the nearest cache, so that threads do not queue for a busy id.
template <class T>
LINKRANK_HOST_DEVICE T stale_load(const T* address) {
#ifdef __CUDA_ARCH__
  return __ldca(address);
#else
  return atomic_load(address);
#endif
}

// A lock-free hash set over a list of ids, with linear probing. A slot holds the lowest position at
// which its id occurs, under some bits of the hash that spare most comparisons with other ids.
struct IdTable {
  static constexpr u64 kEmpty = kMaxU64;
  static constexpr int kPositionBits = 42;

  Buffer<u64> slots;  // all kEmpty at first
  IdHash hash;

  LINKRANK_HOST_DEVICE static u64 position_in(u64 entry) {
    return entry & ((u64{1} << kPositionBits) - 1);
  }

  // Returns the slot of ids[position], or kNotFound if the table is full.
  template <class Ids>
  LINKRANK_HOST_DEVICE u64 insert(const Ids& ids, u64 position) const {
    const auto id = ids[position];
    const u64 hashed = hash(id);
    const u64 mine = hashed << kPositionBits | position;
    u64 slot = first_slot(hashed);
    for (u64 left = slots.size(); left > 0; --left, slot = next_slot(slot)) {
      // A loop of its own, so that a warp's threads fetch the ids to compare all at once.
      u64 entry = claim(slot, mine);
      for (; left > 1 && !same_hash(entry, hashed); --left) {
        slot = next_slot(slot);
        entry = claim(slot, mine);
      }
      if (ids[position_in(entry)] == id) {
        if (mine < entry) atomic_min(&slots[slot], mine);
        return slot;
      }
    }
    return kNotFound;
  }

  // Returns the position of `id`, or kNotFound. The table must have an empty slot.
  template <class Ids, class Id>
  LINKRANK_HOST_DEVICE u64 find(const Ids& ids, Id id) const {
    const u64 hashed = hash(id);
    for (u64 slot = first_slot(hashed); slots[slot] != kEmpty; slot = next_slot(slot)) {
      const u64 position = position_in(slots[slot]);
      if (same_hash(slots[slot], hashed) && ids[position] == id) return position;
    }
    return kNotFound;
  }

 private:
  // Puts `mine` in a slot if that is empty, and returns what the slot holds.
  LINKRANK_HOST_DEVICE u64 claim(u64 slot, u64 mine) const {
    u64 entry = stale_load(&slots[slot]);
    if (entry == kEmpty) entry = atomic_compare_swap(&slots[slot], kEmpty, mine);
    return entry == kEmpty ? mine : entry;
  }

  LINKRANK_HOST_DEVICE static bool same_hash(u64 entry, u64 hashed) {
    return (entry ^ hashed << kPositionBits) >> kPositionBits == 0;
  }
  LINKRANK_HOST_DEVICE u64 first_slot(u64 hashed) const {
    return static_cast<u64>(u128{hashed} * slots.size() >> 64);
  }
  LINKRANK_HOST_DEVICE u64 next_slot(u64 slot) const {
    return slot + 1 == slots.size() ? 0 : slot + 1;
  }
};

}  // namespace linkrank
