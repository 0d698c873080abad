// Whole vectors by label, as several models need them.
#pragma once

#include <span>

#include "impl/exec/transfer.h"
#include "impl/iterate/matrix.h"
#include "impl/iterate/ranks.h"
#include "impl/rank/request.h"

namespace linkrank {

// Vertices without in-links all have one rank, unless the request names them or gives a start.
template <class Exec>
Matrix with_distinct_rows(Exec& exec, const Matrix& matrix, const Request& request);

// Each set's shares, side by side; empty if there are no sets.
template <class Exec>
Buffer<double> shares_by_label(Exec& exec, const Labels& labels, std::span<const Seeds> sets,
                               u32 width_bits);

// Values by vertex, and `rest` for the vertices after those, for each vector of a batch.
template <class Exec>
Buffer<double> by_label(Exec& exec, const Labels& labels, const Buffer<double>& values, double rest,
                        u32 width_bits = 0);

// The other way: the ranks of some columns.
template <class Exec>
Buffer<double> of_columns(Exec& exec, const Labels& labels, const Buffer<double>& ranks,
                          const Buffer<u32>& columns);

// The request's starting vector, or equal ranks. Every vertex must have a row.
template <class Exec>
Buffer<double> first_ranks(Exec& exec, const Labels& labels, const Request& request) {
  if (request.start) return by_label(exec, labels, local(exec, *request.start), 0);
  return by_label(exec, labels, {}, 1.0 / labels.rows);
}

// Norms that no order of addition can change, of values whose largest is known.
template <class Exec>
double sum_norm(Exec& exec, const Buffer<double>& values, double largest);

template <class Exec>
double euclidean_norm(Exec& exec, const Buffer<double>& values, double largest);

// Sets each quotient to its element of `values`, or the one that `places` names, over the divisor.
template <class Exec>
void divide(Exec& exec, const Buffer<double>& values, double divisor,
            const Buffer<double>& quotients, const Buffer<u32>& places = {});

// The same, and returns the sum of the quotients' changes.
template <class Exec>
double advance(Exec& exec, const Buffer<double>& values, double divisor,
               const Buffer<double>& quotients, const Buffer<u32>& places = {});

// Calls step(), which returns the ranks' change, as often as the request says.
template <class Step>
void repeat(Cpu& cpu, const Request& request, Ranks& ranks, const Step& step) {
  cpu.enter(Phase::kIterate);
  ranks.converged = false;
  while (!ranks.converged && ranks.iterations < request.max_iterations) {
    ranks.change = step();
    ranks.converged = ranks.change <= request.tolerance;
    cpu.report(++ranks.iterations, ranks.change);
  }
}

}  // namespace linkrank
