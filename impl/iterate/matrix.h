// Prepares rows for iteration: first their structure, then, as often as they change, their weights.
#pragma once

#include "impl/exec/later.h"
#include "impl/iterate/bins.h"
#include "impl/iterate/slices.h"

namespace linkrank {

struct Structure {
  Pairs pairs;
  Labels labels;
  u64 linked = 0;  // the vertices that have pairs
  bool binned = false;
  Bins bins;
  Slices slices;
};

// What a model may want to know of a row.
enum RowFlags : u8 { kDangling = 1, kUnlinked = 2 };

struct Matrix : Structure {
  Buffer<double> weights;     // in the order of the bins or the slices
  Buffer<double> usual;       // for bins
  Buffer<u8> dangling;        // by column
  Later<u32> dangling_count;  // among the pairs' rows
  Buffer<u8> flags;           // by row, in the labels' order
  Later<u32> dangling_rows;   // among those that are iterated

  u64 weighted_labels = 0;  // with products, the columns after these weigh nothing

  // The vertices that share the last label.
  u64 rowless() const { return pairs.rows() - labels.rows; }
};

// `idle` may mark the columns that are likely to weigh nothing.
template <class Exec>
Structure prepare(Exec& exec, const Pairs& pairs, const Plan& plan, const Buffer<u8>& idle = {});

// `in_bins` says that the odd weights are already as bin_weights would place them.
template <class Exec>
Matrix with_weights(Exec& exec, const Structure& structure, const Weights& weights,
                    bool in_bins = false);

// Both at once, for one vector at a time.
template <class Exec>
Matrix prepare_matrix(Exec& exec, const Pairs& pairs, const Weights& weights) {
  return with_weights(
      exec, prepare(exec, pairs, choose_plan(exec, pairs, weights, 0), weights.dangling), weights);
}

// Vertices without pairs may share one rank. This gives a row to each of them, or to those that
// `distinct` marks by column.
inline Matrix with_all_rows(Matrix matrix) {
  matrix.labels.rows = static_cast<u32>(matrix.pairs.rows());
  matrix.labels.shared = static_cast<u32>(matrix.pairs.columns);
  matrix.dangling_rows = matrix.dangling_count;
  return matrix;
}

template <class Exec>
Matrix with_rows_for(Exec& exec, Matrix matrix, const Buffer<u8>& distinct);

}  // namespace linkrank
