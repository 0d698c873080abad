// A sum that no order can change: terms are cut to multiples of 2^-96, added exactly, and rounded
// once. Terms are not negative, there are at most 2^32, and the total is below 2^31.
#pragma once

#include "impl/core/base.h"

namespace linkrank {

// Three digits in base 2^32, highest first, each in a word that has room for the carries.
inline constexpr u32 kWideDigits = 3;

LINKRANK_HOST_DEVICE inline void wide_add(u64* digits, double term, u64 times = 1) {
  for (u32 place = 0; place < kWideDigits; ++place) {
    term *= 0x1p32;
    const auto digit = static_cast<i64>(term);
    digits[place] += static_cast<u64>(digit) * times;
    term -= static_cast<double>(digit);
  }
}

LINKRANK_HOST_DEVICE inline double wide_value(const u64* digits) {
  u128 total = (u128{digits[0]} << 64) + (u128{digits[1]} << 32) + digits[2];
  // Down to 64 bits, of which the lowest remembers whether anything was dropped.
  double scale = 0x1p-96;
  for (; total >> 64 != 0; scale *= 2) total = total >> 1 | (total & 1);
  return static_cast<double>(static_cast<u64>(total)) * scale;
}

}  // namespace linkrank
