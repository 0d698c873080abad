#pragma once

#include <span>

#include "impl/iterate/labels.h"

namespace linkrank {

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

  // After each product: the same, and joins everyone's tallies.
  virtual void share(const Labels& /*labels*/, const Buffer<double>& /*ranks*/,
                     const Buffer<u64>& /*tallies*/) {}

  u64 total(u64 own) {
    add_up({&own, 1});
    return own;
  }
};

}  // namespace linkrank
