#include "impl/iterate/matrix.h"

#include "impl/exec/algorithms.h"

namespace linkrank {
namespace {

// Flags so many rows, and returns how many of them dangle. Two counts share the word, as each is
// below 2^32.
template <class Exec>
Later<u32> flag_rows(Exec& exec, Matrix& matrix, u64 rows) {
  const Labels labels = matrix.labels;
  const Buffer<u64> offsets = matrix.pairs.offsets;
  const Buffer<u8> dangling = matrix.dangling;
  const u64 linked = matrix.linked;
  const Buffer<u8> flags = matrix.flags = exec.template allocate<u8>(rows);
  const Buffer<u64> word =
      exec.template reduce_to_word<Sum>(rows, [=] LINKRANK_KERNEL(u64 row) -> u64 {
        // Both come at random, and would defeat a CPU's branch predictor.
        const u64 dangles = dangling.empty() ? 0 : dangling[labels.column(labels.first_row + row)];
        const bool unlinked =
            labels.columns.empty() ? offsets[row] == offsets[row + 1] : row >= linked;
        flags[row] = static_cast<u8>(dangles * kDangling + u64{unlinked} * kUnlinked);
        return dangles << 32 | (row < labels.rows ? dangles : 0);
      });
  static_assert(std::endian::native == std::endian::little);
  matrix.dangling_rows = {exec, word.as<u32>().slice(0, 1)};
  return {exec, word.as<u32>().slice(1, 1)};
}

template <class Exec>
u64 count_weighted_labels(Exec& exec, const Matrix& matrix) {
  const Buffer<double> weights = matrix.weights;
  const u64 first = matrix.labels.shared;
  return first + exec.template reduce<Max>(
                     matrix.pairs.columns - first,
                     [=] LINKRANK_KERNEL(u64 i) { return weights[first + i] != 0 ? i + 1 : 0; });
}

}  // namespace

template <class Exec>
Structure prepare(Exec& exec, const Pairs& pairs, const Plan& plan, const Buffer<u8>& idle) {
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
  structure.slices = arrange_slices(exec, pairs, plan.slices, idle, structure.labels);
  structure.linked = structure.labels.rows;
  return structure;
}

template <class Exec>
Matrix with_weights(Exec& exec, const Structure& structure, const Weights& weights, bool in_bins) {
  const Pairs& pairs = structure.pairs;
  Matrix matrix{structure};
  if (!structure.binned) {
    matrix.weights = slice_weights(exec, pairs, matrix.slices, structure.labels, weights);
    if (structure.slices.weighing == Weighing::kProducts) {
      matrix.weighted_labels = count_weighted_labels(exec, matrix);
    }
  } else if constexpr (!Exec::kIsGpu) {
    matrix.weights = in_bins ? weights.odd : bin_weights(exec, pairs, structure.bins, weights);
    matrix.usual = weights.usual;
  }
  matrix.dangling = weights.dangling;
  matrix.dangling_count = flag_rows(exec, matrix, pairs.rows());
  return matrix;
}

template <class Exec>
Matrix with_rows_for(Exec& exec, Matrix matrix, const Buffer<u8>& distinct) {
  // Weights by source need a label for every vertex.
  if (matrix.slices.by_source()) return with_all_rows(matrix);
  if (matrix.rowless() != 0 && add_rows(exec, distinct, matrix.slices, matrix.labels)) {
    flag_rows(exec, matrix, matrix.labels.rows);
  }
  return matrix;
}

LINKRANK_INSTANTIATE(prepare);
LINKRANK_INSTANTIATE(with_weights);
LINKRANK_INSTANTIATE(with_rows_for);

}  // namespace linkrank
