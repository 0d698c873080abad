// Rows of terms that are hard to add in parallel.
#pragma once

#include <cfloat>
#include <cmath>
#include <functional>

#include "impl/core/buffer.h"
#include "tests/support/ranking.h"

namespace linkrank::test {

using Pattern = std::function<double(Random&, u64 index, u64 length)>;

inline double unit(Random& random) { return static_cast<double>(random() >> 11) * 0x1p-53; }

inline int below(Random& random, u64 bound) { return static_cast<int>(random() % bound); }

inline const std::vector<std::pair<std::string, Pattern>> kPatterns{
    {"uniform", [](Random& random, u64, u64) { return unit(random); }},
    {"wide range",
     [](Random& random, u64, u64) {
       const double value = unit(random);
       return std::ldexp(value, below(random, 120) - 60);
     }},
    {"ties", [](Random& random, u64 i, u64) { return i == 0 ? 1 : below(random, 6) * 0x1p-53; }},
    {"mostly zeros",
     [](Random& random, u64, u64) { return random() % 700 == 0 ? unit(random) : 0; }},
    {"denormals", [](Random& random, u64, u64) { return double_of(random() >> 24); }},
    {"hovering below 1", [](Random&, u64 i, u64) { return i == 0 ? 1 - 0x1p-53 : 0x1p-55; }},
    {"creeping past 1",
     [](Random& random, u64 i, u64 n) {
       return i == 0 ? 1 - static_cast<double>(n) * 0x1p-54 : below(random, 5) * 0x1p-54;
     }},
    {"one huge term",
     [](Random& random, u64 i, u64 n) { return i == n / 2 ? 1e290 : unit(random); }},
    {"ever larger",
     [](Random& random, u64 i, u64 n) {
       return std::ldexp(unit(random), static_cast<int>(i * 1900 / n) - 1000);
     }},
    {"overflowing",
     [](Random& random, u64, u64 n) {
       return unit(random) * (DBL_MAX / (static_cast<double>(n) / 4 + 1));
     }},
};

// Around each size at which the GPU changes its method, and past one round of joining pieces.
inline const std::vector<u64> kLengths{0,     1,     2,      31,      33,       64,   65,
                                       255,   256,   257,    1000,    2047,     2048, 2049,
                                       16384, 16385, 40'000, 522'241, 1'100'000};

struct Rows {
  std::vector<u64> offsets{0};
  std::vector<double> terms, sums;

  Rows(Random& random, const Pattern& pattern) {
    for (const u64 length : kLengths) {
      double sum = 0;
      for (u64 i = 0; i < length; ++i) sum += terms.emplace_back(pattern(random, i, length));
      offsets.push_back(terms.size());
      sums.push_back(sum);
    }
  }
};

template <class T>
Buffer<T> buffer_of(std::vector<T>& values) {
  return Buffer<T>::borrowed(values.data(), values.size(), false);
}

}  // namespace linkrank::test
