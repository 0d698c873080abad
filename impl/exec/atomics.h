// Relaxed integer atomics on u32 and u64 for either back end. Each returns the old value.
#pragma once

#include <type_traits>

#include "impl/core/base.h"

namespace linkrank {

#ifdef __CUDA_ARCH__
template <class T>
__device__ auto* cuda_word(T* address) {
  return reinterpret_cast<std::conditional_t<sizeof(T) == 8, unsigned long long, unsigned>*>(
      address);
}
#endif

template <class T>
LINKRANK_HOST_DEVICE T atomic_load(const T* address) {
#ifdef __CUDA_ARCH__
  return *static_cast<const volatile T*>(address);
#else
  return __atomic_load_n(address, __ATOMIC_RELAXED);
#endif
}

template <class T>
LINKRANK_HOST_DEVICE T atomic_add(T* address, T value) {
#ifdef __CUDA_ARCH__
  return atomicAdd(cuda_word(address), value);
#else
  return __atomic_fetch_add(address, value, __ATOMIC_RELAXED);
#endif
}

template <class T>
LINKRANK_HOST_DEVICE T atomic_compare_swap(T* address, T expected, T desired) {
#ifdef __CUDA_ARCH__
  return atomicCAS(cuda_word(address), expected, desired);
#else
  __atomic_compare_exchange_n(address, &expected, desired, false, __ATOMIC_RELAXED,
                              __ATOMIC_RELAXED);
  return expected;
#endif
}

template <class T>
LINKRANK_HOST_DEVICE T atomic_max(T* address, T value) {
#ifdef __CUDA_ARCH__
  return atomicMax(cuda_word(address), value);
#else
  T seen = atomic_load(address);
  while (seen < value && !__atomic_compare_exchange_n(address, &seen, value, true, __ATOMIC_RELAXED,
                                                      __ATOMIC_RELAXED)) {
  }
  return seen;
#endif
}

template <class T>
LINKRANK_HOST_DEVICE T atomic_min(T* address, T value) {
#ifdef __CUDA_ARCH__
  return atomicMin(cuda_word(address), value);
#else
  T seen = atomic_load(address);
  while (seen > value && !__atomic_compare_exchange_n(address, &seen, value, true, __ATOMIC_RELAXED,
                                                      __ATOMIC_RELAXED)) {
  }
  return seen;
#endif
}

// Reductions that no order can change.
struct Sum {
  static constexpr u64 kIdentity = 0;
  LINKRANK_HOST_DEVICE static u64 join(u64 a, u64 b) { return a + b; }
  LINKRANK_HOST_DEVICE static void publish(u64* total, u64 value) { atomic_add(total, value); }
};

struct Max {
  static constexpr u64 kIdentity = 0;
  LINKRANK_HOST_DEVICE static u64 join(u64 a, u64 b) { return greater(a, b); }
  LINKRANK_HOST_DEVICE static void publish(u64* total, u64 value) { atomic_max(total, value); }
};

struct Min {
  static constexpr u64 kIdentity = kMaxU64;
  LINKRANK_HOST_DEVICE static u64 join(u64 a, u64 b) { return lesser(a, b); }
  LINKRANK_HOST_DEVICE static void publish(u64* total, u64 value) { atomic_min(total, value); }
};

// An amount on its way to one of many totals.
struct Addend {
  u32 key;
  u64 amount;

  // Records the lowest key whose total reaches 2^64, which no order of adding can change.
  LINKRANK_HOST_DEVICE void publish(u64* totals, u64* overflowed) const {
    if (amount != 0 && atomic_add(totals + key, amount) + amount < amount) {
      atomic_min(overflowed, u64{key});
    }
  }

  // Takes over `other` if it has the same key and the sum does not wrap.
  bool absorb(const Addend& other) {
    if (other.key != key || amount + other.amount < amount) return false;
    amount += other.amount;
    return true;
  }
};

}  // namespace linkrank
