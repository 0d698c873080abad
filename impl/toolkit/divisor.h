// Division by a number that is fixed at run time, as a multiplication and two shifts (Granlund and
// Montgomery, "Division by Invariant Integers using Multiplication", figure 4.1).
#pragma once

#include <type_traits>

#include "impl/core/base.h"
#include "impl/core/error.h"

namespace linkrank {

// Made on the host and used on either back end. Results are those of C's / and % for every i32,
// u32, i64 or u64, and MIN / -1 wraps to MIN with remainder 0.
template <class T>
class Divisor {
 public:
  struct Result {
    T quotient;
    T remainder;
  };

  Divisor() = default;  // 1

  explicit Divisor(T divisor) : divisor_(divisor) {
    require(divisor != 0, "divisor is 0");
    const Unsigned size = negated_if(sign_of(divisor), divisor);
    const int bits = bits_below(size);
    multiplier_ = static_cast<Unsigned>((((Wide{1} << bits) - size) << kBits) / size + 1);
    first_shift_ = lesser(bits, 1);
    last_shift_ = bits - first_shift_;
  }

  LINKRANK_HOST_DEVICE T value() const { return divisor_; }

  LINKRANK_HOST_DEVICE Result divide(T numerator) const {
    const Unsigned size = negated_if(sign_of(numerator), numerator);
    const auto high = static_cast<Unsigned>(Wide{multiplier_} * size >> kBits);
    const Unsigned quotient = negated_if(sign_of(numerator) ^ sign_of(divisor_),
                                         (high + ((size - high) >> first_shift_)) >> last_shift_);
    return {static_cast<T>(quotient),
            static_cast<T>(numerator - quotient * static_cast<Unsigned>(divisor_))};
  }

 private:
  using Unsigned = std::make_unsigned_t<T>;
  using Wide = std::conditional_t<sizeof(T) == 8, u128, u64>;
  static constexpr int kBits = 8 * sizeof(T);

  // All ones for a negative value, otherwise 0.
  LINKRANK_HOST_DEVICE static Unsigned sign_of(T value) {
    return std::is_signed_v<T> ? value >> (kBits - 1) : 0;
  }
  LINKRANK_HOST_DEVICE static Unsigned negated_if(Unsigned sign, Unsigned value) {
    return (value ^ sign) - sign;
  }

  T divisor_ = 1;
  Unsigned multiplier_ = 1;
  int first_shift_ = 0;
  int last_shift_ = 0;
};

}  // namespace linkrank
