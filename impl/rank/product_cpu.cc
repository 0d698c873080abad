#include <array>

#include "impl/exec/cpu.h"
#include "impl/exec/search.h"
#include "impl/rank/product.h"

namespace linkrank {
namespace {

// How far ahead, in slots, a source's rank is asked for.
constexpr u64 kPrefetchDistance = 64;

// One thread's share of an iteration over kWidth vectors.
template <class Model, u32 kWidth>
class Worker {
 public:
  Worker(const SlicedMatrix& matrix, const Model& model, const Sweep& sweep)
      : matrix_(matrix),
        columns_(matrix.columns.data()),
        weights_(matrix.weights.data()),
        last_slot_(matrix.columns.size() - 1),
        model_(model),
        sweep_(sweep) {}

  [[gnu::always_inline]] void run(u64 first_group, u64 end_group) {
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
  using Values = std::array<double, kWidth>;

  // Adds one column of slots to the lanes' sums. The lanes are independent, which hides the latency
  // of both the additions and the loads.
  [[gnu::always_inline]] void add_column(u64 slot, Values* __restrict sums) const {
    const u32* const ahead =
        columns_ + (slot + kPrefetchDistance < last_slot_ ? slot + kPrefetchDistance : slot);
    for (u32 lane = 0; lane < kLanes; ++lane) {
      for (u32 vector = 0; vector < kWidth; vector += 8) {
        __builtin_prefetch(sweep_.ranks + u64{ahead[lane]} * kWidth + vector);
      }
      const double* const ranks = sweep_.ranks + u64{columns_[slot + lane]} * kWidth;
      const double weight = weights_[slot + lane];
      for (u32 vector = 0; vector < kWidth; ++vector) sums[lane][vector] += ranks[vector] * weight;
    }
  }

  [[gnu::always_inline]] void sum_slice(u64 group) {
    std::array<Values, kLanes> sums{};
    const u64 end = matrix_.group_starts[group + 1];
    for (u64 slot = matrix_.group_starts[group]; slot < end; slot += kLanes) {
      add_column(slot, sums.data());
    }
    const u64 first_row = matrix_.tiled_rows + (group - matrix_.tiled_rows) * kLanes;
    const u64 lanes = lesser<u64>(kLanes, matrix_.rows - first_row);
    for (u64 lane = 0; lane < lanes; ++lane) finish(first_row + lane, sums[lane]);
  }

  [[gnu::always_inline]] void sum_tiled_row(u64 row) {
    Values sum{};
    const u64 end = matrix_.group_starts[row + 1];
    for (u64 tile = matrix_.group_starts[row]; tile < end; tile += kTileSlots) {
      std::array<std::array<Values, kLanes>, kTileDepth> terms{};
      const u32 depth = SlicedMatrix::depth(tile, end);
      for (u32 k = 0; k < depth; ++k) add_column(tile + u64{k} * kLanes, terms[k].data());
      for (u32 lane = 0; lane < kLanes; ++lane) {
        for (u32 k = 0; k < depth; ++k) {
          for (u32 vector = 0; vector < kWidth; ++vector) sum[vector] += terms[k][lane][vector];
        }
      }
    }
    finish(row, sum);
  }

  [[gnu::always_inline]] void finish(u64 row, const Values& sum) {
    for (u32 vector = 0; vector < kWidth; ++vector) {
      sweep_.next[row * kWidth + vector] = model_.next_rank(
          model_.load(sweep_, row, vector), row, sum[vector], &tallies_[vector * Model::kWords]);
    }
  }

  const SlicedMatrix& matrix_;
  const u32* const columns_;
  const double* const weights_;
  const u64 last_slot_;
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
