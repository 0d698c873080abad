// Finds equal items by their hashes.
#pragma once

#include <bit>
#include <cstddef>

#include "cli/read/buffer.h"

namespace linkrank::cli {

// Calls repeated(first, later) for each of `count` items that equals an earlier one, in order, for
// as long as that returns true.
template <class Hash, class Equal, class Repeated>
void for_each_repeat(std::size_t count, const Hash& hash, const Equal& equal,
                     const Repeated& repeated) {
  const Buffer<std::size_t> slots(std::bit_ceil(count + count / 2 + 1), count);
  const std::size_t mask = slots.size() - 1;
  for (std::size_t item = 0; item < count; ++item) {
    std::size_t slot = hash(item) & mask;
    while (slots[slot] != count && !equal(slots[slot], item)) slot = (slot + 1) & mask;
    if (slots[slot] == count) {
      slots[slot] = item;
    } else if (!repeated(slots[slot], item)) {
      return;
    }
  }
}

}  // namespace linkrank::cli
