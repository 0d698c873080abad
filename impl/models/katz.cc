// Katz centrality: the walks that end at a vertex, each shrunk by alpha at every step. It stops on
// the sum of the changes, and is then scaled to length 1.
#include <cmath>

#include "impl/iterate/iteration.h"
#include "impl/iterate/multiplier.h"
#include "impl/iterate/wide_sum.h"
#include "impl/models/models.h"
#include "impl/models/vectors.h"

namespace linkrank {
namespace {

// These keep the ordered sum's terms finite, and the wide sum's bounded.
constexpr double kCeiling = 0x1p500;
constexpr double kLargestChange = 0.5;

struct Katz {
  using Op = Sum;
  static constexpr u32 kWords = kWideDigits;
  static constexpr bool kBatches = false;
  static constexpr u8 kFlags = 0;

  double alpha;
  double shared_teleport;
  const double* teleports;  // by label; null if all have the shared one

  LINKRANK_HOST_DEVICE double bias(u64 at, u32 /*vector*/) const {
    return teleports != nullptr ? teleports[at] : shared_teleport;
  }

  LINKRANK_HOST_DEVICE double next_rank(const Row& old, double sum, u64* tally) const {
    const double exact = sum * alpha + old.bias;
    const double rank = either(exact < kCeiling, exact, kCeiling);
    const double change = fabs(rank - old.rank);
    wide_add(tally, either(change < kLargestChange, change, kLargestChange));
    return rank;
  }

  LINKRANK_HOST_DEVICE double conclude(double shared, double& next_shared, u32 /*vector*/,
                                       u64* tally) const {
    next_shared = shared;
    return wide_value(tally);
  }
};

// If a step shrinks no element of some vector, then alpha times the largest eigenvalue is at least
// 1 (Collatz and Wielandt). This looks for one by dropping the ranks that a step would shrink.
template <class Exec>
bool surely_diverges(Exec& exec, const Matrix& matrix, double alpha, const Buffer<double>& ranks) {
  constexpr int kRounds = 32;
  const Matrix rows = with_all_rows(matrix);
  const Multiplier multiply = multiplier_of(exec, rows, false);
  const Buffer<double> kept = by_label(exec, rows.labels, ranks, 0);
  const Buffer<double> sums = filled(exec, kept.size(), 0.0);
  const auto drops = [=] LINKRANK_KERNEL(u64 label) {
    const bool shrinks = sums[label] * alpha < kept[label];
    if (shrinks) kept[label] = 0;
    return shrinks;
  };
  for (int round = 0; round < kRounds && multiply(kept, sums) > 0; ++round) {
    if (count_if(exec, kept.size(), drops) == 0) return true;
  }
  return false;
}

}  // namespace

template <class Exec>
Ranks rank_katz(Exec& exec, const Matrix& matrix, const Request& request) {
  const Matrix rows = with_distinct_rows(exec, matrix, request);
  Buffer<double> teleports = shares_by_label(exec, rows.labels, request.seed_sets, 0);
  const Katz model{request.alpha,
                   teleports.empty() ? 1.0 / static_cast<double>(rows.pairs.rows()) : 0,
                   teleports.data()};
  Buffer<double> start =
      request.start ? first_ranks(exec, rows.labels, request)
                    : tabulate<double>(exec, rows.labels.count(),
                                       [=] LINKRANK_KERNEL(u64 at) { return model.bias(at, 0); });
  const Run run{1, 0, request.tolerance, request.max_iterations};
  Ranks ranks = iterate(exec, rows, model, std::move(start), run).front();
  teleports = {};  // the test for divergence needs the room

  const Buffer<double> values = ranks.values;
  const double highest = double_of(largest(exec, values.as<u64>()));
  const bool stopped = !ranks.converged && ranks.iterations > 0;
  require(highest < kCeiling && !(stopped && surely_diverges(exec, matrix, request.alpha, values)),
          "katz diverges: alpha is ", request.alpha,
          " but must be below 1 over the graph's largest eigenvalue");
  ranks.divisor = euclidean_norm(exec, values, highest);
  divide(exec, values, ranks.divisor, values);
  return ranks;
}

LINKRANK_INSTANTIATE(rank_katz);

}  // namespace linkrank
