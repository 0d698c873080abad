#include "impl/iterate/matrix.h"

#include "impl/exec/algorithms.h"

namespace linkrank {
namespace {

template <class Exec>
Buffer<u8> flag_rows(Exec& exec, const Structure& structure, const Buffer<u8>& dangling, u64 rows) {
  const Labels labels = structure.labels;
  const Buffer<u64> offsets = structure.pairs.offsets;
  const u64 linked = structure.linked;
  return tabulate<u8>(exec, rows, [=] LINKRANK_KERNEL(u64 row) {
    const u64 column = labels.column(labels.first_row + row);
    const bool unlinked = labels.columns.empty() ? offsets[row] == offsets[row + 1] : row >= linked;
    return (!dangling.empty() && dangling[column] != 0 ? kDangling : 0) |
           (unlinked ? kUnlinked : 0);
  });
}

}  // namespace

template <class Exec>
Structure prepare(Exec& exec, const Pairs& pairs, const Plan& plan) {
  Structure structure{pairs};
  if constexpr (!Exec::kIsGpu) {
    if (plan.binned) {
      structure.binned = true;
      structure.bins = arrange_bins(exec, pairs, plan.bins);
      structure.labels = {.first_row = static_cast<u32>(pairs.first_row),
                          .rows = static_cast<u32>(pairs.rows()),
                          .shared = static_cast<u32>(pairs.columns)};
      structure.linked =
          count_if(exec, pairs.rows(), [=](u64 row) { return pairs.length(row) > 0; });
      return structure;
    }
  }
  structure.slices = arrange_slices(exec, pairs, plan.slices, structure.labels);
  structure.linked = structure.labels.rows;
  return structure;
}

template <class Exec>
Matrix with_weights(Exec& exec, const Structure& structure, const Weights& weights) {
  const Pairs& pairs = structure.pairs;
  Matrix matrix{structure};
  if (!structure.binned) {
    matrix.weights = slice_weights(exec, pairs, structure.slices, structure.labels, weights);
  } else if constexpr (!Exec::kIsGpu) {
    matrix.weights = bin_weights(exec, pairs, structure.bins, weights);
    matrix.usual = weights.usual;
  }
  matrix.dangling = weights.dangling;
  const Buffer<u8> flags = flag_rows(exec, structure, weights.dangling, pairs.rows());
  matrix.flags = flags;
  matrix.dangling_count = count_if(
      exec, flags.size(), [=] LINKRANK_KERNEL(u64 row) { return (flags[row] & kDangling) != 0; });
  return matrix;
}

template <class Exec>
Matrix with_rows_for(Exec& exec, Matrix matrix, const Buffer<u8>& distinct) {
  // Weights by source need a label for every vertex.
  if (matrix.slices.by_source()) return with_all_rows(matrix);
  if (matrix.rowless() != 0 && add_rows(exec, distinct, matrix.slices, matrix.labels)) {
    matrix.flags = flag_rows(exec, matrix, matrix.dangling, matrix.labels.rows);
  }
  return matrix;
}

LINKRANK_INSTANTIATE(prepare<Backend>);
LINKRANK_INSTANTIATE(with_weights<Backend>);
LINKRANK_INSTANTIATE(with_rows_for<Backend>);

}  // namespace linkrank
