// Which optional CPU instructions may be used. Every choice gives the same bits, and tests hold
// each to that by withholding the others. The shared library does not export this.
#pragma once

#include <atomic>

#include "impl/core/base.h"

#if !defined(__x86_64__) && !defined(__AARCH64EL__)
#error "linkrank's bits have been shown only on x86-64 and little-endian 64-bit Arm"
#endif

namespace linkrank {

enum Instructions : u32 { kAvx2 = 1, kAvx512 = 2, kShaExtensions = 4 };

inline std::atomic<u32> withheld_instructions{0};

bool may_use(Instructions wanted);

#ifdef __x86_64__
template <class Body>
[[gnu::target("avx2"), gnu::flatten]] void run_with_avx2(const Body& body) {
  body();
}

template <class Body>
[[gnu::target("avx512f,avx512vl,avx512dq,avx512bw,prfchw"), gnu::flatten]] void run_with_avx512(
    const Body& body) {
  body();
}
#endif

// Runs body(), compiled for the widest vectors that this CPU has.
template <class Body>
void run_vectorised(const Body& body) {
#ifdef __x86_64__
  if (may_use(kAvx512)) return run_with_avx512(body);
  if (may_use(kAvx2)) return run_with_avx2(body);
#endif
  body();
}

}  // namespace linkrank
