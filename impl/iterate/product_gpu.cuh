// One kernel finishes every row. Its first blocks join the pieces of the longest rows, the next
// give a warp to each other tiled row and vector, and the rest a thread to each row of the slices,
// or in a batch to each row and two vectors. So the slow serial work starts first, and the many
// short rows fill the GPU around it.
#pragma once

#include "impl/iterate/matrix.h"
#include "impl/iterate/sweep.h"
#include "impl/ordered_sum/pieces.cuh"

namespace linkrank {

static_assert(kLanes == kWarpThreads && kTileDepth == ordered::kThreadTerms);

struct MatrixRows {
  const u64* group_starts;
  const u32* sources;
  const double* weights;
  Sweep sweep;

  MatrixRows(const Matrix& matrix, const Sweep& current)
      : group_starts(matrix.slices.group_starts.data()),
        sources(matrix.slices.sources.data()),
        weights(matrix.weights.data()),
        sweep(current) {}

  __device__ bool finished() const { return sweep.finished(); }
  __device__ u64 length(u64 row) const { return group_starts[row + 1] - group_starts[row]; }

  // A lane's next terms. The matrix streams through the caches, so that ranks stay in them.
  __device__ ordered::Terms terms(u64 first, u64 end, u32 lane, u32 vector) const {
    const u32 depth = Slices::depth(first, end);
    u32 labels[kTileDepth];
    ordered::Terms own;
#pragma unroll
    for (u32 k = 0; k < kTileDepth; ++k) {
      labels[k] = k < depth ? __ldcs(sources + first + lane + k * kLanes) : 0;
    }
#pragma unroll
    for (u32 k = 0; k < kTileDepth; ++k) {
      own.values[k] = k < depth ? __ldcs(weights + first + lane + k * kLanes) : 0;
    }
#pragma unroll
    for (u32 k = 0; k < kTileDepth; ++k) {
      own.values[k] *= k < depth ? __ldg(sweep.source(labels[k], vector)) : 0;
    }
    return own;
  }

  __device__ ordered::Terms load(u64 row, u64 tile, u32 vector) const {
    return terms(group_starts[row] + tile * kTileSlots, group_starts[row + 1],
                 ordered::WarpTeam::rank(), vector);
  }

  // A sliced row's sums for an even vector and the next. A batch waits on its loads of ranks, and
  // these are twice as wide. Several warps read the slice, so it stays in the caches.
  __device__ double2 two_sums(u64 group, u32 lane, u32 vector) const {
    double2 sums{};
    for (u64 first = group_starts[group], end = group_starts[group + 1]; first < end;
         first += kTileSlots) {
      const u32 depth = Slices::depth(first, end);
      u32 labels[kTileDepth];
      double2 ranks[kTileDepth];
#pragma unroll
      for (u32 k = 0; k < kTileDepth; ++k) {
        labels[k] = k < depth ? __ldg(sources + first + lane + k * kLanes) : 0;
      }
#pragma unroll
      for (u32 k = 0; k < kTileDepth; ++k) {
        const double* const source = sweep.source(labels[k], vector);
        ranks[k] = k < depth ? __ldg(reinterpret_cast<const double2*>(source)) : double2{};
      }
#pragma unroll
      for (u32 k = 0; k < kTileDepth; ++k) {
        const double weight = k < depth ? __ldg(weights + first + lane + k * kLanes) : 0;
        sums.x += ranks[k].x * weight;
        sums.y += ranks[k].y * weight;
      }
    }
    return sums;
  }
};

// Which blocks do what.
struct Schedule {
  u32 rows, tiled_rows, cut_rows;
  u32 first_warp_block;
  u32 first_slice_block;
};

// Joins the block's tallies. A thread's vector is its index modulo the width.
template <class Model>
__device__ void publish(const Sweep& sweep, u64 (&tally)[Model::kWords]) {
  using Op = typename Model::Op;
  constexpr u32 kWidest = Model::kBatches ? gpu_tuning::kWidestBatch : 1;
  __shared__ u64 by_warp[ordered::kBlockWarps][kWidest * Model::kWords];
  const u32 lane = ordered::WarpTeam::rank();
#pragma unroll
  for (u32 word = 0; word < Model::kWords; ++word) {
    u64 value = tally[word];
    for (u32 distance = kWarpThreads / 2; distance >= sweep.width(); distance /= 2) {
      value = Op::join(value, __shfl_down_sync(kWholeWarp, value, distance));
    }
    if (lane < sweep.width())
      by_warp[ordered::BlockTeam::warp()][lane * Model::kWords + word] = value;
  }
  __syncthreads();
  if (threadIdx.x >= sweep.width() * Model::kWords) return;
  u64 value = 0;
  for (const auto& words : by_warp) value = Op::join(value, words[threadIdx.x]);
  if (value != 0) Op::publish(sweep.tallies + threadIdx.x, value);
}

// Calls finish(row, sum) for this thread's share of a batch's sliced rows. A warp takes 64 sums at
// a time, and deals them out so that a thread's vector is its index modulo the width.
template <class Finish>
__device__ void sum_batch_slices(const MatrixRows& rows, const Schedule& schedule,
                                 const Finish& finish) {
  const u32 width_bits = rows.sweep.width_bits;
  const u32 lane = ordered::WarpTeam::rank();
  const u32 warp_rows = 2 * kWarpThreads >> width_bits;
  const u64 warps = u64{gridDim.x - schedule.first_slice_block} * ordered::kBlockWarps;
  const u64 warp = u64{blockIdx.x - schedule.first_slice_block} * ordered::kBlockWarps +
                   ordered::BlockTeam::warp();
  for (u64 index = warp * warp_rows; index < schedule.rows - schedule.tiled_rows;
       index += warps * warp_rows) {
    const double2 sums =
        rows.two_sums(schedule.tiled_rows + index / kLanes,
                      index % kLanes + (2 * lane >> width_bits), 2 * lane % rows.sweep.width());
#pragma unroll
    for (u32 half = 0; half < 2; ++half) {
      const u32 place = half * kWarpThreads + lane;
      const double even = __shfl_sync(kWholeWarp, sums.x, static_cast<int>(place / 2));
      const double odd = __shfl_sync(kWholeWarp, sums.y, static_cast<int>(place / 2));
      const u64 row = schedule.tiled_rows + index + (place >> width_bits);
      if (row < schedule.rows) finish(row, place % 2 == 0 ? even : odd);
    }
  }
}

template <class Model, bool kBatch>
__global__ void __launch_bounds__(Gpu::kBlockThreads, gpu_tuning::kProductBlocksResident)
    finish_rows(MatrixRows rows, const ordered::LongRows long_rows, const Schedule schedule,
                const Model model) {
  if (!kBatch) rows.sweep.width_bits = 0;
  const Sweep& sweep = rows.sweep;
  if (sweep.finished()) return;
  u64 tally[Model::kWords] = {};
  const auto finish = [&](const Row& old, u64 row, u32 vector, double sum) {
    sweep.next[sweep.row_at(row, vector)] =
        kBatch && sweep.frozen(vector) ? old.rank : model.next_rank(old, sum, tally);
  };

  if (blockIdx.x < schedule.first_warp_block) {
    const u32 row = blockIdx.x >> sweep.width_bits;
    const u32 vector = blockIdx.x % sweep.width();
    const double sum = ordered::join_pieces(rows, long_rows, row, vector);
    if (threadIdx.x == vector) finish(sweep.load(model, row, vector), row, vector, sum);
  } else if (blockIdx.x < schedule.first_slice_block) {
    const u32 warp = (blockIdx.x - schedule.first_warp_block) * ordered::kBlockWarps +
                     ordered::BlockTeam::warp();
    const u32 row = schedule.cut_rows + (warp >> sweep.width_bits);
    const u32 vector = warp % sweep.width();
    if (row < schedule.tiled_rows) {
      const double sum = ordered::sum_by_warp(rows, row, vector);
      if (ordered::WarpTeam::rank() == vector)
        finish(sweep.load(model, row, vector), row, vector, sum);
    }
  } else if (kBatch) {
    const u32 vector = threadIdx.x % sweep.width();
    sum_batch_slices(rows, schedule, [&](u64 row, double sum) {
      finish(sweep.load(model, row, vector), row, vector, sum);
    });
  } else {
    const u64 stride = u64{gridDim.x - schedule.first_slice_block} * Gpu::kBlockThreads;
    for (u64 index =
             u64{blockIdx.x - schedule.first_slice_block} * Gpu::kBlockThreads + threadIdx.x;
         index < schedule.rows - schedule.tiled_rows; index += stride) {
      const u64 row = schedule.tiled_rows + index;
      const u64 group = schedule.tiled_rows + index / kLanes;
      const Row old = sweep.load(model, row, 0);
      double sum = 0;
      for (u64 first = rows.group_starts[group], end = rows.group_starts[group + 1]; first < end;
           first += kTileSlots) {
        sum = rows.terms(first, end, index % kLanes, 0).added_to(sum);
      }
      finish(old, row, 0, sum);
    }
  }
  publish<Model>(sweep, tally);
}

class GpuProduct {
 public:
  GpuProduct(Gpu& gpu, const Matrix& matrix, u32 width)
      : gpu_(gpu),
        matrix_(matrix),
        width_(width),
        long_rows_(
            ordered::cut_into_pieces(gpu, MatrixRows(matrix, {}), matrix.slices.cut_rows, width)) {}

  static bool in_place() { return false; }

  u64 iterations_to_queue(u64 done) const {
    using namespace gpu_tuning;
    const u64 terms = (matrix_.weights.size() + matrix_.labels.rows) * width_;
    return lesser(lesser(greater(done, kFewestQueued), kMostQueued),
                  divide_up(kMostQueuedTerms, terms + 1));
  }

  template <class Model>
  void run(const Model& model, const Sweep& sweep) {
    if (matrix_.labels.rows == 0) return;
    const MatrixRows rows(matrix_, sweep);
    ordered::prepare_pieces(gpu_, rows, long_rows_);

    Schedule schedule{matrix_.labels.rows, matrix_.slices.tiled_rows, matrix_.slices.cut_rows};
    const u64 warps = u64{schedule.tiled_rows - schedule.cut_rows} * width_;
    schedule.first_warp_block = schedule.cut_rows * width_;
    schedule.first_slice_block =
        schedule.first_warp_block + static_cast<u32>(divide_up(warps, ordered::kBlockWarps));
    const u64 slice_threads = (schedule.rows - schedule.tiled_rows) * divide_up(width_, 2);
    const u32 blocks =
        schedule.first_slice_block + gpu_.blocks_for(slice_threads, gpu_tuning::kProductWaves);
    const auto kernel =
        width_ > 1 ? finish_rows<Model, Model::kBatches> : finish_rows<Model, false>;
    kernel<<<blocks, Gpu::kBlockThreads, 0, gpu_.stream()>>>(rows, long_rows_, schedule, model);
    gpu_.launched();
  }

 private:
  Gpu& gpu_;
  const Matrix& matrix_;
  u32 width_;
  ordered::LongRows long_rows_;
};

}  // namespace linkrank
