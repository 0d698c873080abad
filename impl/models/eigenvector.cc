// Eigenvector centrality: a vertex ranks as its in-links' sources do, at length 1. Each also keeps
// its own rank, which leaves the result as it is, but lets a bipartite graph converge.
#include "impl/iterate/iteration.h"
#include "impl/iterate/multiplier.h"
#include "impl/models/models.h"
#include "impl/models/vectors.h"

namespace linkrank {

template <class Exec>
Ranks rank_eigenvector(Exec& exec, const Matrix& matrix, const Request& request) {
  const Matrix rows = with_all_rows(matrix);
  const Multiplier multiply = multiplier_of(exec, rows, true);
  Ranks ranks{first_ranks(exec, rows.labels, request)};
  const Buffer<double> next = filled(exec, ranks.values.size(), 0.0);
  repeat(exec.host(), request, ranks, [&] {
    ranks.divisor = euclidean_norm(exec, next, multiply(ranks.values, next));
    return advance(exec, next, ranks.divisor, ranks.values);
  });
  ranks.values = ranks_by_row(exec, rows, ranks.values, 0, 0);
  return ranks;
}

LINKRANK_INSTANTIATE(rank_eigenvector);

}  // namespace linkrank
