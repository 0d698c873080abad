#include "impl/toolkit/divisor.h"

#include <limits>
#include <random>

#include "tests/support/api.h"

namespace linkrank::test {
namespace {

template <class T>
using Limits = std::numeric_limits<T>;

template <class T>
void divide(const linkrank_context* context, T divisor, linkrank_array numerators,
            linkrank_array quotients, linkrank_array remainders) {
  if constexpr (std::is_signed_v<T>) {
    call(linkrank_divisor_signed, context, divisor, numerators, quotients, remainders);
  } else {
    call(linkrank_divisor_unsigned, context, divisor, numerators, quotients, remainders);
  }
}

// Compares the class on the host, and the array call on the context's device, with / and %.
template <class T>
void check_division(const linkrank_context* context, T divisor, const std::vector<T>& numerators) {
  CAPTURE(divisor);
  const Divisor<T> prepared(divisor);
  std::vector<T> quotients;
  std::vector<T> remainders;
  u64 wrong_on_host = 0;
  for (const T numerator : numerators) {
    const bool wraps =
        std::is_signed_v<T> && numerator == Limits<T>::min() && divisor == static_cast<T>(-1);
    quotients.push_back(wraps ? numerator : numerator / divisor);
    remainders.push_back(wraps ? 0 : numerator % divisor);
    const auto [quotient, remainder] = prepared.divide(numerator);
    wrong_on_host += quotient != quotients.back() || remainder != remainders.back();
  }
  CHECK(wrong_on_host == 0);
  const std::vector<T> got_quotients(numerators.size(), 77);
  const std::vector<T> got_remainders(numerators.size(), 77);
  divide(context, divisor, view(numerators), view(got_quotients), view(got_remainders));
  CHECK(got_quotients == quotients);
  CHECK(got_remainders == remainders);
}

// Each power of two, its neighbours, and their negatives; these include both extremes.
template <class T>
std::vector<T> boundaries() {
  std::vector<T> values;
  for (u64 bit = 0; bit < 8 * sizeof(T); ++bit) {
    for (const u64 value : {(u64{1} << bit) - 1, u64{1} << bit, (u64{1} << bit) + 1}) {
      values.push_back(static_cast<T>(value));
      values.push_back(static_cast<T>(0 - value));
    }
  }
  return values;
}

// Quotients change beside multiples of the divisor, and a bad multiplier shows at the farthest.
template <class T>
std::vector<T> hard_numerators(T divisor) {
  std::vector<T> values = boundaries<T>();
  if (std::is_signed_v<T> && divisor == static_cast<T>(-1)) return values;
  for (const T near : {divisor, Limits<T>::min(), Limits<T>::max()}) {
    const auto multiple = static_cast<u64>(near) - static_cast<u64>(near % divisor);
    for (const u64 value : {multiple - 1, multiple, multiple + 1}) {
      values.push_back(static_cast<T>(value));
    }
  }
  return values;
}

template <class T>
void check_type(const linkrank_context* context) {
  CAPTURE(type_of<T>());
  std::mt19937_64 random(type_of<T>());
  const auto of_any_size = [&] {
    return static_cast<T>(static_cast<T>(random()) >> random() % (8 * sizeof(T)));
  };
  std::vector<T> divisors = boundaries<T>();
  for (T divisor = 2; divisor <= 500; ++divisor) divisors.push_back(divisor);
  for (int i = 0; i < 1000; ++i) divisors.push_back(of_any_size());
  std::erase(divisors, 0);
  for (const T divisor : divisors) {
    std::vector<T> numerators = hard_numerators(divisor);
    for (int i = 0; i < 50; ++i) {
      numerators.push_back(static_cast<T>(random() >> 33 | 512));  // above the small divisors
      numerators.push_back(of_any_size());
    }
    check_division(context, divisor, numerators);
  }
}

TEST_ON_DEVICES("small, random and boundary divisors of all four types divide as C does") {
  const ContextHandle context = make_context(device, 2);
  check_type<i32>(context);
  check_type<u32>(context);
  check_type<i64>(context);
  check_type<u64>(context);
}

TEST_ON_DEVICES("division takes strided arrays, and leaves out outputs") {
  const ContextHandle context = make_context(device);
  std::vector<i32> pairs{-7, 0, INT32_MIN, 0};
  const auto field = [&](u64 first) {
    return linkrank_array{&pairs[first], 2, 8, LINKRANK_INT32, LINKRANK_HOST_MEMORY};
  };
  divide<i64>(context, -1, field(0), field(1), kNoArray);
  CHECK(pairs == std::vector<i32>{-7, 7, INT32_MIN, INT32_MIN});
  divide<i64>(context, 3, field(0), kNoArray, field(1));
  CHECK(pairs == std::vector<i32>{-7, -1, INT32_MIN, -2});
  CHECK_NOTHROW(divide<i64>(context, 3, kNoArray, kNoArray, kNoArray));
}

TEST_ON_GPU("division works in device memory") {
  const DeviceArray quotients(std::vector<u64>(2));
  const DeviceArray remainders(std::vector<u64>(2));
  divide<u64>(make_context(LINKRANK_GPU), 10, DeviceArray(std::vector<u64>{UINT64_MAX, 9}),
              quotients, remainders);
  CHECK(quotients.download<u64>() == std::vector<u64>{UINT64_MAX / 10, 0});
  CHECK(remainders.download<u64>() == std::vector<u64>{5, 9});
}

TEST_CASE("a bad divisor or mismatched arrays are refused") {
  const ContextHandle context = make_context(LINKRANK_CPU);
  const std::vector<i32> numerators(2);
  const auto refuses = [&](const char* words, i64 divisor, linkrank_array quotients = kNoArray) {
    check_fails(LINKRANK_INVALID_ARGUMENT, words, linkrank_divisor_signed, context, divisor,
                view(numerators), quotients, kNoArray);
  };
  refuses("divisor is 0", 0);
  refuses("divisor is 2147483648, which does not fit int32", i64{1} << 31);
  refuses("quotients is int64 but must be int32", 3, view(std::vector<i64>(2)));
  refuses("quotients has 3 elements but needs 2", 3, view(std::vector<i32>(3)));
  refuses("quotients overlaps numerators", 3, view(numerators));
  check_fails(LINKRANK_INVALID_ARGUMENT, "numerators is int32 but must be uint32 or uint64",
              linkrank_divisor_unsigned, context, 3, view(numerators), kNoArray, kNoArray);
}

}  // namespace
}  // namespace linkrank::test
