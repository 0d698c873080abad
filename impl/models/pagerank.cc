// PageRank: dangling vertices' rank teleports, to all vertices alike or to seeds. It stops on the
// sum of the changes.
#include <cmath>
#include <span>

#include "impl/iterate/iteration.h"
#include "impl/iterate/wide_sum.h"
#include "impl/models/models.h"

namespace linkrank {
namespace {

struct PageRank {
  using Op = Sum;
  static constexpr u32 kWords = 2 * kWideDigits;  // the change, then the rank of dangling vertices
  static constexpr bool kBatches = true;

  double damping;
  double shared_teleport;   // of the vertices without a row
  const double* teleports;  // by label and vector; null if all have the shared one
  double* spreads;          // for each vector, the rank that teleports in the coming iteration
  u64 shared_vertices;
  u64 shared_dangling;

  LINKRANK_HOST_DEVICE double teleport(u64 at) const {
    return teleports != nullptr ? teleports[at] : shared_teleport;
  }

  LINKRANK_HOST_DEVICE double spread(const u64* dangling_rank) const {
    return wide_value(dangling_rank) * damping + (1.0 - damping);
  }

  LINKRANK_HOST_DEVICE double bias(u64 at, u32 vector) const {
    return spreads[vector] * teleport(at);
  }

  LINKRANK_HOST_DEVICE double next_rank(const Row& old, double sum, u64* tally) const {
    const double rank = sum * damping + old.bias;
    wide_add(tally, fabs(rank - old.rank));
    wide_add(tally + kWideDigits, either((old.flags & kDangling) != 0, rank, 0));
    return rank;
  }

  LINKRANK_HOST_DEVICE double conclude(double shared, double& next_shared, u32 vector,
                                       u64* tally) const {
    next_shared = spreads[vector] * shared_teleport;
    wide_add(tally, fabs(next_shared - shared), shared_vertices);
    wide_add(tally + kWideDigits, next_shared, shared_dangling);
    spreads[vector] = spread(tally + kWideDigits);
    return wide_value(tally);
  }
};

// Vertices without in-links all have one rank, unless they are seeds or a starting vector is given.
template <class Exec>
Matrix with_distinct_rows(Exec& exec, const Matrix& matrix, const Request& request) {
  if (request.start) return with_all_rows(matrix);
  if (request.seed_sets.empty() || matrix.rowless() == 0) return matrix;
  const Buffer<u8> seeded = filled(exec, matrix.pairs.columns, u8{0});
  for (const Seeds& seeds : request.seed_sets) {
    const Buffer<u32> list = local(exec, seeds.vertices);
    exec.for_each(list.size(), [=] LINKRANK_KERNEL(u64 seed) { seeded[list[seed]] = 1; });
  }
  return with_rows_for(exec, matrix, seeded);
}

// Adds the `ranks` of those of `vertices`, or of 0, 1, 2 and so on, that dangle.
template <class Exec>
void add_dangling(Exec& exec, u64* digits, const Buffer<u8>& dangling, const Buffer<double>& ranks,
                  const Buffer<u32>& vertices = {}) {
  for (u32 place = 0; place < kWideDigits; ++place) {
    digits[place] += exec.template reduce<Sum>(ranks.size(), [=] LINKRANK_KERNEL(u64 i) {
      u64 own[kWideDigits] = {};
      wide_add(own, either(dangling[vertices.empty() ? i : vertices[i]] != 0, ranks[i], 0));
      return own[place];
    });
  }
}

// Ranks the seed sets side by side, or once with uniform teleport if there are none.
template <class Exec>
std::vector<Ranks> rank_batch(Exec& exec, const Matrix& matrix, PageRank model,
                              std::span<const Seeds> sets, const Request& request, const Run& run) {
  const Labels labels = matrix.labels;
  const u32 width_bits = run.width_bits;
  const bool given = request.start.has_value();
  const Buffer<double> start = local(exec, request.start.value_or(Buffer<double>{}));
  const Buffer<double> teleports =
      filled(exec, sets.empty() ? 0 : labels.count() << width_bits, 0.0);

  // Later spreads come from each iteration's tally; the first needs a sum of its own.
  u64 of_all[kWideDigits] = {};
  add_dangling(exec, of_all, matrix.dangling, start);
  if (!given) wide_add(of_all, model.shared_teleport, matrix.dangling_count);
  const Buffer<double> first_spreads = exec.host().template allocate<double>(1U << width_bits);
  std::fill(first_spreads.begin(), first_spreads.end(), model.spread(of_all));
  for (u64 vector = 0; vector < sets.size(); ++vector) {
    const Seeds seeds{local(exec, sets[vector].vertices), local(exec, sets[vector].shares)};
    exec.for_each(seeds.vertices.size(), [=] LINKRANK_KERNEL(u64 seed) {
      teleports[u64{labels.of(seeds.vertices[seed])} << width_bits | vector] = seeds.shares[seed];
    });
    if (given) continue;
    u64 of_seeds[kWideDigits] = {};
    add_dangling(exec, of_seeds, matrix.dangling, seeds.shares, seeds.vertices);
    first_spreads[vector] = model.spread(of_seeds);
  }
  const Buffer<double> spreads = local(exec, first_spreads);
  model.teleports = teleports.data();
  model.spreads = spreads.data();

  Buffer<double> ranks =
      tabulate<double>(exec, labels.count() << width_bits, [=] LINKRANK_KERNEL(u64 at) {
        if (!given) return model.teleport(at);
        const u64 label = at >> width_bits;
        const u64 vertex = label < labels.shared ? labels.column(label) : start.size();
        return vertex < start.size() ? start[vertex] : 0.0;
      });
  return iterate(exec, matrix, model, std::move(ranks), run);
}

template <class Exec>
u64 count_rowless_dangling(Exec& exec, const Matrix& matrix) {
  if (matrix.rowless() == 0) return 0;
  const Buffer<u8> flags = matrix.flags;
  return matrix.dangling_count - count_if(exec, matrix.labels.rows, [=] LINKRANK_KERNEL(u64 row) {
           return (flags[row] & kDangling) != 0;
         });
}

}  // namespace

template <class Exec>
std::vector<Ranks> rank_pagerank(Exec& exec, const Matrix& matrix, const Request& request) {
  const Matrix rows = with_distinct_rows(exec, matrix, request);
  const std::span<const Seeds> sets = request.seed_sets;
  const PageRank model{
      .damping = request.damping,
      .shared_teleport = sets.empty() ? 1.0 / static_cast<double>(rows.pairs.rows()) : 0,
      .shared_vertices = rows.rowless(),
      .shared_dangling = count_rowless_dangling(exec, rows),
  };
  std::vector<Ranks> results;
  while (results.size() < request.vectors()) {
    const u64 left = request.vectors() - results.size();
    const u32 width_bits = batch_width_bits(exec, left);
    const Run run{static_cast<u32>(lesser(left, u64{1} << width_bits)), width_bits,
                  request.tolerance, request.max_iterations};
    const auto batch = sets.empty() ? sets : sets.subspan(results.size(), run.vectors);
    for (Ranks& result : rank_batch(exec, rows, model, batch, request, run)) {
      results.push_back(std::move(result));
    }
  }
  return results;
}

LINKRANK_INSTANTIATE(rank_pagerank<Backend>);

}  // namespace linkrank
