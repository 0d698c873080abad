// One iteration's buffers, and what it asks of a model:
//
//   Op, kWords   how the words that it tallies over all rows are joined
//   kBatches     whether it ever has more than one vector
//   kFlags       the RowFlags that it reads
//   bias         what a row needs besides its sum; separate, so that the loads can start early
//   next_rank    a row's new rank, added to the tally
//   conclude     after all rows: moves the shared rank on, and returns the iteration's change
#pragma once

#include "impl/exec/atomics.h"

namespace linkrank {

struct Row {
  double rank;
  double bias;
  u64 flags;  // RowFlags
};

struct VectorState {
  u64 iterations;
  double change;
  u64 converged;
};

// Ranks lie label by label, with the vectors of a label side by side.
struct Sweep {
  const double* ranks;
  double* next;  // may be `ranks`, if the product has read them by the time it writes
  const u8* flags;
  u32 first_row;  // the label
  u32 shared;
  u32 width_bits;
  u64* tallies;  // the model's words for each vector
  VectorState* states;
  u32* finished_vectors;

  LINKRANK_HOST_DEVICE u32 width() const { return 1U << width_bits; }
  LINKRANK_HOST_DEVICE u64 at(u64 label, u32 vector) const { return label << width_bits | vector; }
  LINKRANK_HOST_DEVICE u64 row_at(u64 row, u32 vector) const {
    return at(first_row + static_cast<u32>(row), vector);
  }

  // Where a slot's source has its rank.
  LINKRANK_HOST_DEVICE const double* source(u32 label, u32 vector) const {
    return ranks + at(lesser(label, shared), vector);
  }

  template <class Model>
  LINKRANK_HOST_DEVICE Row load(const Model& model, u64 row, u32 vector) const {
    return {ranks[row_at(row, vector)], model.bias(row_at(row, vector), vector),
            u64{flags[row]} & Model::kFlags};
  }

  // A vector that has converged keeps its ranks while others of the batch go on.
  LINKRANK_HOST_DEVICE bool frozen(u32 vector) const { return states[vector].converged != 0; }

  // Iterations are queued ahead, and those after the last one do nothing.
  LINKRANK_HOST_DEVICE bool finished() const { return *finished_vectors == width(); }
};

}  // namespace linkrank
