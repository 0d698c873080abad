// Makes Marks, for portable sources.
#pragma once

#include "impl/core/marks.h"
#include "impl/exec/algorithms.h"

namespace linkrank {

// The words of Marks for the i below `end` for which test(i) holds.
template <class Exec, class Test>
Buffer<u64> mark_words(Exec& exec, u64 end, const Test& test) {
  return tabulate<u64>(exec, end / Marks::kWordBits + 1, [=] LINKRANK_KERNEL(u64 index) {
    const u64 first = index * Marks::kWordBits;
    u64 word = 0;
    for (u64 i = first; i < lesser(first + Marks::kWordBits, end); ++i) {
      word |= u64{test(i) ? 1U : 0U} << (i - first);
    }
    return word;
  });
}

// The mark must not be set yet.
LINKRANK_HOST_DEVICE inline void add_mark(const Buffer<u64>& words, u64 index) {
  atomic_add(&words[index / Marks::kWordBits], Marks::bit(index));
}

template <class Exec>
Marks count_marks(Exec& exec, const Buffer<u64>& words, u64 end) {
  const Buffer<u64> before = offsets_of(
      exec, words.size(), [=] LINKRANK_KERNEL(u64 index) { return Marks::members(words[index]); });
  const u64 count = read_last(exec, before);
  return count == 0 || count == end ? Marks{count} : Marks{count, words, before};
}

}  // namespace linkrank
