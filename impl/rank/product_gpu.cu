// One kernel finishes every row. Its first blocks join the pieces of the longest rows, the next
// give a warp to each other tiled row and vector, and the rest a thread to each row of the slices,
// or in a batch to each row and two vectors. So the slow serial work starts first, and the many
// short rows fill the GPU around it.
#include "impl/ordered_sum/pieces.cuh"
#include "impl/rank/product.h"

namespace linkrank {
namespace {

static_assert(kLanes == kWarpThreads && kTileDepth == ordered::kThreadTerms);

struct MatrixRows {
  const u64* group_starts;
  const u32* columns;
  const double* weights;
  Sweep sweep;

  MatrixRows(const SlicedMatrix& matrix, const Sweep& current)
      : group_starts(matrix.group_starts.data()),
        columns(matrix.columns.data()),
        weights(matrix.weights.data()),
        sweep(current) {}

  __device__ bool finished() const { return sweep.finished(); }
  __device__ u64 length(u64 row) const { return group_starts[row + 1] - group_starts[row]; }

  // A lane's next terms. The matrix streams through the caches, so that ranks stay in them.
  __device__ ordered::Terms terms(u64 first, u64 end, u32 lane, u32 vector) const {
    const u32 depth = SlicedMatrix::depth(first, end);
    u32 labels[kTileDepth];
    ordered::Terms own;
#pragma unroll
    for (u32 k = 0; k < kTileDepth; ++k) {
      labels[k] = k < depth ? __ldcs(columns + first + lane + k * kLanes) : 0;
    }
#pragma unroll
    for (u32 k = 0; k < kTileDepth; ++k) {
      own.values[k] = k < depth ? __ldcs(weights + first + lane + k * kLanes) : 0;
    }
#pragma unroll
    for (u32 k = 0; k < kTileDepth; ++k) {
      own.values[k] *= k < depth ? __ldg(sweep.ranks + sweep.at(labels[k], vector)) : 0;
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
      const u32 depth = SlicedMatrix::depth(first, end);
      u32 labels[kTileDepth];
      double2 ranks[kTileDepth];
#pragma unroll
      for (u32 k = 0; k < kTileDepth; ++k) {
        labels[k] = k < depth ? __ldg(columns + first + lane + k * kLanes) : 0;
      }
#pragma unroll
      for (u32 k = 0; k < kTileDepth; ++k) {
        const double* const source = sweep.ranks + sweep.at(labels[k], vector);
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

// How many threads share a sliced row.
u64 row_threads(u32 width) { return divide_up(width, 2); }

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
  constexpr u32 kWidest = Model::kBatches ? kWidestBatch : 1;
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
__global__ void __launch_bounds__(Gpu::kBlockThreads, 4)
    finish_rows(MatrixRows rows, const ordered::LongRows long_rows, const Schedule schedule,
                const Model model) {
  if (!kBatch) rows.sweep.width_bits = 0;
  const Sweep& sweep = rows.sweep;
  if (sweep.finished()) return;
  u64 tally[Model::kWords] = {};
  const auto finish = [&](const typename Model::Row& old, u64 row, u32 vector, double sum) {
    sweep.next[sweep.at(row, vector)] = model.next_rank(old, row, sum, tally);
  };

  if (blockIdx.x < schedule.first_warp_block) {
    const u32 row = blockIdx.x >> sweep.width_bits;
    const u32 vector = blockIdx.x % sweep.width();
    const double sum = ordered::join_pieces(rows, long_rows, row, vector);
    if (threadIdx.x == vector) finish(model.load(sweep, row, vector), row, vector, sum);
  } else if (blockIdx.x < schedule.first_slice_block) {
    const u32 warp = (blockIdx.x - schedule.first_warp_block) * ordered::kBlockWarps +
                     ordered::BlockTeam::warp();
    const u32 row = schedule.cut_rows + (warp >> sweep.width_bits);
    const u32 vector = warp % sweep.width();
    if (row < schedule.tiled_rows) {
      const double sum = ordered::sum_by_warp(rows, row, vector);
      if (ordered::WarpTeam::rank() == vector)
        finish(model.load(sweep, row, vector), row, vector, sum);
    }
  } else if (kBatch) {
    const u32 vector = threadIdx.x % sweep.width();
    sum_batch_slices(rows, schedule, [&](u64 row, double sum) {
      finish(model.load(sweep, row, vector), row, vector, sum);
    });
  } else {
    const u64 stride = u64{gridDim.x - schedule.first_slice_block} * Gpu::kBlockThreads;
    for (u64 index =
             u64{blockIdx.x - schedule.first_slice_block} * Gpu::kBlockThreads + threadIdx.x;
         index < schedule.rows - schedule.tiled_rows; index += stride) {
      const u64 row = schedule.tiled_rows + index;
      const u64 group = schedule.tiled_rows + index / kLanes;
      const typename Model::Row old = model.load(sweep, row, 0);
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

}  // namespace

struct Product<Gpu>::Pieces {
  ordered::LongRows long_rows;
};

RowLimits Product<Gpu>::limits(Gpu& gpu, u64 pairs, u32 width) {
  // No warp should get much more than its share of the pairs, or the GPU would idle waiting for it.
  // Up to that point, a lane is cheaper than a warp, and a warp than pieces.
  const u64 resident_warps = u64{gpu.blocks_for(kMaxU32, 1)} * ordered::kBlockWarps;
  const u64 share = pairs / resident_warps;
  return {.sliced = greater<u64>(share * row_threads(width) / 12, 64),
          .uncut = greater<u64>(share * 5 / 2, ordered::kPieceTerms)};
}

Product<Gpu>::Product(Gpu& gpu, const SlicedMatrix& matrix, u32 width)
    : gpu_(gpu),
      matrix_(matrix),
      pieces_(std::make_unique<Pieces>(
          ordered::cut_into_pieces(gpu, MatrixRows(matrix, {}), matrix.cut_rows, width))) {}

Product<Gpu>::~Product() = default;

template <class Model>
void Product<Gpu>::run(const Model& model, const Sweep& sweep) {
  if (matrix_.rows == 0) return;
  const MatrixRows rows(matrix_, sweep);
  ordered::prepare_pieces(gpu_, rows, pieces_->long_rows);

  Schedule schedule{matrix_.rows, matrix_.tiled_rows, matrix_.cut_rows};
  schedule.first_warp_block = matrix_.cut_rows * sweep.width();
  schedule.first_slice_block =
      schedule.first_warp_block +
      static_cast<u32>(divide_up(u64{matrix_.tiled_rows - matrix_.cut_rows} * sweep.width(),
                                 ordered::kBlockWarps));
  const u64 slice_threads = (matrix_.rows - matrix_.tiled_rows) * row_threads(sweep.width());
  const u32 blocks = schedule.first_slice_block + gpu_.blocks_for(slice_threads, 4);
  const auto kernel =
      sweep.width() > 1 ? finish_rows<Model, Model::kBatches> : finish_rows<Model, false>;
  kernel<<<blocks, Gpu::kBlockThreads, 0, gpu_.stream()>>>(rows, pieces_->long_rows, schedule,
                                                           model);
  gpu_.launched();
}

template void Product<Gpu>::run(const CyberModel&, const Sweep&);
template void Product<Gpu>::run(const PageRankModel&, const Sweep&);

}  // namespace linkrank
