// What the two models do with a row's sum, and between iterations. docs/models.md defines the bits.
//
// A model provides:
//   Op, kWords    how the words that it tallies over all rows are joined
//   load          what a row needs besides its sum; separate, so that the loads can start early
//   next_rank     a row's new rank, added to the tally
//   conclude      after all rows: moves the shared rank on, and returns the iteration's change
#pragma once

#include <cmath>

#include "impl/exec/atomics.h"
#include "impl/rank/sliced_matrix.h"
#include "impl/rank/wide_sum.h"

namespace linkrank {

// The most vectors that share a pass over the links: one cache line of ranks for each vertex.
inline constexpr u32 kWidestBatch = 16;

struct VectorState {
  u64 iterations;
  double change;
  u64 converged;
};

// One iteration's buffers. Ranks lie label by label, with the vectors of a label side by side.
struct Sweep {
  const double* ranks;
  double* next;
  u32 width_bits;
  u64* tallies;  // the model's words for each vector
  VectorState* states;
  u32* finished_vectors;

  LINKRANK_HOST_DEVICE u32 width() const { return 1U << width_bits; }
  LINKRANK_HOST_DEVICE u64 at(u64 label, u32 vector) const { return label << width_bits | vector; }

  // Iterations are queued ahead, and those after the last one do nothing.
  LINKRANK_HOST_DEVICE bool finished() const { return *finished_vectors == width(); }
};

struct CyberModel {
  using Op = Max;
  static constexpr u32 kWords = 1;
  static constexpr bool kBatches = false;

  struct Row {
    double rank;
  };

  double damping;
  double base;
  double corrected_base;
  u32 linked_rows;

  static CyberModel of(double damping, u64 vertices, u32 linked) {
    const auto count = static_cast<double>(vertices);
    const double base = (1.0 - damping) / count;
    const double unlinked = static_cast<double>(vertices - linked) / count;
    return {damping, base, damping * (base * unlinked) + base, linked};
  }

  LINKRANK_HOST_DEVICE Row load(const Sweep& sweep, u64 row, u32 /*vector*/) const {
    return {sweep.ranks[row]};
  }

  LINKRANK_HOST_DEVICE double next_rank(const Row& old, u64 row, double sum, u64* tally) const {
    const double rank = row < linked_rows ? sum * damping + corrected_base : base;
    tally[0] = greater(tally[0], bits_of(fabs(rank - old.rank)));
    return rank;
  }

  LINKRANK_HOST_DEVICE double conclude(double /*shared*/, double& next_shared, u32 /*vector*/,
                                       u64* tally) const {
    next_shared = base;
    return double_of(tally[0]);
  }
};

struct PageRankModel {
  using Op = Sum;
  static constexpr u32 kWords = 2 * kWideDigits;  // the change, then the rank of dangling vertices
  static constexpr bool kBatches = true;

  struct Row {
    double rank;
    double teleported;
    bool dangling;
    bool frozen;  // its vector has converged, while others of the batch go on
  };

  double damping;
  double
      shared_teleport;  // of every vertex if `teleports` is null, otherwise of those without a row
  const double* teleports;
  const u8* dangling;
  double* spreads;  // for each vector, the rank that teleports in the coming iteration
  u64 shared_vertices;
  u64 shared_dangling;

  LINKRANK_HOST_DEVICE Row load(const Sweep& sweep, u64 row, u32 vector) const {
    const u64 at = sweep.at(row, vector);
    return {sweep.ranks[at],
            spreads[vector] * (teleports != nullptr ? teleports[at] : shared_teleport),
            dangling[row] != 0, sweep.states[vector].converged != 0};
  }

  LINKRANK_HOST_DEVICE double next_rank(const Row& old, u64 /*row*/, double sum, u64* tally) const {
    if (old.frozen) return old.rank;
    const double rank = sum * damping + old.teleported;
    wide_add(tally, fabs(rank - old.rank));
    if (old.dangling) wide_add(tally + kWideDigits, rank);
    return rank;
  }

  // Given the dangling rank of the rows, and the shared rank, prepares the coming iteration.
  LINKRANK_HOST_DEVICE void spread(u32 vector, u64* dangling_rank, double shared) const {
    wide_add(dangling_rank, shared, shared_dangling);
    spreads[vector] = wide_value(dangling_rank) * damping + (1.0 - damping);
  }

  LINKRANK_HOST_DEVICE double conclude(double shared, double& next_shared, u32 vector,
                                       u64* tally) const {
    next_shared = spreads[vector] * shared_teleport;
    wide_add(tally, fabs(next_shared - shared), shared_vertices);
    spread(vector, tally + kWideDigits, next_shared);
    return wide_value(tally);
  }
};

}  // namespace linkrank
