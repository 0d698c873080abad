#include "impl/models/vectors.h"

#include <cmath>

#include "impl/iterate/wide_total.h"

namespace linkrank {

template <class Exec>
Matrix with_distinct_rows(Exec& exec, const Matrix& matrix, const Request& request) {
  if (request.start) return with_all_rows(matrix);
  if ((request.seed_sets.empty() && !request.dangling) || matrix.rowless() == 0) return matrix;
  const Buffer<u8> named = filled(exec, matrix.pairs.columns, u8{0});
  std::vector<Seeds> sets = request.seed_sets;
  if (request.dangling) sets.push_back(*request.dangling);
  for (const Seeds& seeds : sets) {
    const Buffer<u32> list = local(exec, seeds.vertices);
    exec.for_each(list.size(), [=] LINKRANK_KERNEL(u64 seed) { named[list[seed]] = 1; });
  }
  return with_rows_for(exec, matrix, named);
}

template <class Exec>
Buffer<double> shares_by_label(Exec& exec, const Labels& labels, std::span<const Seeds> sets,
                               u32 width_bits) {
  const Buffer<double> all = filled(exec, sets.empty() ? 0 : labels.count() << width_bits, 0.0);
  for (u64 vector = 0; vector < sets.size(); ++vector) {
    const Seeds seeds{local(exec, sets[vector].vertices), local(exec, sets[vector].shares)};
    exec.for_each(seeds.vertices.size(), [=] LINKRANK_KERNEL(u64 seed) {
      all[u64{labels.of(seeds.vertices[seed])} << width_bits | vector] = seeds.shares[seed];
    });
  }
  return all;
}

template <class Exec>
Buffer<double> by_label(Exec& exec, const Labels& labels, const Buffer<double>& values, double rest,
                        u32 width_bits) {
  return tabulate<double>(exec, labels.count() << width_bits, [=] LINKRANK_KERNEL(u64 at) {
    const u64 label = at >> width_bits;
    if (label == labels.shared) return 0.0;
    return labels.column(label) < values.size() ? values[labels.column(label)] : rest;
  });
}

template <class Exec>
Buffer<double> of_columns(Exec& exec, const Labels& labels, const Buffer<double>& ranks,
                          const Buffer<u32>& columns) {
  return tabulate<double>(exec, columns.size(),
                          [=] LINKRANK_KERNEL(u64 i) { return ranks[labels.of(columns[i])]; });
}

// Halves keep the total of 2^32 terms within the wide sum's range.
template <class Exec>
double sum_norm(Exec& exec, const Buffer<double>& values, double largest) {
  const auto half = [=] LINKRANK_KERNEL(u64 i) { return share(values[i], largest) * 0.5; };
  return wide_total(exec, values.size(), half) * 2 * largest;
}

template <class Exec>
double euclidean_norm(Exec& exec, const Buffer<double>& values, double largest) {
  const auto half_square = [=] LINKRANK_KERNEL(u64 i) {
    const double part = share(values[i], largest);
    return part * part * 0.5;
  };
  return std::sqrt(wide_total(exec, values.size(), half_square) * 2) * largest;
}

template <class Exec>
void divide(Exec& exec, const Buffer<double>& values, double divisor,
            const Buffer<double>& quotients, const Buffer<u32>& places) {
  exec.for_each(quotients.size(), [=] LINKRANK_KERNEL(u64 i) {
    quotients[i] = share(values[places.empty() ? i : places[i]], divisor);
  });
}

template <class Exec>
double advance(Exec& exec, const Buffer<double>& values, double divisor,
               const Buffer<double>& quotients, const Buffer<u32>& places) {
  return wide_total(exec, quotients.size(), [=] LINKRANK_KERNEL(u64 i) {
    const double before = quotients[i];
    quotients[i] = share(values[places.empty() ? i : places[i]], divisor);
    return fabs(quotients[i] - before);
  });
}

LINKRANK_INSTANTIATE(advance);
LINKRANK_INSTANTIATE(by_label);
LINKRANK_INSTANTIATE(divide);
LINKRANK_INSTANTIATE(euclidean_norm);
LINKRANK_INSTANTIATE(of_columns);
LINKRANK_INSTANTIATE(shares_by_label);
LINKRANK_INSTANTIATE(sum_norm);
LINKRANK_INSTANTIATE(with_distinct_rows);

}  // namespace linkrank
