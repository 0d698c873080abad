// What is read from ranks of which each process has a range. Each asks for what it likes.
#pragma once

#include "impl/commit/tree.h"
#include "impl/group/group.h"

namespace linkrank {

struct Questions {
  Parcel<u64> asked;   // of this process, counted from the start of its range
  Buffer<u64> places;  // of each own question's answer, once all have answered in order
};

// Sends each number to the process whose range holds it; one beyond them all goes to the last.
Questions ask_owners(Cpu& cpu, Group& group, Buffer<u64> numbers, const Cuts& starts);

Buffer<double> look_up(Cpu& cpu, Group& group, const Cuts& starts, const Buffer<double>& own,
                       const Buffer<u64>& vertices);

struct Ranked {
  Buffer<u32> vertices;
  Buffer<double> ranks;
};

// At least the `count` highest, or all, by rank. `by_rank` sorts this process's own.
Ranked highest(Cpu& cpu, Group& group, const Cuts& starts, const Buffer<double>& own,
               const Buffer<u32>& by_rank, u64 count);

// It has the root and the subtree roots, but gives no proofs.
Tree tree_of(Cpu& cpu, Group& group, const Cuts& starts, const Buffer<double>& own);

}  // namespace linkrank
