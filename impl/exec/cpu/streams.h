// Reading and writing arrays that are too large for the caches.
#pragma once

#ifdef __x86_64__
#include <emmintrin.h>
#endif

#include "impl/exec/cpu/tuning.h"

namespace linkrank {

// The items of a stream that a loop takes between two requests for those to come: a cache line of
// doubles.
inline constexpr u64 kBurst = 8;

// Into the second-level cache: a request for the first would hold one of its few places for misses.
// GCC drops a call of any function that does no more than this, unless it is inlined early.
[[gnu::always_inline]] inline void stream_in(const void* address) {
  __builtin_prefetch(address, 0, 2);
}

// Brings values into the caches before they are read out of order. Mere requests, this close
// together, would be dropped.
inline void read_through(const volatile double* first, const volatile double* end) {
  for (i64 at = 0; at < end - first; at += kBurst) static_cast<void>(first[at]);
}

// Writes value(source) for each of `sources`, in their order.
template <bool kAroundCaches, class Source, class Value>
void write_values(const Source* sources, u64 count, double* values, const Value& value) {
  u64 done = 0;
#ifdef __x86_64__
  if (count > kBurst) {
    constexpr u64 kAligned = kAroundCaches ? kBurst * sizeof(double) : sizeof(__m128d);
    for (; reinterpret_cast<uintptr_t>(values + done) % kAligned != 0; ++done)
      values[done] = value(sources[done]);
    for (; done + kBurst <= count; done += kBurst) {
      stream_in(sources + done + cpu_tuning::kPlacesAhead);
      // A line is stored in one go, so that it does not wait half written for what is gathered.
      __m128d line[kBurst / 2];
#pragma GCC unroll 4
      for (u64 i = 0; i < kBurst; i += 2) {
        const double first = value(sources[done + i]);
        line[i / 2] = _mm_setr_pd(first, value(sources[done + i + 1]));
      }
#pragma GCC unroll 4
      for (u64 i = 0; i < kBurst; i += 2) {
        double* const place = values + done + i;
        kAroundCaches ? _mm_stream_pd(place, line[i / 2]) : _mm_store_pd(place, line[i / 2]);
      }
    }
  }
#endif
  for (; done < count; ++done) values[done] = value(sources[done]);
}

// Stores around the caches are not ordered with the others.
inline void finish_stores() {
#ifdef __x86_64__
  _mm_sfence();
#endif
}

}  // namespace linkrank
