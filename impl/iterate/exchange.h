#pragma once

#include <span>

#include "impl/exec/cpu/cpu.h"
#include "impl/iterate/labels.h"

namespace linkrank {

// Lets an exchange go on while the CPU's product runs. Any thread may call these; none throws.
struct Overlap {
  // Whether these columns' ranks may be read at once. Those of the rows may.
  FunctionRef<bool(u64 first_column, u64 end_column)> arrived;

  // The others may be read once the product's own thread is back from this.
  FunctionRef<void()> bring_in;

  // Hears once of each row, roughly in order, that it has its new rank. From the first call on, the
  // product reads only its rows' ranks.
  FunctionRef<void(u64 first_row, u64 rows)> rows_done;

  void all_done(Cpu& cpu, u64 rows) const {
    cpu.for_ranges(rows, Cpu::kGrain, [&](u64 begin, u64 end) { rows_done(begin, end - begin); });
  }
};

using RunProduct = FunctionRef<void(const Overlap*)>;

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

  // Runs a product that writes `ranks`, does the same, and joins everyone's tallies. On the CPU,
  // both may leave some ranks for the next product to bring in.
  virtual void step(RunProduct product, const Labels& /*labels*/, const Buffer<double>& /*ranks*/,
                    const Buffer<u64>& /*tallies*/) {
    product(nullptr);
  }

  // Takes the place of a next product.
  virtual void finish() {}

  u64 total(u64 own) {
    add_up({&own, 1});
    return own;
  }
};

}  // namespace linkrank
