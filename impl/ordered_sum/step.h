// The algebra that lets many threads share a sum, with the rounding of a left-to-right loop.
//
// While a sum keeps its exponent, adding a non-negative term adds an integer to its bit pattern,
// and that integer depends only on the sum's lowest bit, because ties round to even. So a run of
// terms is two integers, a Step, and steps compose associatively.
#pragma once

#include <cfloat>

#include "impl/core/base.h"

namespace linkrank::ordered {

// The library's one format. Tests bring another, narrow enough to try every sum and term.
struct Binary64 {
  using Float = double;
  static constexpr u32 kMantissaBits = 52;
  LINKRANK_HOST_DEVICE static u64 bits(double value) { return bits_of(value); }
  LINKRANK_HOST_DEVICE static double value(u64 bits) { return double_of(bits); }
};

inline constexpr u32 kInfiniteExponent = 2047;

LINKRANK_HOST_DEVICE inline u32 exponent_of(double value) {
  return static_cast<u32>(bits_of(value) >> Binary64::kMantissaBits);
}

// What a run of terms adds to the bits of an even and of an odd sum. It is exact unless it takes
// the sum out of its exponent, which it does whenever the terms would.
template <class Format>
struct BasicStep {
  using Float = typename Format::Float;

  // Leaves any exponent, yet a block's worth of them cannot wrap.
  static constexpr u64 kTooFar = u64{2} << Format::kMantissaBits;

  u64 even, odd;

  // The lowest even (parity 0) or odd (1) sum with this exponent.
  LINKRANK_HOST_DEVICE static Float lowest(u32 exponent, u32 parity) {
    return Format::value((u64{exponent} << Format::kMantissaBits) + parity);
  }

  // From where the terms took those two sums.
  LINKRANK_HOST_DEVICE static BasicStep reaching(u32 exponent, Float from_even, Float from_odd) {
    return BasicStep{Format::bits(from_even) - Format::bits(lowest(exponent, 0)),
                     Format::bits(from_odd) - Format::bits(lowest(exponent, 1))}
        .saturated();
  }

  template <class Terms>
  LINKRANK_HOST_DEVICE static BasicStep of(const Terms& terms, u32 exponent) {
    return reaching(exponent, terms.added_to(lowest(exponent, 0)),
                    terms.added_to(lowest(exponent, 1)));
  }

  LINKRANK_HOST_DEVICE BasicStep saturated() const {
    return {lesser(even, kTooFar), lesser(odd, kTooFar)};
  }

  LINKRANK_HOST_DEVICE u64 after(u64 bits) const { return bits + ((bits & 1) != 0 ? odd : even); }

  LINKRANK_HOST_DEVICE Float after(Float sum) const {
    return Format::value(after(Format::bits(sum)));
  }

  LINKRANK_HOST_DEVICE BasicStep then(const BasicStep& next) const {
    return {next.after(even), next.after(odd + 1) - 1};
  }
};

using Step = BasicStep<Binary64>;

// The step of some terms in a row of `count`, before their exact sum is known. `before` and `after`
// are the row's terms up to and through them, added in any order. That is close enough to tell the
// exponent, except near a power of two.
struct Forecast {
  Step step;
  bool sure;  // if not, the step is none, and the terms must be added one by one

  template <class Terms>
  LINKRANK_HOST_DEVICE static Forecast of(const Terms& terms, double before, double after,
                                          u64 count) {
    // Twice the most by which two orders of adding can differ.
    const double slack = static_cast<double>(count) * 0x1p-51;
    const u32 exponent = exponent_of(lesser(before, DBL_MAX) * (1 - slack));
    const Step step = Step::of(terms, exponent);
    // Terms too small for this exponent are too small for any higher one.
    const bool sure = exponent == exponent_of(after * (1 + slack)) || (step.even | step.odd) == 0;
    return {sure ? step : Step{}, sure};
  }
};

// A stretch of a very long row, reduced to its Step for two neighbouring exponents. A rough prefix
// sum is always close enough to tell which two the exact sum can have there, even when it hovers at
// a power of two. Guesses are kept, so that an iteration whose sums have moved by less than about
// 40% reads each piece once. A wrong guess could only cost time, never a bit.
struct Piece {
  Step steps[2];  // for `exponent` and the next
  double rough_sum;
  u32 exponent;
  u32 stale;  // the steps belong to an earlier guess

  LINKRANK_HOST_DEVICE Step step_for(u32 actual) const {
    return actual - exponent < 2 ? steps[actual - exponent] : Step{Step::kTooFar, Step::kTooFar};
  }

  // `before` is the terms before this piece, added in any order.
  LINKRANK_HOST_DEVICE void guess_exponent(double before) {
    // Any two orders of adding 2^40 non-negative terms agree to within this factor.
    constexpr double kSlack = 1 + 1.0 / 1024;
    constexpr double kHalfwayDown = 0.7071;
    stale = exponent_of(before / kSlack) < exponent || exponent_of(before * kSlack) > exponent + 1;
    if (stale != 0) exponent = lesser(exponent_of(before * kHalfwayDown), kInfiniteExponent - 2);
  }
};

}  // namespace linkrank::ordered
