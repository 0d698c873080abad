// Queues the GPU's kernels for a model.
#pragma once

#include "impl/iterate/kernels_gpu.cuh"

namespace linkrank {

// Works out the products of all labels but `skipped` rows.
inline void multiply_ranks(Gpu& gpu, const Matrix& matrix, const Sweep& sweep, double* products,
                           u64 skipped) {
  const double* const weights = matrix.weights.data();
  const u32* const odd_sources = matrix.slices.odd_sources.data();
  const u64 columns = matrix.pairs.columns;
  gpu.for_each(matrix.slices.padding - skipped, [=] __device__(u64 index) {
    const u64 label = index < sweep.first_row ? index : index + skipped;
    const u32 source = label < columns ? static_cast<u32>(label) : odd_sources[label - columns];
    products[label] = *sweep.source(source, 0) * __ldcs(weights + label);
  });
}

inline void gather_odd_ranks(Gpu& gpu, const Slices& slices, const Sweep& sweep, double* ranks) {
  const u32* const sources = slices.odd_sources.data();
  gpu.for_each(slices.odd_sources.size(),
               [=] __device__(u64 odd) { ranks[odd] = *sweep.source(sources[odd], 0); });
}

// Room for so many values, and then a 0 for padding.
inline Buffer<double> padded_values(Gpu& gpu, u64 count) {
  const Buffer<double> values = gpu.allocate<double>(count + 1);
  gpu.check(cudaMemsetAsync(&values[count], 0, sizeof(double), gpu.stream()), "filling");
  return values;
}

inline Schedule make_schedule(const Gpu& gpu, const Matrix& matrix, u32 width) {
  const Slices& slices = matrix.slices;
  const auto blocks_of = [](u64 warps) { return static_cast<u32>(divide_up(warps, kBlockWarps)); };
  Schedule schedule{matrix.labels.rows, slices.cut_rows,
                    static_cast<u32>(slices.slices_of(matrix.labels.rows))};
  schedule.first_long_block = blocks_of(u64{slices.tiled_rows - slices.cut_rows} * width);
  if (width > 1) {
    schedule.first_short_block = schedule.first_long_block;
    schedule.blocks =
        schedule.first_short_block +
        gpu.blocks_for(u64{schedule.slices} * kLanes * width / 2, gpu_tuning::kBatchWaves);
    return schedule;
  }
  const u32 long_blocks = blocks_of(slices.slices_of(slices.long_rows));
  schedule.first_short_block = schedule.first_long_block + long_blocks;
  // An odd number does not fall in step with the windows.
  const u32 needed = blocks_of(schedule.slices) - long_blocks;
  const u32 most =
      greater(gpu.blocks_for(kMaxU32, 1) / 2, needed / gpu_tuning::kShortSlicesPerWarp) | 1;
  schedule.blocks = schedule.first_short_block + lesser(needed, most);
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
    if (slices_.weighing == Weighing::kSources) {
      gathered_ = padded_values(gpu, slices_.odd_sources.size());
    } else if (slices_.weighing == Weighing::kProducts) {
      gathered_ = padded_values(gpu, slices_.padding);
      next_products_ = padded_values(gpu, slices_.padding);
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
  void run(const Model& model, const Sweep& sweep) {
    using enum Weighing;
    if (matrix_.labels.rows == 0) return;
    if (slices_.weighing == kProducts) {
      run_on_products(model, sweep);
    } else if (slices_.weighing == kSources) {
      gather_odd_ranks(gpu_, slices_, sweep, gathered_.data());
      launch<MatrixRows<kSources>>(model, sweep);
    } else if (relay_.width > 1) {
      launch<MatrixRows<kPairs>, Model::kBatches>(model, sweep);
    } else {
      launch<MatrixRows<kPairs>>(model, sweep);
    }
  }

 private:
  template <class Model>
  void run_on_products(const Model& model, const Sweep& sweep) {
    using enum Footprint;
    multiply_ranks(gpu_, matrix_, sweep, gathered_.data(), multiplied_rows_);
    if (slices_.footprint == kCached) {
      launch<MatrixRows<Weighing::kProducts, kCached>>(model, sweep);
    } else if (slices_.footprint == kScattered) {
      launch<MatrixRows<Weighing::kProducts, kScattered>>(model, sweep);
    } else {
      launch<MatrixRows<Weighing::kProducts, kLarge>>(model, sweep);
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
                    sweep};
    Schedule schedule = schedule_;
    const u32 slice_blocks = schedule.blocks - schedule.first_long_block;
    for (u32 segment = 1; segment < slices_.segments && slice_blocks != 0; ++segment) {
      add_segment<<<slice_blocks, Gpu::kBlockThreads, 0, gpu_.stream()>>>(rows, schedule);
      schedule.skipped += slices_.per_segment;
    }
    finish_rows<Model, kBatch>
        <<<relay_.blocks() + schedule.blocks, Gpu::kBlockThreads, 0, gpu_.stream()>>>(
            rows, relay_, schedule, model);
    gpu_.launched();
    relay_.after_launch();
  }

  Gpu& gpu_;
  const Matrix& matrix_;
  const Slices& slices_;
  Schedule schedule_;
  ordered::Relay relay_;
  Buffer<double> gathered_, next_products_;
  u64 multiplied_rows_ = 0;  // whose products the last iteration left
};

}  // namespace linkrank
