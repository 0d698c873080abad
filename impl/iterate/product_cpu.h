// Hands the CPU's sums to a model.
#pragma once

#include <array>
#include <optional>

#include "impl/exec/cpu/instructions.h"
#include "impl/iterate/sums_cpu.h"

namespace linkrank {

class CpuProduct {
 public:
  CpuProduct(Cpu& cpu, const Matrix& matrix, u32 /*width*/) : cpu_(cpu), matrix_(matrix) {
    if (matrix.binned) bins_.emplace(cpu, matrix);
  }

  bool in_place() const { return matrix_.binned; }
  static u64 iterations_to_queue(u64 /*done*/) { return 1; }

  template <class Model>
  void run(const Model& model, const Sweep& sweep) {
    const auto take = [&](u64 first_row, u64 rows, const double* sums) {
      run_vectorised([&] {
        if (Model::kBatches && sweep.width() > 1) {
          finish_batch(model, sweep, first_row, rows, sums);
        } else {
          finish_rows(model, sweep, first_row, rows, sums);
        }
      });
    };
    if (bins_) {
      bins_->run(sweep.ranks, take);
    } else {
      sum_slices(cpu_, matrix_, sweep, take);
    }
  }

 private:
  // The model and the sweep are copies, so that no store can alias them.
  template <class Model>
  static void finish_rows(const Model model, Sweep sweep, u64 first_row, u64 rows,
                          const double* sums) {
    sweep.width_bits = 0;
    u64 tally[Model::kWords] = {};
#pragma GCC ivdep
    for (u64 i = 0; i < rows; ++i) {
      sweep.next[sweep.row_at(first_row + i, 0)] =
          model.next_rank(sweep.load(model, first_row + i, 0), sums[i], tally);
    }
    for (u32 word = 0; word < Model::kWords; ++word) {
      Model::Op::publish(sweep.tallies + word, tally[word]);
    }
  }

  template <class Model>
  static void finish_batch(const Model model, Sweep sweep, u64 first_row, u64 rows,
                           const double* sums) {
    constexpr u32 kWidth = cpu_tuning::kWidestBatch;
    sweep.width_bits = bits_below(kWidth);
    u64 tallies[Model::kWords][kWidth] = {};
    u64 frozen[kWidth];
    for (u32 vector = 0; vector < kWidth; ++vector) frozen[vector] = sweep.frozen(vector) ? 1 : 0;
    for (u64 i = 0; i < rows; ++i) {
#pragma GCC ivdep
#pragma GCC unroll 1
      for (u32 vector = 0; vector < kWidth; ++vector) {
        u64 own[Model::kWords] = {};
        const Row old = sweep.load(model, first_row + i, vector);
        const double rank = model.next_rank(old, sums[i * kWidth + vector], own);
        sweep.next[sweep.row_at(first_row + i, vector)] = frozen[vector] != 0 ? old.rank : rank;
        for (u32 word = 0; word < Model::kWords; ++word) {
          tallies[word][vector] = Model::Op::join(tallies[word][vector], own[word]);
        }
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
