// go-cyber's rank: the rank of vertices without in-links is spread in advance, and that of dangling
// vertices is lost. It stops on the largest change.
#include <cmath>

#include "impl/iterate/iteration.h"
#include "impl/models/models.h"

namespace linkrank {
namespace {

struct Cyber {
  using Op = Max;
  static constexpr u32 kWords = 1;
  static constexpr bool kBatches = false;
  static constexpr u8 kFlags = kUnlinked;

  double damping;
  double base;
  double corrected_base;

  LINKRANK_HOST_DEVICE double bias(u64 /*at*/, u32 /*vector*/) const { return corrected_base; }

  LINKRANK_HOST_DEVICE double next_rank(const Row& old, double sum, u64* tally) const {
    // Without in-links the sum is 0, and adds nothing to the base.
    const double rank = sum * damping + either((old.flags & kUnlinked) != 0, base, old.bias);
    tally[0] = greater(tally[0], bits_of(fabs(rank - old.rank)));
    return rank;
  }

  LINKRANK_HOST_DEVICE double conclude(double /*shared*/, double& next_shared, u32 /*vector*/,
                                       u64* tally) const {
    next_shared = base;
    return double_of(tally[0]);
  }
};

}  // namespace

template <class Exec>
Ranks rank_cyber(Exec& exec, const Matrix& matrix, const Request& request,
                 const Buffer<double>& start, Exchange&& exchange) {
  u64 counts[] = {matrix.pairs.rows(), matrix.pairs.rows() - matrix.linked};
  exchange.add_up(counts);
  const CyberBases bases(request.damping, counts[0], counts[1]);
  const double base = bases.base;
  const Cyber model{request.damping, base, bases.corrected};

  // From the usual start, a vertex without in-links keeps the base rank for good.
  const Matrix rows = start.empty() ? matrix : with_all_rows(matrix);
  const Labels labels = rows.labels;
  Buffer<double> ranks = tabulate<double>(exec, labels.count(), [=] LINKRANK_KERNEL(u64 label) {
    return start.empty() || label == labels.shared ? base : start[labels.column(label)];
  });
  const Run run{1, 0, request.tolerance, request.max_iterations};
  return iterate(exec, rows, model, std::move(ranks), run, std::move(exchange)).front();
}

LINKRANK_INSTANTIATE(rank_cyber);

}  // namespace linkrank
