#pragma once

#include "impl/core/base.h"

namespace linkrank {

// The base-2 logarithm of a positive double, to a few units in the last place. Maths libraries
// differ in their last bit; this uses only operations that IEEE 754 rounds one way.
LINKRANK_HOST_DEVICE inline double portable_log2(double value) {
  constexpr u64 kRootHalf = 0x3fe6a09e667f3bcd;
  constexpr double kTwoOverLn2 = 2.8853900817779268;
  const bool denormal = value < 0x1p-1022;
  const u64 bits = bits_of(denormal ? value * 0x1p64 : value);

  // value = mantissa * 2^exponent, with the mantissa within a factor of sqrt(2) of 1.
  const i64 exponent = static_cast<i64>(bits - kRootHalf) >> 52;
  const double mantissa = double_of(bits - (static_cast<u64>(exponent) << 52));

  // ln(mantissa) = 2 atanh(s), and s^2 is below 0.03, so eleven terms of the series are enough.
  const double s = (mantissa - 1) / (mantissa + 1);
  const double z = s * s;
  const double upper = 1.0 / 13 + z * (1.0 / 15 + z * (1.0 / 17 + z * (1.0 / 19 + z * (1.0 / 21))));
  const double tail =
      z * (1.0 / 3 + z * (1.0 / 5 + z * (1.0 / 7 + z * (1.0 / 9 + z * (1.0 / 11 + z * upper)))));
  return static_cast<double>(denormal ? exponent - 64 : exponent) + kTwoOverLn2 * (s + s * tail);
}

}  // namespace linkrank
