// The CPU's hot loops: every row's ordered sum of rank times weight.
#pragma once

#include "impl/exec/cpu/cpu.h"
#include "impl/iterate/exchange.h"
#include "impl/iterate/matrix.h"
#include "impl/iterate/sweep.h"
#include "impl/ordered_sum/step.h"

namespace linkrank {

// Takes the sums of consecutive rows, with the vectors of a row side by side, on any thread.
using TakeSums = FunctionRef<void(u64 first_row, u64 rows, const double* sums)>;

void sum_slices(Cpu& cpu, const Matrix& matrix, const Sweep& sweep, TakeSums take);

// By the time it hands over a row's sum, it has no more use for that row's rank, nor for that of
// any column without a row.
class BinSums {
 public:
  BinSums(Cpu& cpu, const Matrix& matrix);

  void run(const double* ranks, TakeSums take, const Overlap* overlap) const;

 private:
  u64 scratch_each() const { return bins_.widest_part * (bins_.packed() ? 2 : 1); }
  void summarise_hubs(u64 part, const double* ranks) const;
  void send(u64 part, const double* ranks, double* scratch) const;
  template <bool kBare>
  void add_up(u64 bin, const double* ranks, double* sums) const;

  Cpu& cpu_;
  const Matrix& matrix_;
  const Bins& bins_;
  Buffer<double> sent_;
  Buffer<double> scratch_;
  Buffer<ordered::Piece> pieces_;
  Buffer<u64> hubs_;  // the parts that end with one
  Buffer<double> hub_sums_;
};

}  // namespace linkrank
