// Iterates a model until each of its vectors converges. For portable sources.
#pragma once

#include <vector>

#include "impl/exec/algorithms.h"
#include "impl/rank/product.h"
#include "impl/rank/rank.h"

namespace linkrank {

// Closes an iteration for each vector that took part in it.
template <class Exec, class RankModel>
void conclude_iteration(Exec& exec, const RankModel& model, const Sweep& sweep, u32 shared_label,
                        double tolerance) {
  exec.for_each(sweep.width(), [=] LINKRANK_KERNEL(u64 index) {
    const auto vector = static_cast<u32>(index);
    const u64 shared = sweep.at(shared_label, vector);
    VectorState& state = sweep.states[vector];
    if (state.converged != 0) {
      sweep.next[shared] = sweep.ranks[shared];
      return;
    }
    u64* const tally = sweep.tallies + index * RankModel::kWords;
    const double change = model.conclude(sweep.ranks[shared], sweep.next[shared], vector, tally);
    for (u32 word = 0; word < RankModel::kWords; ++word) tally[word] = 0;
    state = {state.iterations + 1, change, change <= tolerance};
    if (state.converged != 0) atomic_add(sweep.finished_vectors, 1U);
  });
}

// How many iterations to queue before looking. The GPU should not idle while the host reads its
// state, nor run on for long after a cancellation.
template <class Exec>
u64 iterations_to_queue(u64 done, u64 work) {
  constexpr u64 kMostWork = u64{1} << 31;
  if (!Exec::kIsGpu) return 1;
  return lesser(lesser<u64>(greater<u64>(done, 4), 32), divide_up(kMostWork, work + 1));
}

// `start` holds the ranks by label, for the power of two of vectors at or above `vectors`.
template <class Exec, class RankModel>
std::vector<Ranks> iterate(Exec& exec, const SlicedGraph& layout, const RankModel& model,
                           Buffer<double>&& start, u32 vectors, const Request& request) {
  exec.host().enter(Phase::kIterate);
  const SlicedMatrix& matrix = layout.matrix;
  const auto width_bits = static_cast<u32>(bits_below(vectors));
  const u32 width = 1U << width_bits;
  Product<Exec> product(exec, matrix, width);
  Buffer<double> buffers[2] = {std::move(start)};
  buffers[1] = exec.template allocate<double>(buffers[0].size());
  const Buffer<u64> tallies = filled(exec, u64{width} * RankModel::kWords, u64{0});
  const Buffer<u32> finished = filled(exec, 1, width - vectors);
  const Buffer<VectorState> states = tabulate<VectorState>(
      exec, width,
      [=] LINKRANK_KERNEL(u64 vector) { return VectorState{0, 0, vector >= vectors}; });

  Buffer<VectorState> seen;
  u64 done = 0;
  for (bool running = true; running;) {
    const u64 ahead =
        iterations_to_queue<Exec>(done, (matrix.columns.size() + matrix.rows) * width);
    for (u64 next = done, end = done + lesser(ahead, request.max_iterations - done); next < end;
         ++next) {
      const Sweep sweep{buffers[next % 2].data(),
                        buffers[1 - next % 2].data(),
                        width_bits,
                        tallies.data(),
                        states.data(),
                        finished.data()};
      product.run(model, sweep);
      conclude_iteration(exec, model, sweep, matrix.rows, request.tolerance);
    }
    seen = to_host(exec, states);
    double change = 0;
    running = false;
    for (const VectorState& state : seen) {
      done = greater(done, state.iterations);
      change = greater(change, state.change);
      running |= state.converged == 0 && state.iterations < request.max_iterations;
    }
    exec.host().report(done, change);
  }

  const Buffer<double> last = buffers[done % 2];
  buffers[1 - done % 2] = {};
  const Buffer<u32> labels = layout.relabelling.labels;
  std::vector<Ranks> results;
  results.reserve(vectors);
  for (u32 vector = 0; vector < vectors; ++vector) {
    results.push_back({tabulate<double>(exec, labels.size(),
                                        [=] LINKRANK_KERNEL(u64 vertex) {
                                          return last[u64{labels[vertex]} << width_bits | vector];
                                        }),
                       seen[vector].iterations, seen[vector].change, seen[vector].converged != 0});
  }
  return results;
}

}  // namespace linkrank
