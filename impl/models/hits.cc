// Kleinberg's HITS: a hub links to authorities, and an authority has links from hubs. It iterates
// the authorities, and the hubs follow from them. Each sums to 1.
#include "impl/iterate/iteration.h"
#include "impl/iterate/multiplier.h"
#include "impl/models/models.h"
#include "impl/models/vectors.h"

namespace linkrank {
namespace {

// For each label of one matrix, the same vertex's in the other.
template <class Exec>
Buffer<u32> counterparts(Exec& exec, const Labels& own, const Labels& other) {
  return tabulate<u32>(exec, own.count(), [=] LINKRANK_KERNEL(u64 label) {
    return label == own.shared ? other.shared : other.of(own.column(label));
  });
}

}  // namespace

template <class Exec>
Ranks rank_hits(Exec& exec, const Matrix& matrix, const Matrix& reversed, const Request& request) {
  const Matrix in = with_all_rows(matrix), out = with_all_rows(reversed);
  const Multiplier over_in_links = multiplier_of(exec, in, false);
  const Multiplier over_out_links = multiplier_of(exec, out, false);
  const Buffer<u32> from_out = counterparts(exec, in.labels, out.labels);
  const Buffer<u32> from_in = counterparts(exec, out.labels, in.labels);

  Ranks ranks{first_ranks(exec, out.labels, request)};
  const Buffer<double> hubs = exec.template allocate<double>(ranks.values.size());
  const Buffer<double> sums = filled(exec, hubs.size(), 0.0);
  repeat(exec.host(), request, ranks, [&] {
    divide(exec, sums, over_out_links(ranks.values, sums), hubs, from_out);
    ranks.divisor = sum_norm(exec, sums, over_in_links(hubs, sums));
    return advance(exec, sums, ranks.divisor, ranks.values, from_in);
  });
  if (request.model == Model::kHubs) {
    ranks.divisor = sum_norm(exec, sums, over_out_links(ranks.values, sums));
    divide(exec, sums, ranks.divisor, ranks.values);
  }
  ranks.values = ranks_by_row(exec, out, ranks.values, 0, 0);
  return ranks;
}

LINKRANK_INSTANTIATE(rank_hits);

}  // namespace linkrank
