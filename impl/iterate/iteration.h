// Iterates a model until each of its vectors converges. For portable sources.
#pragma once

#include <functional>
#include <vector>

#include "impl/exec/algorithms.h"
#include "impl/iterate/exchange.h"
#include "impl/iterate/ranks.h"
#ifdef __CUDACC__
#include "impl/iterate/product_gpu.cuh"
#else
#include "impl/iterate/product_cpu.h"
#endif

namespace linkrank {

#ifdef __CUDACC__
using Product = GpuProduct;
#else
using Product = CpuProduct;
#endif

struct Run {
  u32 vectors;
  u32 width_bits;  // from batch_width_bits; the vectors beyond `vectors` are ignored
  double tolerance;
  u64 max_iterations;
};

// An iteration seldom shrinks the change to less than a quarter.
inline u64 likely_left(double change, const Run& run) {
  const u32 goal = ordered::exponent_of(greater(run.tolerance, 0.0) + 0.0);
  return (greater(ordered::exponent_of(change), goal) - goal) / 2;
}

// Closes an iteration for a vector.
template <class Model>
struct Conclusion {
  Model model;
  Sweep sweep;
  double tolerance;

  LINKRANK_HOST_DEVICE void operator()(u64 index) const {
    const auto vector = static_cast<u32>(index);
    const u64 shared = sweep.at(sweep.shared, vector);
    VectorState& state = sweep.states[vector];
    if (state.converged != 0) {
      sweep.next[shared] = sweep.ranks[shared];
      return;
    }
    u64* const tally = sweep.tallies + index * Model::kWords;
    const double change = model.conclude(sweep.ranks[shared], sweep.next[shared], vector, tally);
    for (u32 word = 0; word < Model::kWords; ++word) tally[word] = 0;
    state = {state.iterations + 1, change, change <= tolerance};
    if (state.converged != 0) atomic_add(sweep.finished_vectors, 1U);
  }
};

// One vector's ranks for the pairs' rows, in their order.
template <class Exec>
Buffer<double> ranks_by_row(Exec& exec, const Matrix& matrix, const Buffer<double>& by_label,
                            u32 width_bits, u32 vector) {
  const Labels labels = matrix.labels;
  const u64 first = matrix.pairs.first_row;
  if (labels.of_columns.empty()) return by_label.slice(first, labels.rows);
  return tabulate<double>(exec, matrix.pairs.rows(), [=] LINKRANK_KERNEL(u64 row) {
    return by_label[u64{labels.of(first + row)} << width_bits | vector];
  });
}

// `start` holds the ranks by label, and is used up.
template <class Exec, class Model>
std::vector<Ranks> iterate(Exec& exec, const Matrix& matrix, const Model& model,
                           Buffer<double>&& start, const Run& run, Exchange&& exchange = {},
                           const std::function<void()>& before_product = {}) {
  exec.host().enter(Phase::kIterate);
  const u32 width = 1U << run.width_bits;
  Buffer<double> buffers[2] = {std::move(start)};
  Buffer<VectorState> seen;
  u64 done = 0;
  {
    Product product(exec, matrix, width);
    buffers[1] =
        product.in_place() ? buffers[0] : exec.template allocate<double>(buffers[0].size());
    const Buffer<u64> tallies = exec.template allocate<u64>(u64{width} * Model::kWords);
    const Buffer<u32> finished = exec.template allocate<u32>(1);
    const Buffer<VectorState> states =
        tabulate<VectorState>(exec, width, [=] LINKRANK_KERNEL(u64 vector) {
          for (u32 word = 0; word < Model::kWords; ++word)
            tallies[vector * Model::kWords + word] = 0;
          if (vector == 0) finished[0] = width - run.vectors;
          return VectorState{0, 0, vector >= run.vectors};
        });

    exchange.begin(matrix.labels, buffers[0]);
    double change = 1;
    for (bool running = true; running;) {
      const u64 queued = exchange.in_step()
                             ? 1
                             : product.iterations_to_queue(greater(done, likely_left(change, run)));
      const u64 end = done + lesser(queued, run.max_iterations - done);
      for (u64 next = done; next < end; ++next) {
        const Buffer<double>& written = buffers[1 - next % 2];
        const Sweep sweep{buffers[next % 2].data(), written.data(),       matrix.flags.data(),
                          matrix.labels.first_row,  matrix.labels.shared, run.width_bits,
                          tallies.data(),           states.data(),        finished.data()};
        if (before_product) before_product();
        exchange.step([&](const Overlap* overlap) { product.run(model, sweep, overlap); },
                      matrix.labels, written, tallies);
        product.conclude(Conclusion<Model>{model, sweep, run.tolerance});
      }
      seen = to_host(exec, states);
      change = 0;
      running = false;
      for (const VectorState& state : seen) {
        done = greater(done, state.iterations);
        change = greater(change, state.change);
        running |= state.converged == 0 && state.iterations < run.max_iterations;
      }
      exec.host().report(done, change);
    }
    exchange.finish();
  }

  buffers[1 - done % 2] = {};
  std::vector<Ranks> results;
  results.reserve(run.vectors);
  for (u32 vector = 0; vector < run.vectors; ++vector) {
    results.push_back({ranks_by_row(exec, matrix, buffers[done % 2], run.width_bits, vector),
                       seen[vector].iterations, seen[vector].change, seen[vector].converged != 0});
  }
  return results;
}

}  // namespace linkrank
