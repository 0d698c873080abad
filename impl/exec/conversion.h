// Copies between arrays of different types and strides, checking each value on the way.
#pragma once

#include <cfloat>
#include <limits>

#include "impl/core/array.h"

namespace linkrank {

// What a search for an index returns when there is none.
inline constexpr u64 kNotFound = kMaxU64;

// The values that a copy accepts, besides having to fit the type they go to.
struct Domain {
  enum Doubles { kAnyBits, kFinite, kNonNegative };  // the last is finite too, and turns -0 into 0

  i64 lowest = std::numeric_limits<i64>::min();
  u64 highest = kMaxU64;
  Doubles doubles = kAnyBits;
};

template <class From, class To>
class Conversion {
 public:
  Conversion(const Array& from, const Array& to, const Domain& domain)
      : from_(static_cast<const From*>(from.data)),
        to_(static_cast<To*>(to.data)),
        from_step_(from.stride / sizeof(From)),
        to_step_(to.stride / sizeof(To)) {
    if constexpr (std::is_integral_v<From>) {
      using Source = std::numeric_limits<From>;
      using Target = std::numeric_limits<To>;
      lowest_ =
          static_cast<From>(greater(domain.lowest, greater<i64>(Source::min(), Target::min())));
      highest_ =
          static_cast<From>(lesser(domain.highest, lesser<u64>(Source::max(), Target::max())));
    } else {
      lowest_ = domain.doubles == Domain::kNonNegative ? 0 : -DBL_MAX;
      highest_ = DBL_MAX;
    }
  }

  bool packed() const { return from_step_ == 1 && to_step_ == 1; }

  // Copies one element, and says whether it is outside the domain.
  template <bool kPacked = false>
  LINKRANK_HOST_DEVICE bool copy(u64 index) const {
    From value = from_[kPacked ? index : index * from_step_];
    if constexpr (!std::is_integral_v<From>) value += 0.0;
    to_[kPacked ? index : index * to_step_] = static_cast<To>(value);
    return !(value >= lowest_) | !(value <= highest_);
  }

 private:
  const From* from_;
  To* to_;
  u64 from_step_;
  u64 to_step_;
  From lowest_;
  From highest_;
};

// Calls `run` with the Conversion for two arrays: both of integers, or of one other type.
template <class Run>
u64 with_conversion(const Array& from, const Array& to, const Domain& domain, const Run& run) {
  if (is_integer(from.type)) {
    return visit_integer(from.type, [&]<class From>(From) {
      return visit_integer(
          to.type, [&]<class To>(To) { return run(Conversion<From, To>(from, to, domain)); });
    });
  }
  if (domain.doubles != Domain::kAnyBits) return run(Conversion<double, double>(from, to, domain));
  if (size_of(from.type) == 8) return run(Conversion<u64, u64>(from, to, {}));
  if (size_of(from.type) == 4) return run(Conversion<u32, u32>(from, to, {}));
  return run(Conversion<u8, u8>(from, to, {}));
}

// Whether a copy can neither change nor refuse a value, and the arrays have no gaps.
inline bool is_plain_copy(const Array& from, const Array& to, const Domain& domain) {
  return from.type == to.type && from.packed() && to.packed() && domain.lowest == Domain{}.lowest &&
         domain.highest == kMaxU64 && domain.doubles == Domain::kAnyBits;
}

}  // namespace linkrank
