// PageRank: dangling vertices' rank teleports, to all vertices alike or to seeds, or else follows a
// distribution of its own. It stops on the sum of the changes.
#include <algorithm>
#include <cmath>

#include "impl/iterate/iteration.h"
#include "impl/iterate/wide_total.h"
#include "impl/models/models.h"
#include "impl/models/vectors.h"

namespace linkrank {
namespace {

struct PageRank {
  using Op = Sum;
  static constexpr u32 kWords = 2 * kWideDigits;  // the change, then the rank of dangling vertices
  static constexpr bool kBatches = true;
  static constexpr u8 kFlags = kDangling;

  double damping;
  double shared_teleport;   // of the vertices without a row
  const double* teleports;  // by label and vector; null if all have the shared one
  const double* factors;    // of the teleports, for each vector: the spreads, or else ones
  double* spreads;          // for each vector, the rank that the coming iteration spreads
  u64 shared_vertices;
  u64 shared_dangling;

  LINKRANK_HOST_DEVICE double teleport(u64 at) const {
    return teleports != nullptr ? teleports[at] : shared_teleport;
  }

  // Whether dangling vertices' rank has its own distribution. The spreads are then only that rank.
  LINKRANK_HOST_DEVICE bool apart() const { return factors != spreads; }

  LINKRANK_HOST_DEVICE double spread(double dangling_rank) const {
    return dangling_rank * damping + (apart() ? 0 : 1.0 - damping);
  }

  LINKRANK_HOST_DEVICE double bias(u64 at, u32 vector) const {
    return factors[vector] * teleport(at);
  }

  LINKRANK_HOST_DEVICE double next_rank(const Row& old, double sum, u64* tally) const {
    const double rank = sum * damping + old.bias;
    wide_add(tally, fabs(rank - old.rank));
    wide_add(tally + kWideDigits, either((old.flags & kDangling) != 0, rank, 0));
    return rank;
  }

  LINKRANK_HOST_DEVICE double conclude(double shared, double& next_shared, u32 vector,
                                       u64* tally) const {
    next_shared = (apart() ? 1.0 - damping : spreads[vector]) * shared_teleport;
    wide_add(tally, fabs(next_shared - shared), shared_vertices);
    wide_add(tally + kWideDigits, next_shared, shared_dangling);
    spreads[vector] = spread(wide_value(tally + kWideDigits));
    return wide_value(tally);
  }
};

// The sum of the `ranks` of those of `vertices`, or of 0, 1, 2 and so on, that dangle.
template <class Exec>
WideDigits dangling_rank(Exec& exec, const Buffer<u8>& dangling, const Buffer<double>& ranks,
                         const Buffer<u32>& vertices = {}) {
  return wide_digits(exec, ranks.size(), [=] LINKRANK_KERNEL(u64 i) {
    return either(dangling[vertices.empty() ? i : vertices[i]] != 0, ranks[i], 0);
  });
}

// Later spreads come from each iteration's tally; the first needs a sum of its own.
template <class Exec>
void set_first_spreads(Exec& exec, const Matrix& matrix, const PageRank& model,
                       std::span<const Seeds> sets, const std::optional<Buffer<double>>& start,
                       const Buffer<double>& spreads, Exchange& exchange) {
  const auto spread_of = [&](WideDigits own) {
    exchange.add_up(own);
    return model.spread(wide_value(own.data()));
  };
  WideDigits of_equals{};
  wide_add(of_equals.data(), model.shared_teleport, matrix.dangling_count.get(exec)[0]);
  const Buffer<double> first = exec.host().template allocate<double>(spreads.size());
  std::ranges::fill(first,
                    spread_of(start ? dangling_rank(exec, matrix.dangling, *start) : of_equals));
  for (u64 vector = 0; vector < sets.size() && !start; ++vector) {
    first[vector] = spread_of(dangling_rank(exec, matrix.dangling, local(exec, sets[vector].shares),
                                            local(exec, sets[vector].vertices)));
  }
  copy(exec, first, spreads);
}

// A second distribution would slow every product, so the biases are worked out whole before each.
template <class Exec>
std::function<void()> mix_in(Exec& exec, const Buffer<double>& danglings, const PageRank& model,
                             u32 width_bits, const Buffer<double>& biases) {
  const auto mix = [=] LINKRANK_KERNEL(u64 at) {
    biases[at] = model.spreads[at & ((1U << width_bits) - 1)] * danglings[at >> width_bits] +
                 (1.0 - model.damping) * model.teleport(at);
  };
  return [&exec, mix, danglings, count = biases.size()] { exec.for_each(count, mix); };
}

// Ranks the seed sets side by side, or once with uniform teleport if there are none.
template <class Exec>
std::vector<Ranks> rank_batch(Exec& exec, const Matrix& matrix, PageRank model,
                              std::span<const Seeds> sets, const Request& request, const Run& run,
                              Exchange& exchange) {
  const Labels& labels = matrix.labels;
  const u64 count = labels.count() << run.width_bits;
  std::optional<Buffer<double>> start;
  if (request.start) start = local(exec, *request.start);
  const Buffer<double> teleports = shares_by_label(exec, labels, sets, run.width_bits);
  const Buffer<double> spreads = exec.template allocate<double>(1U << run.width_bits);
  const Buffer<double> factors = request.dangling ? filled(exec, spreads.size(), 1.0) : spreads;
  model.teleports = teleports.data();
  model.factors = factors.data();
  model.spreads = spreads.data();
  set_first_spreads(exec, matrix, model, sets, start, spreads, exchange);
  Buffer<double> ranks = start ? by_label(exec, labels, *start, 0, run.width_bits)
                               : tabulate<double>(exec, count, [=] LINKRANK_KERNEL(u64 at) {
                                   return model.teleport(at);
                                 });

  const Buffer<double> biases = exec.template allocate<double>(request.dangling ? count : 0);
  std::function<void()> before_product;
  if (request.dangling) {
    before_product = mix_in(exec, shares_by_label(exec, labels, {&*request.dangling, 1}, 0), model,
                            run.width_bits, biases);
    model.teleports = biases.data();
  }
  return iterate(exec, matrix, model, std::move(ranks), run, std::move(exchange), before_product);
}

}  // namespace

template <class Exec>
void rank_pagerank(Exec& exec, const Matrix& matrix, const Request& request, TakeRanks take,
                   Exchange&& exchange) {
  const Matrix rows = with_distinct_rows(exec, matrix, request);
  const std::span<const Seeds> sets = request.seed_sets;
  const PageRank model{
      .damping = request.damping,
      .shared_teleport =
          sets.empty() ? 1.0 / static_cast<double>(exchange.total(rows.pairs.rows())) : 0,
      .shared_vertices = rows.rowless(),
      .shared_dangling = rows.dangling_count.get(exec)[0] - rows.dangling_rows.get(exec)[0],
  };
  for (u64 done = 0; done < request.vectors();) {
    const u64 left = request.vectors() - done;
    const u32 width_bits = batch_width_bits(exec, left);
    const Run run{static_cast<u32>(lesser(left, u64{1} << width_bits)), width_bits,
                  request.tolerance, request.max_iterations};
    const auto batch = sets.empty() ? sets : sets.subspan(done, run.vectors);
    for (const Ranks& result : rank_batch(exec, rows, model, batch, request, run, exchange))
      take(result);
    done += run.vectors;
  }
}

LINKRANK_INSTANTIATE(rank_pagerank);

}  // namespace linkrank
