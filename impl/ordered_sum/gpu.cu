// Ordered sums of terms that lie in memory: a thread, a warp or the whole GPU for a row, by length.
#include "impl/ordered_sum/ordered_sum.h"
#include "impl/ordered_sum/pieces.cuh"

namespace linkrank {
namespace {

using gpu_tuning::kLongestForThread;
constexpr u64 kLongestForWarp = ordered::kPieceTerms;

// The rows on a list.
struct ListedRows {
  Buffer<u64> list;
  Buffer<u64> offsets;
  Buffer<double> terms;

  __device__ ordered::Stretch stretch(u64 row) const {
    return {offsets[list[row]], offsets[list[row] + 1]};
  }

  __device__ ordered::Terms load(const ordered::Stretch& row, u64 tile, u32 /*vector*/) const {
    const u64 first =
        row.begin + tile * ordered::kTileTerms + u64{own_lane()} * ordered::kThreadTerms;
    ordered::Terms own;
#pragma unroll
    for (u32 k = 0; k < ordered::kThreadTerms; ++k)
      own.values[k] = first + k < row.end ? terms[first + k] : 0;
    return own;
  }
};

__global__ void __launch_bounds__(Gpu::kBlockThreads)
    sum_by_warps(const ListedRows rows, double* sums) {
  for (u64 row = grid_thread() / kWarpThreads; row < rows.list.size();
       row += grid_threads() / kWarpThreads) {
    const double sum = ordered::sum_by_warp(rows, rows.stretch(row));
    if (own_lane() == 0) sums[rows.list[row]] = sum;
  }
}

__global__ void __launch_bounds__(Gpu::kBlockThreads)
    sum_by_pieces(const ListedRows rows, const ordered::Relay relay, double* sums) {
  ordered::add_piece(rows, relay, [&](u32 row, u32 /*vector*/, double sum) {
    if (threadIdx.x == 0) sums[rows.list[row]] = sum;
  });
}

// Rows longer than `above`, up to `longest`. They are few, and their order does not matter.
Buffer<u64> list_rows(Gpu& gpu, const Buffer<u64>& offsets, u64 terms, u64 above, u64 longest) {
  const Buffer<u64> list = gpu.allocate<u64>(terms / above);
  const Buffer<u64> count = filled(gpu, 1, u64{0});
  gpu.for_each(offsets.size() - 1, [=] __device__(u64 row) {
    const u64 length = offsets[row + 1] - offsets[row];
    if (length > above && length <= longest) list[atomic_add(count.data(), u64{1})] = row;
  });
  return list.slice(0, read(gpu, count, 0));
}

}  // namespace

Buffer<double> ordered_sums(Gpu& gpu, const Buffer<u64>& offsets, const Buffer<double>& terms) {
  Buffer<double> sums = tabulate<double>(gpu, offsets.size() - 1, [=] __device__(u64 row) {
    double sum = 0;
    const u64 end = offsets[row + 1];
    if (end - offsets[row] > kLongestForThread) return sum;
    for (u64 at = offsets[row]; at < end; ++at) sum += terms[at];
    return sum;
  });

  const ListedRows medium{list_rows(gpu, offsets, terms.size(), kLongestForThread, kLongestForWarp),
                          offsets, terms};
  if (!medium.list.empty()) {
    const u32 blocks =
        gpu.blocks_for(medium.list.size() * kWarpThreads, 8 * gpu_tuning::kLoopWaves);
    gpu.launch<sum_by_warps>(blocks, Gpu::kBlockThreads, medium, sums.data());
  }

  const ListedRows longest{list_rows(gpu, offsets, terms.size(), kLongestForWarp, kMaxU64), offsets,
                           terms};
  if (!longest.list.empty()) {
    const u64 count = longest.list.size();
    const Buffer<u64> bounds = to_host(gpu, tabulate<u64>(gpu, 2 * count, [=] __device__(u64 i) {
                                         return offsets[longest.list[i % count] + i / count];
                                       }));
    const ordered::Relay relay(gpu,
                               local(gpu, ordered::cut_rows(gpu.host(), bounds.slice(0, count),
                                                            bounds.slice(count, count))),
                               1);
    gpu.launch<sum_by_pieces>(relay.blocks(), Gpu::kBlockThreads, longest, relay, sums.data());
  }
  return sums;
}

}  // namespace linkrank
