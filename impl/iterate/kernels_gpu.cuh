// One kernel finishes every row. Its first blocks give a warp to each medium row and vector, the
// next a warp to each slice of long lanes, the next add the pieces of the longest rows, and the
// rest share the slices of short lanes. So the slow serial work starts first, and the many short
// rows fill the GPU around it. Before it, another adds up each segment but the last.
#pragma once

#include "impl/iterate/rows_gpu.cuh"
#include "impl/ordered_sum/pieces.cuh"

namespace linkrank {

// Which blocks do what, not counting those of the pieces.
struct Schedule {
  u32 rows, cut_rows, slices;
  u32 first_long_block, first_short_block, blocks;
  u32 warps;    // in a block
  u32 turns;    // the slices of short lanes that a warp takes
  u64 skipped;  // the slices of earlier segments

  __device__ u32 slice_of(u32 block) const {
    return (block - first_long_block) * warps + own_warp();
  }

  __device__ u32 first_slice(u32 block) const {
    const u32 short_blocks = block - lesser(block, first_short_block);
    return (block - first_long_block + short_blocks * (turns - 1)) * warps;
  }

  // Calls body(row, its walk) for this thread's lanes, of which the last may be no row. A block's
  // slices lie together, so that they share its cache.
  template <class Rows, class Body>
  __device__ void for_each_lane(const Rows& matrix, u32 block, const Body& body) const {
    const u32 end = lesser(first_slice(block + 1), slices);
    u32 slice = first_slice(block) + own_warp();
    if (slice >= end) return;
    for (SliceWalk next = matrix.walk(skipped + slice); slice < end; slice += warps) {
      const SliceWalk walk = next;
      next = matrix.walk(skipped + lesser(slice + warps, end - 1));
      body(matrix.row_in(slice), walk);
    }
  }

  template <class Rows>
  __device__ double sum_so_far(const Rows& matrix, u32 row) const {
    return skipped != 0 && row < rows ? __ldcs(matrix.carried(row)) : 0;
  }
};

// Joins the block's tallies. A thread's vector is its index modulo the width. Unless `all_lanes`
// have a tally, only the first for each vector does.
template <class Model, bool kBatch>
__device__ void publish(const Sweep& sweep, u64 (&tally)[Model::kWords], bool all_lanes) {
  using Op = typename Model::Op;
  __shared__ u64 by_warp[kBatch ? kBlockWarps : kWarpThreads]
                        [(kBatch ? gpu_tuning::kWidestBatch : 1) * Model::kWords];
  if (all_lanes) {
    for (u32 distance = kWarpThreads / 2; distance >= sweep.width(); distance /= 2) {
#pragma unroll
      for (u64& word : tally) word = Op::join(word, __shfl_down_sync(kWholeWarp, word, distance));
    }
  }
  if (own_lane() < sweep.width()) {
#pragma unroll
    for (u32 word = 0; word < Model::kWords; ++word) {
      by_warp[own_warp()][own_lane() * Model::kWords + word] = tally[word];
    }
  }
  __syncthreads();
  if (threadIdx.x >= sweep.width() * Model::kWords) return;
  u64 value = 0;
  for (u32 warp = 0; warp < blockDim.x / kWarpThreads; ++warp)
    value = Op::join(value, by_warp[warp][threadIdx.x]);
  if (value != 0) Op::publish(sweep.tallies + threadIdx.x, value);
}

// Calls finish(row, sum) for this thread's share of a batch's sliced rows. A warp takes 64 sums at
// a time, and deals them out so that a thread's vector is its index modulo the width.
template <class Rows, class Finish>
__device__ void sum_batch_slices(const Rows& rows, const Schedule& schedule, u32 block,
                                 const Finish& finish) {
  const u32 width_bits = rows.sweep.width_bits;
  const u32 lane = own_lane();
  const u32 warp_rows = 2 * kWarpThreads >> width_bits;
  const u64 warps = u64{schedule.blocks - schedule.first_long_block} * kBlockWarps;
  for (u64 index = u64{schedule.slice_of(block)} * warp_rows;
       index < schedule.rows - rows.tiled_rows; index += warps * warp_rows) {
    const double2 sums = rows.two_sums(index / kLanes, index % kLanes + (2 * lane >> width_bits),
                                       2 * lane % rows.sweep.width());
#pragma unroll
    for (u32 half = 0; half < 2; ++half) {
      const u32 place = half * kWarpThreads + lane;
      const double even = __shfl_sync(kWholeWarp, sums.x, static_cast<int>(place / 2));
      const double odd = __shfl_sync(kWholeWarp, sums.y, static_cast<int>(place / 2));
      const u64 row = rows.tiled_rows + index + (place >> width_bits);
      if (row < schedule.rows) finish(static_cast<u32>(row), place % 2 == 0 ? even : odd);
    }
  }
}

template <class Rows>
__global__ void __launch_bounds__(Gpu::kBlockThreads)
    add_segment(Rows rows, const Schedule schedule) {
  rows.sweep.width_bits = 0;
  if (rows.sweep.finished()) return;
  const u32 block = schedule.first_long_block + blockIdx.x;
  schedule.for_each_lane(rows, block, [&](u32 row, const SliceWalk& walk) {
    const double sum =
        rows.template added_to<gpu_tuning::kLaneDepth, false>(schedule.sum_so_far(rows, row), walk);
    if (row < schedule.rows) __stcs(rows.carried(row), sum);
  });
}

template <class Model, bool kBatch, class Rows>
__global__ void __launch_bounds__(gpu_tuning::kWideBlockThreads, 1)
    finish_rows(Rows rows, const ordered::Relay relay, const Schedule schedule, const Model model) {
  if (!kBatch) rows.sweep.width_bits = 0;
  const Sweep& sweep = rows.sweep;
  if (sweep.finished()) return;
  u64 tally[Model::kWords] = {};
  struct Old : Row {
    double weight;
  };
  const auto load = [&](u32 row, u32 vector) {
    return Old{sweep.load(model, row, vector),
               Rows::kProducts ? Rows::stream(rows.weights + sweep.row_at(row, 0)) : 0};
  };
  const auto finish = [&](const Old& old, u32 row, u32 vector, double sum) {
    const u64 at = sweep.row_at(row, vector);
    const double rank =
        kBatch && sweep.frozen(vector) ? old.rank : model.next_rank(old, sum, tally);
    if constexpr (Rows::kProducts) {
      __stcs(sweep.next + at, rank);
      rows.next_products[at] = rank * old.weight;
    } else {
      sweep.next[at] = rank;
    }
  };
  const auto finish_tiled = [&](u32 row, u32 vector, double sum) {
    if (own_lane() == vector) finish(load(row, vector), row, vector, sum);
  };

  const bool has_piece = blockIdx.x - schedule.first_short_block < relay.blocks();
  const u32 block = blockIdx.x - (blockIdx.x < schedule.first_short_block ? 0 : relay.blocks());
  if (has_piece) {
    if (!ordered::add_piece(rows, relay, finish_tiled)) return;
  } else if (block < schedule.first_long_block) {
    const u32 warp = block * schedule.warps + own_warp();
    const u32 row = schedule.cut_rows + (warp >> sweep.width_bits);
    const u32 vector = warp % sweep.width();
    if (row < rows.tiled_rows) {
      finish_tiled(row, vector, ordered::sum_by_warp(rows, rows.stretch(row), vector));
    }
  } else if constexpr (kBatch) {
    const u32 vector = threadIdx.x % sweep.width();
    sum_batch_slices(rows, schedule, block,
                     [&](u32 row, double sum) { finish(load(row, vector), row, vector, sum); });
  } else if (block >= schedule.first_short_block) {
    schedule.for_each_lane(rows, block, [&](u32 row, const SliceWalk& walk) {
      const Old old = load(lesser(row, schedule.rows - 1), 0);
      const double sum = rows.template added_to<gpu_tuning::kLaneDepth, Rows::kLooksAhead>(
          schedule.sum_so_far(rows, row), walk);
      if (row < schedule.rows) finish(old, row, 0, sum);
    });
  } else if (const u32 slice = schedule.slice_of(block); slice < schedule.slices) {
    const u32 row = rows.row_in(slice);
    const double sum = rows.template added_to<Rows::kLongDepth, true>(
        schedule.sum_so_far(rows, row), rows.walk(schedule.skipped + slice));
    if (row < schedule.rows) finish(load(row, 0), row, 0, sum);
  }
  publish<Model, kBatch>(sweep, tally, !has_piece && block >= schedule.first_long_block);
}

}  // namespace linkrank
