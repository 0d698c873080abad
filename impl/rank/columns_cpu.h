// The CPU's innermost loop: adds columns of slots to the sums of their lanes. The lanes are
// independent, which hides the latency of both the additions and the loads.
#pragma once

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "impl/rank/sliced_matrix.h"

namespace linkrank {

// `sums` has a value for each lane and vector.
using AddColumns = void(const SlicedMatrix& matrix, const double* ranks, u64 first_slot,
                        u64 end_slot, double* sums);

// Scattered reads of ranks keep the hardware from running far enough ahead in the matrix.
inline void prefetch_column(const SlicedMatrix& matrix, u64 slot) {
  constexpr u64 kDistance = 1024;
  constexpr int kIntoL2 = 2;
  if (slot + kDistance >= matrix.columns.size()) return;
  for (u64 lane = 0; lane < kLanes; lane += 8) {
    __builtin_prefetch(&matrix.weights[slot + kDistance + lane], 0, kIntoL2);
    if (lane % 16 == 0) __builtin_prefetch(&matrix.columns[slot + kDistance + lane], 0, kIntoL2);
  }
}

template <u32 kWidth>
void add_columns(const SlicedMatrix& matrix, const double* ranks, u64 first_slot, u64 end_slot,
                 double* __restrict sums) {
  for (u64 slot = first_slot; slot < end_slot; slot += kLanes) {
    prefetch_column(matrix, slot);
    for (u64 lane = 0; lane < kLanes; ++lane) {
      const double* const source = ranks + u64{matrix.columns[slot + lane]} * kWidth;
      const double weight = matrix.weights[slot + lane];
      for (u32 vector = 0; vector < kWidth; ++vector)
        sums[lane * kWidth + vector] += source[vector] * weight;
    }
  }
}

#ifdef __x86_64__
// AVX-512 is no faster here: the loop waits for memory.
[[gnu::target("avx2")]] inline void add_columns_avx2(const SlicedMatrix& matrix,
                                                     const double* ranks, u64 first_slot,
                                                     u64 end_slot, double* sums) {
  constexpr u64 kQuads = kLanes / 4;
  __m256d quads[kQuads];
  for (u64 quad = 0; quad < kQuads; ++quad) quads[quad] = _mm256_loadu_pd(sums + 4 * quad);
  for (u64 slot = first_slot; slot < end_slot; slot += kLanes) {
    prefetch_column(matrix, slot);
    for (u64 quad = 0; quad < kQuads; ++quad) {
      const auto* const columns =
          reinterpret_cast<const __m128i*>(&matrix.columns[slot + 4 * quad]);
      const __m256i labels = _mm256_cvtepu32_epi64(_mm_loadu_si128(columns));
      quads[quad] += _mm256_i64gather_pd(ranks, labels, sizeof(double)) *
                     _mm256_loadu_pd(&matrix.weights[slot + 4 * quad]);
    }
  }
  for (u64 quad = 0; quad < kQuads; ++quad) _mm256_storeu_pd(sums + 4 * quad, quads[quad]);
}
#endif

// The best that this CPU can run. All give the same bits.
template <u32 kWidth>
AddColumns* choose_add_columns() {
#ifdef __x86_64__
  if (kWidth == 1 && __builtin_cpu_supports("avx2")) return add_columns_avx2;
#endif
  return add_columns<kWidth>;
}

}  // namespace linkrank
