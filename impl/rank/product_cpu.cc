#include <array>

#include "impl/exec/cpu/cpu.h"
#include "impl/exec/search.h"
#include "impl/rank/columns_cpu.h"
#include "impl/rank/product.h"

namespace linkrank {
namespace {

// One thread's share of an iteration over kWidth vectors.
template <class Model, u32 kWidth>
class Worker {
 public:
  Worker(const SlicedMatrix& matrix, const Model& model, const Sweep& sweep)
      : matrix_(matrix), model_(model), sweep_(sweep) {}

  void run(u64 first_group, u64 end_group) {
    for (u64 group = first_group; group < end_group; ++group) {
      if (group < matrix_.tiled_rows) {
        sum_tiled_row(group);
      } else {
        sum_slice(group);
      }
    }
    for (u32 word = 0; word < tallies_.size(); ++word) {
      if (tallies_[word] != 0) Model::Op::publish(sweep_.tallies + word, tallies_[word]);
    }
  }

 private:
  using Column = std::array<double, kLanes * kWidth>;

  void sum_slice(u64 group) {
    Column sums{};
    add_columns_(matrix_, sweep_.ranks, matrix_.group_starts[group],
                 matrix_.group_starts[group + 1], sums.data());
    const u64 first_row = matrix_.tiled_rows + (group - matrix_.tiled_rows) * kLanes;
    const u64 lanes = lesser<u64>(kLanes, matrix_.rows - first_row);
    for (u64 lane = 0; lane < lanes; ++lane) finish(first_row + lane, &sums[lane * kWidth]);
  }

  void sum_tiled_row(u64 row) {
    std::array<double, kWidth> sum{};
    const u64 end = matrix_.group_starts[row + 1];
    for (u64 tile = matrix_.group_starts[row]; tile < end; tile += kTileSlots) {
      std::array<Column, kTileDepth> terms{};
      const u32 depth = SlicedMatrix::depth(tile, end);
      for (u64 k = 0; k < depth; ++k) {
        add_columns_(matrix_, sweep_.ranks, tile + k * kLanes, tile + (k + 1) * kLanes,
                     terms[k].data());
      }
      for (u32 lane = 0; lane < kLanes; ++lane) {
        for (u32 k = 0; k < depth; ++k) {
          for (u32 vector = 0; vector < kWidth; ++vector)
            sum[vector] += terms[k][lane * kWidth + vector];
        }
      }
    }
    finish(row, sum.data());
  }

  void finish(u64 row, const double* sum) {
    for (u32 vector = 0; vector < kWidth; ++vector) {
      sweep_.next[row * kWidth + vector] = model_.next_rank(
          model_.load(sweep_, row, vector), row, sum[vector], &tallies_[vector * Model::kWords]);
    }
  }

  const SlicedMatrix& matrix_;
  AddColumns* const add_columns_ = choose_add_columns<kWidth>();
  const Model model_;
  const Sweep sweep_;
  std::array<u64, kWidth * Model::kWords> tallies_{};
};

template <class Model, u32 kWidth>
void run_groups(const SlicedMatrix& matrix, const Model& model, const Sweep& sweep, u64 first,
                u64 end) {
  if constexpr (Model::kBatches && kWidth < kWidestBatch) {
    if (sweep.width() > kWidth)
      return run_groups<Model, 2 * kWidth>(matrix, model, sweep, first, end);
  }
  Worker<Model, kWidth>(matrix, model, sweep).run(first, end);
}

}  // namespace

RowLimits Product<Cpu>::limits(Cpu& cpu, u64 pairs, u32 /*width*/) {
  // A slice must stay a small part of one thread's work, and its padding a small part of all.
  const u64 slices = greater<u64>(u64{cpu.context().pool.threads()} * 8, 128);
  return {.sliced = greater<u64>(pairs / (slices * kLanes), kLanes), .uncut = kMaxU64};
}

template <class Model>
void Product<Cpu>::run(const Model& model, const Sweep& sweep) {
  if (sweep.finished()) return;
  // A group costs its slots, and about two more columns to finish.
  const auto cost_before = [&](u64 group) {
    return matrix_.group_starts[group] + group * 2 * kLanes;
  };
  const auto group_at = [&](u64 cost) {
    return partition_point(0, matrix_.groups(),
                           [&](u64 group) { return cost_before(group) < cost; });
  };
  cpu_.for_ranges(cost_before(matrix_.groups()), 4 * Cpu::kGrain, [&](u64 begin, u64 end) {
    run_groups<Model, 1>(matrix_, model, sweep, group_at(begin), group_at(end));
  });
}

template void Product<Cpu>::run(const CyberModel&, const Sweep&);
template void Product<Cpu>::run(const PageRankModel&, const Sweep&);

}  // namespace linkrank
