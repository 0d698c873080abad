#pragma once

#include <span>

#include "impl/exec/cpu/cpu.h"
#include "impl/iterate/labels.h"

namespace linkrank {

// Hears once of each row, on any thread and roughly in order, that it has its new rank. From the
// first call on, the product reads only its own rows' ranks. It must not throw.
using RowsDone = FunctionRef<void(u64 first_row, u64 rows)>;

inline void tell_all(Cpu& cpu, u64 rows, RowsDone done) {
  cpu.for_ranges(rows, Cpu::kGrain, [&](u64 begin, u64 end) { done(begin, end - begin); });
}

// Only the CPU's product tells of its rows, and only if it is given someone to tell.
using RunProduct = FunctionRef<void(const RowsDone*)>;

// Joins those who each iterate some rows of one matrix. Alone, there is nothing to do.
class Exchange {
 public:
  virtual ~Exchange() = default;

  // Whether all must learn of convergence together, so that none may queue iterations ahead.
  virtual bool in_step() const { return false; }

  // Replaces each word by its sum over all.
  virtual void add_up(std::span<u64> /*words*/) {}

  // Before the first product: brings in the ranks of the columns that are not rows here.
  virtual void begin(const Labels& /*labels*/, const Buffer<double>& /*ranks*/) {}

  // Runs a product that writes `ranks`, does the same, and joins everyone's tallies.
  virtual void step(RunProduct product, const Labels& /*labels*/, const Buffer<double>& /*ranks*/,
                    const Buffer<u64>& /*tallies*/) {
    product(nullptr);
  }

  u64 total(u64 own) {
    add_up({&own, 1});
    return own;
  }
};

}  // namespace linkrank
