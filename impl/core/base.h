// Integer names, and the marks that let one source compile for both back ends.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#ifdef __CUDACC__
#define LINKRANK_HOST_DEVICE __host__ __device__
// Goes after a lambda's captures: its body runs on the back end that the file is compiled for.
#define LINKRANK_KERNEL __device__
#else
#define LINKRANK_HOST_DEVICE
#define LINKRANK_KERNEL
#endif

namespace linkrank {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using i32 = std::int32_t;
using u32 = std::uint32_t;
using i64 = std::int64_t;
using u64 = std::uint64_t;
using u128 = unsigned __int128;

inline constexpr u32 kMaxU32 = ~u32{0};
inline constexpr u64 kMaxU64 = ~u64{0};

LINKRANK_HOST_DEVICE constexpr u64 divide_up(u64 value, u64 divisor) {
  return (value + divisor - 1) / divisor;
}

// Unlike std::min and std::max these take values, so device code can pass them constants.
template <class T>
LINKRANK_HOST_DEVICE constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
LINKRANK_HOST_DEVICE constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

// How many bits hold every number below `count`.
constexpr int bits_below(u64 count) {
  return count > 1 ? static_cast<int>(std::bit_width(count - 1)) : 0;
}

LINKRANK_HOST_DEVICE inline u64 bits_of(double value) {
  u64 bits = 0;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

LINKRANK_HOST_DEVICE inline double double_of(u64 bits) {
  double value = 0;
  memcpy(&value, &bits, sizeof value);
  return value;
}

// A choice without a branch, which a CPU could neither predict nor vectorise.
LINKRANK_HOST_DEVICE inline double either(bool first, double a, double b) {
#ifdef __CUDA_ARCH__
  return first ? a : b;
#else
  const u64 mask = 0 - u64{first};
  return double_of((bits_of(a) & mask) | (bits_of(b) & ~mask));
#endif
}

// A GPU hides the wait behind other threads.
LINKRANK_HOST_DEVICE inline void prefetch([[maybe_unused]] const void* address) {
#ifndef __CUDA_ARCH__
  __builtin_prefetch(address);
#endif
}

}  // namespace linkrank
