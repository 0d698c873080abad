// Queues the GPU's kernels for a model.
#pragma once

#include <algorithm>
#include <utility>

#include "impl/iterate/exchange.h"
#include "impl/iterate/kernels_gpu.cuh"

namespace linkrank {

// Labels that a loop leaves out.
struct Gap {
  u64 first = 0, count = 0;

  __device__ u64 past(u64 label) const { return label < first ? label : label + count; }
};

// Works out the products of all labels but those of two gaps.
struct RankMultiplier {
  Sweep sweep;
  const double* weights;
  const u32* odd_sources;
  double* products;
  u64 columns, padding;
  Gap rows, idle;
  u64 count;

  __device__ void operator()(u64 index) const {
    const u64 label = idle.past(rows.past(index));
    if (label == padding) {
      products[label] = 0;
      return;
    }
    const u32 source = label < columns ? static_cast<u32>(label) : odd_sources[label - columns];
    products[label] = *sweep.source(source, 0) * __ldcs(weights + label);
  }
};

// After them comes a 0, for padding.
inline void gather_odd_ranks(Gpu& gpu, const Slices& slices, const Sweep& sweep, double* ranks,
                             bool padding_too) {
  const Buffer<u32> sources = slices.odd_sources;
  gpu.for_each(sources.size() + (padding_too ? 1 : 0), [=] __device__(u64 odd) {
    ranks[odd] = odd < sources.size() ? *sweep.source(sources[odd], 0) : 0;
  });
}

inline Schedule make_schedule(const Gpu& gpu, const Matrix& matrix, u32 width) {
  using namespace gpu_tuning;
  const Slices& slices = matrix.slices;
  const u32 block_warps = slices.wide ? kWideBlockThreads / kWarpThreads : kBlockWarps;
  const auto blocks_of = [&](u64 warps) { return static_cast<u32>(divide_up(warps, block_warps)); };
  Schedule schedule{matrix.labels.rows, slices.cut_rows,
                    static_cast<u32>(slices.slices_of(matrix.labels.rows))};
  schedule.warps = block_warps;
  schedule.first_long_block = blocks_of(u64{slices.tiled_rows - slices.cut_rows} * width);
  if (width > 1) {
    schedule.first_short_block = schedule.first_long_block;
    schedule.blocks = schedule.first_short_block +
                      gpu.blocks_for(u64{schedule.slices} * kLanes * width / 2, kBatchWaves);
    return schedule;
  }
  const u32 long_blocks = blocks_of(slices.slices_of(slices.long_rows));
  schedule.first_short_block = schedule.first_long_block + long_blocks;
  const u32 needed = blocks_of(schedule.slices) - long_blocks;
  const auto per_warp = static_cast<u32>(
      std::clamp(kShortTermsPerThread * schedule.rows * slices.segments / (slices.slots + 1),
                 kShortSlicesPerWarp[0], kShortSlicesPerWarp[1]));
  const u32 resident = blocks_of(gpu.blocks_for(kMaxU32, 1) / 2 * kBlockWarps);
  schedule.turns = lesser(per_warp, needed / resident + 1);
  schedule.blocks =
      schedule.first_short_block + static_cast<u32>(divide_up(needed, schedule.turns));
  return schedule;
}

class GpuProduct {
 public:
  GpuProduct(Gpu& gpu, const Matrix& matrix, u32 width)
      : gpu_(gpu),
        matrix_(matrix),
        slices_(matrix.slices),
        schedule_(make_schedule(gpu, matrix, width)),
        relay_(gpu, slices_.cuts, width) {
    if (slices_.weighing == Weighing::kProducts) {
      gathered_ = gpu.allocate<double>(matrix.weights.size());
      next_products_ = gpu.allocate<double>(matrix.weights.size());
    } else if (slices_.weighing == Weighing::kSources) {
      gathered_ = gpu.allocate<double>(slices_.odd_sources.size() + 1);
    }
  }

  bool in_place() const { return slices_.weighing == Weighing::kProducts; }

  u64 iterations_to_queue(u64 wanted) const {
    using namespace gpu_tuning;
    const u64 terms = (slices_.slots + matrix_.labels.rows) * relay_.width;
    return lesser(lesser(greater(wanted, kFewestQueued), kMostQueued),
                  divide_up(kMostQueuedTerms, terms + 1));
  }

  // The next ranks will not be those that the last run wrote.
  void start_over() { multiplied_rows_ = 0; }

  template <class Model>
  void run(const Model& model, const Sweep& sweep, const Overlap* /*overlap*/ = nullptr) {
    using enum Weighing;
    if (matrix_.labels.rows == 0) return;
    if (slices_.weighing == kProducts) return run_on_products(model, sweep);
    if (slices_.weighing == kSources) {
      gather_odd_ranks(gpu_, slices_, sweep, gathered_.data(), runs_++ == 0);
      launch<MatrixRows<kSources>>(model, sweep);
    } else if (relay_.width > 1) {
      launch<MatrixRows<kPairs>, Model::kBatches>(model, sweep);
    } else {
      launch<MatrixRows<kPairs>>(model, sweep);
    }
  }

  // A small graph waits on launches. So this one also works out the next products, unless some need
  // the shared rank that it has yet to move on.
  template <class Conclusion>
  void conclude(const Conclusion& conclusion) {
    multiplied_all_ = in_place() && matrix_.rowless() == 0;
    const RankMultiplier multiply =
        multiplied_all_ ? multiplier_for(conclusion.sweep) : RankMultiplier{};
    gpu_.for_each(kWarpThreads + multiply.count, [=] __device__(u64 index) {
      if (index < conclusion.sweep.width()) conclusion(index);
      if (index >= kWarpThreads) multiply(index - kWarpThreads);
    });
  }

 private:
  // For the products that the last run did not leave.
  RankMultiplier multiplier_for(const Sweep& sweep) const {
    // What weighs nothing needs writing only once in each buffer.
    const bool fresh = runs_ < 2;
    const u64 columns = matrix_.pairs.columns;
    const u64 weighted = greater<u64>(matrix_.weighted_labels, matrix_.labels.shared);
    const Gap rows{sweep.first_row, multiplied_rows_};
    const Gap idle{weighted, fresh ? 0 : columns - weighted};
    return {sweep,
            matrix_.weights.data(),
            slices_.odd_sources.data(),
            gathered_.data(),
            columns,
            slices_.padding,
            rows,
            idle,
            slices_.padding - rows.count - idle.count + (fresh ? 1 : 0)};
  }

  template <class Model>
  void run_on_products(const Model& model, const Sweep& sweep) {
    if (!std::exchange(multiplied_all_, false)) {
      const RankMultiplier multiply = multiplier_for(sweep);
      gpu_.for_each(multiply.count, multiply);
    }
    ++runs_;
    if (slices_.cached) {
      launch<MatrixRows<Weighing::kProducts, true>>(model, sweep);
    } else {
      launch<MatrixRows<Weighing::kProducts>>(model, sweep);
    }
    std::swap(gathered_, next_products_);
    multiplied_rows_ = matrix_.labels.rows;
  }

  template <class Rows, bool kBatch = false, class Model>
  void launch(const Model& model, const Sweep& sweep) {
    const Rows rows{slices_.group_starts.data(),
                    slices_.lengths.data(),
                    slices_.sources.data(),
                    matrix_.weights.data(),
                    gathered_.data(),
                    next_products_.data(),
                    slices_.tiled_rows,
                    static_cast<u32>(matrix_.pairs.columns),
                    slices_.padding,
                    slices_.codes,
                    sweep};
    Schedule schedule = schedule_;
    const u32 slice_blocks = schedule.blocks - schedule.first_long_block;
    for (u32 segment = 1; segment < slices_.segments && slice_blocks != 0; ++segment) {
      gpu_.launch<add_segment<Rows>>(slice_blocks, Gpu::kBlockThreads, rows, schedule);
      schedule.skipped += slices_.per_segment;
    }
    const auto finish = [&](const ordered::Relay& relay, const Schedule& rest) {
      if (relay.blocks() + rest.blocks == 0) return;
      gpu_.launch<finish_rows<Model, kBatch, Rows>>(
          relay.blocks() + rest.blocks, rest.warps * kWarpThreads, rows, relay, rest, model);
    };
    // A piece takes a block of the usual width.
    finish(relay_, slices_.wide ? Schedule{.warps = kBlockWarps} : schedule);
    if (slices_.wide) finish({}, schedule);
    relay_.after_launch();
  }

  Gpu& gpu_;
  const Matrix& matrix_;
  const Slices& slices_;
  Schedule schedule_;
  ordered::Relay relay_;
  Buffer<double> gathered_, next_products_;
  u64 runs_ = 0;
  u64 multiplied_rows_ = 0;  // whose products the last iteration left
  bool multiplied_all_ = false;
};

}  // namespace linkrank
