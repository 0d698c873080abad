// Makes Marks, for portable sources.
#pragma once

#include <optional>

#include "impl/core/marks.h"
#include "impl/exec/algorithms.h"

namespace linkrank {

// The words of Marks for the i below `end` for which test(i) holds.
template <class Exec, class Test>
Buffer<u64> mark_words(Exec& exec, u64 end, const Test& test) {
#ifdef __CUDACC__
  const Buffer<u64> words = exec.template allocate<u64>(end / Marks::kWordBits + 1);
  exec.for_each(words.size() * Marks::kWordBits,
                [=, out = words.as<u32>().data()] __device__(u64 i) {
                  const u32 half = __ballot_sync(kWholeWarp, i < end && test(i));
                  if (own_lane() == 0) out[i / kWarpThreads] = half;
                });
  return words;
#else
  return tabulate<u64>(exec, end / Marks::kWordBits + 1, [=] LINKRANK_KERNEL(u64 index) {
    const u64 first = index * Marks::kWordBits;
    u64 word = 0;
    for (u64 i = first; i < lesser(first + Marks::kWordBits, end); ++i) {
      word |= u64{test(i) ? 1U : 0U} << (i - first);
    }
    return word;
  });
#endif
}

// Calls body(member, its place among the members).
template <class Exec, class Body>
void for_each_mark(Exec& exec, const Marks& marks, const Body& body) {
  const u64 end = marks.uniform() ? marks.count : marks.words.size() * Marks::kWordBits;
  // A GPU's threads should write side by side, unless nearly all would have nothing to write.
  if (marks.uniform() || (Exec::kIsGpu && marks.count > 2 * marks.words.size())) {
    exec.for_each(end, [=] LINKRANK_KERNEL(u64 index) {
      if (marks.has(index)) body(index, marks.before(index));
    });
    return;
  }
  const auto take_word = [=] LINKRANK_KERNEL(u64 index) {
    u64 place = marks.before_word[index];
    for (u64 word = marks.words[index]; word != 0; word &= word - 1) {
      body(index * Marks::kWordBits + Marks::lowest(word), place++);
    }
  };
  exec.for_each(marks.words.size(), take_word, cpu_tuning::kGrain / 8);
}

// The mark must not be set yet.
LINKRANK_HOST_DEVICE inline void add_mark(const Buffer<u64>& words, u64 index) {
  atomic_add(&words[index / Marks::kWordBits], Marks::bit(index));
}

// Knowing their count saves a GPU a wait.
template <class Exec>
Marks count_marks(Exec& exec, const Buffer<u64>& words, u64 end, std::optional<u64> known = {}) {
  const Buffer<u64> before = offsets_of(
      exec, words.size(), [=] LINKRANK_KERNEL(u64 index) { return Marks::members(words[index]); });
  const u64 count = known ? *known : read_last(exec, before);
  return count == 0 || count == end ? Marks{count} : Marks{count, words, before};
}

}  // namespace linkrank
