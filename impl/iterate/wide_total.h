// The wide sum of a whole vector, in one pass. For portable sources.
#pragma once

#include <array>

#include "impl/exec/algorithms.h"
#include "impl/iterate/wide_sum.h"
#ifndef __CUDACC__
#include "impl/exec/cpu/instructions.h"
#endif

namespace linkrank {

using WideDigits = std::array<u64, kWideDigits>;

// Calls term(i) once for each i, so it may also write element i of a vector.
template <class Exec, class Term>
WideDigits wide_digits(Exec& exec, u64 count, const Term& term) {
  WideDigits result{};
  if (count == 0) return result;
  const Buffer<u64> digits = filled(exec, kWideDigits, u64{0});
#ifdef __CUDACC__
  constexpr u64 kTermsPerThread = 8;
  const u64 threads =
      u64{exec.blocks_for(divide_up(count, kTermsPerThread), 1)} * Exec::kBlockThreads;
  exec.for_each(threads, [=] __device__(u64 thread) {
    u64 own[kWideDigits] = {};
    for (u64 i = thread; i < count; i += threads) wide_add(own, term(i));
    for (u32 place = 0; place < kWideDigits; ++place) {
      const u64 total = warp_total<Sum>(own[place]);
      if (own_lane() == 0) atomic_add(&digits[place], total);
    }
  });
#else
  exec.for_ranges(count, Exec::kGrain, [&](u64 begin, u64 end) {
    run_vectorised([&] {
      const Term local = term;  // NOLINT(performance-unnecessary-copy-initialization)
      u64 own[kWideDigits] = {};
      for (u64 i = begin, stop = end; i < stop; ++i) wide_add(own, local(i));
      for (u32 place = 0; place < kWideDigits; ++place) atomic_add(&digits[place], own[place]);
    });
  });
#endif
  copy(exec, digits, Buffer<u64>::borrowed(result.data(), result.size(), false));
  return result;
}

template <class Exec, class Term>
double wide_total(Exec& exec, u64 count, const Term& term) {
  return wide_value(wide_digits(exec, count, term).data());
}

}  // namespace linkrank
