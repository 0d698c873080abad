// A sum that no order can change: terms are cut to multiples of 2^-96, added exactly, and rounded
// once. Terms are from 0 to 2^18, there are fewer than 2^32, and the total is below 2^31.
#pragma once

#include "impl/core/base.h"

namespace linkrank {

// Three digits in base 2^32, highest first, each in a word that has room for the carries. The lower
// two are signed.
inline constexpr u32 kWideDigits = 3;

// Adding `rounder` rounds to a whole digit and leaves that in the low bits, which every vector unit
// can do; few can convert doubles to integers. Only the last digit must round down.
LINKRANK_HOST_DEVICE inline void wide_add(u64* digits, double term, u64 times = 1) {
  double rounder = 0x1.8p52;
  for (u32 place = 0; place < kWideDigits; ++place) {
    rounder *= 0x1p-32;
    const double shifted = term + rounder;
    term -= shifted - rounder;
    const u64 excess = place == kWideDigits - 1 && term < 0 ? 1 : 0;
    digits[place] += (bits_of(shifted) - bits_of(rounder) - excess) * times;
  }
}

LINKRANK_HOST_DEVICE inline double wide_value(const u64* digits) {
  const auto extended = [](u64 digit) { return static_cast<u128>(static_cast<i64>(digit)); };
  const u128 total = (u128{digits[0]} << 64) + (extended(digits[1]) << 32) + extended(digits[2]);
  // Down to 63 or 64 bits, of which the lowest remembers whether anything was dropped.
  const auto high = static_cast<double>(static_cast<u64>(total >> 64));
  const u64 dropped = high == 0 ? 0 : (bits_of(high) - bits_of(0.5)) >> 52;
  const u64 kept = static_cast<u64>(total >> dropped) | (total >> dropped << dropped != total);
  return static_cast<double>(kept) * double_of(bits_of(0x1p-96) + (dropped << 52));
}

}  // namespace linkrank
