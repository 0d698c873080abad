#include "impl/iterate/wide_sum.h"

#include <cmath>

#include "tests/support/reference.h"

namespace linkrank::test {
namespace {

TEST_CASE("a wide sum cuts each term to a multiple of 2^-96, and rounds once") {
  Random random(8);
  for (int round = 0; round < 20'000; ++round) {
    u64 digits[kWideDigits] = {};
    u128 exact = 0;
    const int highest = 18 - static_cast<int>(random() % 120);
    for (u64 left = 1 + random() % 6; left > 0; --left) {
      // Few bits make ties in each digit; many make long carries.
      const int bits = 1 + static_cast<int>(random() % 53);
      const u64 mantissa = random() % 4 == 0 ? kMaxU64 : random();
      const double term = std::ldexp(static_cast<double>(mantissa >> (64 - bits)),
                                     highest - bits - static_cast<int>(random() % 40));
      const u64 times = random() % 3 == 0 ? random() % 1000 : 1;
      wide_add(digits, term, times);
      exact += static_cast<u128>(term * 0x1p96) * times;
    }
    REQUIRE(wide_value(digits) == static_cast<double>(exact) * 0x1p-96);
  }
}

}  // namespace
}  // namespace linkrank::test
