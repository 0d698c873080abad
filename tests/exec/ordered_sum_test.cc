#include "impl/ordered_sum/ordered_sum.h"

#include <cfloat>
#include <cmath>
#include <functional>
#include <numeric>

#include "capi/open_context.h"
#include "impl/exec/dispatch.h"
#include "impl/exec/transfer.h"
#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

using Pattern = std::function<double(Random&, u64 index, u64 length)>;

double unit(Random& random) { return static_cast<double>(random() >> 11) * 0x1p-53; }

int below(Random& random, u64 bound) { return static_cast<int>(random() % bound); }

const std::vector<std::pair<std::string, Pattern>> kPatterns{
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
const std::vector<u64> kLengths{0,    1,    2,    31,   33,    64,    65,     255,     256,    257,
                                1000, 2047, 2048, 2049, 16384, 16385, 40'000, 522'241, 600'000};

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

TEST_ON_DEVICES("ordered sums have the bits of a plain loop") {
  const auto context = capi::open_context({.device = device, .threads = 3});
  Random random(1);
  for (const auto& named : kPatterns) {
    INFO(named.first);
    Rows rows(random, named.second);
    std::vector<double> sums(rows.sums.size());
    dispatch(*context, nullptr, [&](auto& exec) {
      copy(exec,
           ordered_sums(exec, local(exec, buffer_of(rows.offsets)),
                        local(exec, buffer_of(rows.terms))),
           buffer_of(sums));
    });
    check_same(sums, rows.sums);
  }
}

TEST_ON_DEVICES("an iteration sums its rows as a plain loop does") {
  const ContextHandle context = make_context(device);
  Random random(2);
  for (const auto& named : kPatterns) {
    INFO(named.first);
    const Rows rows(random, named.second);
    // With ranks of 1 the weights are the terms. This damping halves exactly, and among so many
    // vertices the base rank is too small to hide a sum's last bit.
    const std::vector<double> ranks(1 << 16, 1.0);
    std::vector<u64> counts = kLengths;
    counts.resize(ranks.size());
    const std::vector<u32> sources(rows.terms.size(), 7);
    std::vector<double> next(ranks.size());
    if (std::isinf(rows.sums.back())) {
      check_fails(LINKRANK_OVERFLOW, "more than the largest double", linkrank_stage_iterate,
                  context, view(counts), view(sources), view(rows.terms), 0.5, view(ranks),
                  view(next));
      continue;
    }
    call(linkrank_stage_iterate, context, view(counts), view(sources), view(rows.terms), 0.5,
         view(ranks), view(next));

    const double base = 0x1p-17;
    const double unlinked = static_cast<double>(ranks.size() - (kLengths.size() - 1)) * 0x1p-16;
    std::vector<double> expected(ranks.size(), base);
    for (u64 row = 1; row < kLengths.size(); ++row) {
      expected[row] = rows.sums[row] * 0.5 + (0.5 * (base * unlinked) + base);
    }
    check_same(next, expected);
  }
}

TEST_CASE("these rows would show a sum in the wrong order") {
  Random random(3);
  const Rows rows(random, kPatterns.front().second);
  const auto length = static_cast<std::ptrdiff_t>(kLengths.back());
  CHECK(std::accumulate(rows.terms.rbegin(), rows.terms.rbegin() + length, 0.0) !=
        rows.sums.back());
}

}  // namespace
}  // namespace linkrank::test
