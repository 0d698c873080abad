#include "impl/ordered_sum/step.h"

#include <array>
#include <numeric>
#include <span>

#include "capi/open_context.h"
#include "impl/ordered_sum/pieces_cpu.h"
#include "tests/ordered_sum/patterns.h"

namespace linkrank::test {
namespace {

// A float of 3 exponent and 3 mantissa bits, with denormals and infinity, that rounds as IEEE 754
// says. A value is its bit pattern.
struct Narrow {
  enum class Float : u64 {};
  static constexpr u32 kMantissaBits = 3;
  static constexpr u64 kInfinity = 7 << kMantissaBits;

  static u64 bits(Float value) { return static_cast<u64>(value); }
  static Float value(u64 bits) { return static_cast<Float>(bits); }
  static u32 exponent(u64 bits) { return static_cast<u32>(bits >> kMantissaBits); }

  // In units of the smallest denormal.
  static u64 magnitude(u64 bits) {
    return exponent(bits) == 0 ? bits : (8 + bits % 8) << (exponent(bits) - 1);
  }

  // The nearest pattern, by search, so that it shares no reasoning with the steps.
  static u64 nearest(u64 exact) {
    u64 below = 0;
    while (below < kInfinity && magnitude(below + 1) <= exact) ++below;
    if (below == kInfinity) return below;
    const u64 halfway_twice = magnitude(below) + magnitude(below + 1);
    if (2 * exact == halfway_twice) return below + below % 2;
    return below + (2 * exact > halfway_twice ? 1 : 0);
  }

  static u64 add(u64 a, u64 b) {
    static const auto table = [] {
      std::array<std::array<u64, kInfinity + 1>, kInfinity + 1> sums{};
      for (u64 i = 0; i <= kInfinity; ++i) {
        for (u64 j = 0; j <= kInfinity; ++j) sums[i][j] = nearest(magnitude(i) + magnitude(j));
      }
      return sums;
    }();
    return table[a][b];
  }
};

struct NarrowTerms {
  std::span<const u64> terms;

  Narrow::Float added_to(Narrow::Float sum) const {
    return Narrow::value(
        std::accumulate(terms.begin(), terms.end(), Narrow::bits(sum), Narrow::add));
  }
};

using NarrowStep = ordered::BasicStep<Narrow>;

// How many sums of this exponent the step takes elsewhere than the terms do. Once a sum leaves its
// exponent, the step need only say so.
u64 count_wrong(const NarrowStep& step, const NarrowTerms& terms, u32 exponent) {
  u64 wrong = 0;
  for (u64 sum = exponent << Narrow::kMantissaBits; Narrow::exponent(sum) == exponent; ++sum) {
    const u64 exact = Narrow::bits(terms.added_to(Narrow::value(sum)));
    const u64 stepped = step.after(sum);
    const bool stays = Narrow::exponent(exact) == exponent;
    wrong += (stays ? stepped == exact : Narrow::exponent(stepped) > exponent) ? 0 : 1;
  }
  return wrong;
}

TEST_CASE(
    "on a narrow float, steps are right for every sum and every three terms, in any grouping") {
  u64 wrong = 0;
  u64 parity_mattered = 0;
  constexpr u64 kValues = Narrow::kInfinity + 1;
  for (u64 choice = 0; choice < kValues * kValues * kValues; ++choice) {
    const std::array terms{choice % kValues, choice / kValues % kValues,
                           choice / kValues / kValues};
    for (u32 exponent = 0; exponent < Narrow::exponent(Narrow::kInfinity); ++exponent) {
      const auto step = [&](u64 first, u64 count) {
        return NarrowStep::of(NarrowTerms{std::span(terms).subspan(first, count)}, exponent);
      };
      for (const NarrowStep& whole :
           {step(0, 3), step(0, 2).then(step(2, 1)), step(0, 1).then(step(1, 1)).then(step(2, 1)),
            step(0, 1).then(step(1, 1).then(step(2, 1)).saturated())}) {
        wrong += count_wrong(whole, {terms}, exponent);
      }
      parity_mattered += step(0, 3).even != step(0, 3).odd ? 1 : 0;
    }
  }
  CHECK(wrong == 0);
  CHECK(parity_mattered > 0);
}

struct FewTerms {
  std::span<const double> values;

  double added_to(double sum) const { return std::accumulate(values.begin(), values.end(), sum); }
};

TEST_CASE("a sure forecast is exact, and few are unsure") {
  constexpr u64 kRun = 8;
  Random random(3);
  for (const auto& [name, pattern] : kPatterns) {
    INFO(name);
    const Rows rows(random, pattern);
    const auto row = std::span(rows.terms).last(kLengths.back());
    u64 wrong = 0;
    u64 unsure = 0;
    double exact = 0;
    double rough = 0;
    for (u64 first = 0; first < row.size(); first += kRun) {
      const FewTerms terms{row.subspan(first, kRun)};
      const double before = std::exchange(rough, rough + terms.added_to(0));
      const auto forecast = ordered::Forecast::of(terms, before, rough, row.size());
      const double stepped = forecast.step.after(exact);
      exact = terms.added_to(exact);
      wrong += forecast.sure && stepped != exact ? 1 : 0;
      unsure += forecast.sure ? 0 : 1;
    }
    CHECK(wrong == 0);
    // These stay within a rounding error of a power of two, or of infinity.
    if (name != "ties" && name != "creeping past 1" && name != "overflowing") {
      CHECK(unsure < 2 * ordered::kInfiniteExponent);
    }
  }
}

template <class Term>
double sum_by_pieces(Cpu& cpu, std::vector<ordered::Piece>& pieces, u64 count, const Term& term) {
  const ordered::PieceSum sum{pieces.data(), pieces.size(), count, term};
  cpu.for_tasks(pieces.size(), [&](u64 piece) { sum.summarise(piece); });
  sum.correct(cpu);
  return sum.total();
}

TEST_CASE("pieces add doubles as a plain loop does, whatever their guesses were") {
  const auto context = capi::open_context({.device = LINKRANK_CPU, .threads = 3});
  Cpu cpu(*context);
  Random random(4);
  for (const u64 count : {1, 7, 300}) {
    // Each row starts from the guesses that the one before it left.
    std::vector<ordered::Piece> pieces(count);
    for (const auto& [name, pattern] : kPatterns) {
      INFO(name, " in ", count, " pieces");
      const Rows rows(random, pattern);
      std::vector<double> sums;
      sums.reserve(kLengths.size());
      for (u64 row = 0; row < kLengths.size(); ++row) {
        sums.push_back(sum_by_pieces(cpu, pieces, kLengths[row],
                                     [&](u64 at) { return rows.terms[rows.offsets[row] + at]; }));
      }
      check_same(sums, rows.sums);
    }
  }
}

TEST_CASE("once its guesses are made, a long row is read little more than once") {
  const auto context = capi::open_context({.device = LINKRANK_CPU, .threads = 1});
  Cpu cpu(*context);
  constexpr u64 kTerms = 1 << 20;
  std::vector<ordered::Piece> pieces(1024);
  u64 reads = 0;
  for (const double term : {0.1, 0.11}) {
    reads = 0;
    sum_by_pieces(cpu, pieces, kTerms, [&](u64) { return ++reads, term; });
  }
  CHECK(reads < kTerms + kTerms / 16);
}

}  // namespace
}  // namespace linkrank::test
