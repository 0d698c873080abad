// Hands the CPU's sums to a model.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "impl/exec/cpu/instructions.h"
#include "impl/iterate/exchange.h"
#include "impl/iterate/sums_cpu.h"

namespace linkrank {

class CpuProduct {
 public:
  CpuProduct(Cpu& cpu, const Matrix& matrix, u32 /*width*/) : cpu_(cpu), matrix_(matrix) {
    if (matrix.binned) bins_.emplace(cpu, matrix);
  }

  bool in_place() const { return matrix_.binned; }
  static u64 iterations_to_queue(u64 /*wanted*/) { return 1; }
  static void start_over() {}

  template <class Model>
  void run(const Model& model, const Sweep& sweep, const Overlap* overlap = nullptr) {
    const auto take = [&](u64 first_row, u64 rows, const double* sums) {
      run_vectorised([&] {
        if (Model::kBatches && sweep.width() > 1) {
          finish_rows<cpu_tuning::kWidestBatch>(model, sweep, first_row, rows, sums);
        } else {
          finish_rows<1>(model, sweep, first_row, rows, sums);
        }
      });
      if (bins_ && overlap != nullptr) overlap->rows_done(first_row, rows);
    };
    if (bins_) return bins_->run(sweep.ranks, take, overlap);
    // Slices mix all sources, and have their rows in another order.
    if (overlap != nullptr) overlap->bring_in();
    sum_slices(cpu_, matrix_, sweep, take);
    if (overlap != nullptr) overlap->all_done(cpu_, matrix_.pairs.rows());
  }

  template <class Conclusion>
  void conclude(const Conclusion& conclusion) {
    cpu_.for_each(conclusion.sweep.width(), conclusion);
  }

 private:
  // The model and the sweep are copies, so that no store can alias them. Flags and biases have
  // loops of their own, so that the last one has elements of one size, and no choice, and is
  // vectorised.
  template <u32 kWidth, class Model>
  static void finish_rows(const Model model, Sweep sweep, u64 first_row, u64 rows,
                          const double* sums) {
    constexpr u64 kAtOnce = 256;
    sweep.width_bits = bits_below(kWidth);
    u64 tallies[Model::kWords][kWidth] = {};
    u64 frozen[kWidth];
    for (u32 vector = 0; vector < kWidth; ++vector)
      frozen[vector] = kWidth > 1 && sweep.frozen(vector);
    for (u64 first = 0; first < rows; first += kAtOnce) {
      const u64 count = lesser(kAtOnce, rows - first);
      const u64 start = sweep.row_at(first_row + first, 0);
      const u8* const narrow_flags = sweep.flags + first_row + first;
      u8 any_flags = 0;
      for (u64 row = 0; row < count; ++row) any_flags |= narrow_flags[row];
      double biases[kAtOnce * kWidth];
      for (u64 at = 0; at < count * kWidth; ++at) biases[at] = model.bias(start + at, at % kWidth);
      const auto finish = [&](const auto& flags_of) {
#pragma GCC ivdep  // NOLINT(clang-diagnostic-unknown-pragmas)
        for (u64 row = 0; row < count; ++row) {
#pragma GCC ivdep  // NOLINT(clang-diagnostic-unknown-pragmas)
#pragma GCC unroll 1
          for (u64 vector = 0; vector < kWidth; ++vector) {
            const u64 at = row * kWidth + vector;
            const Row old{sweep.ranks[start + at], biases[at], flags_of(row)};
            u64 own[Model::kWords] = {};
            const double rank = model.next_rank(old, sums[first * kWidth + at], own);
            sweep.next[start + at] = either(frozen[vector] != 0, old.rank, rank);
            for (u32 word = 0; word < Model::kWords; ++word) {
              tallies[word][vector] = Model::Op::join(tallies[word][vector], own[word]);
            }
          }
        }
      };
      // Without flags, much of a model's work folds away.
      if (kWidth == 1 && (any_flags & Model::kFlags) == 0) {
        finish([](u64) { return u64{0}; });
      } else {
        u64 flags[kAtOnce];
        std::copy_n(narrow_flags, count, flags);
        finish([&](u64 row) { return flags[row]; });
      }
    }
    for (u32 at = 0; at < kWidth * Model::kWords; ++at) {
      Model::Op::publish(sweep.tallies + at, tallies[at % Model::kWords][at / Model::kWords]);
    }
  }

  Cpu& cpu_;
  const Matrix& matrix_;
  std::optional<BinSums> bins_;
};

}  // namespace linkrank
