// The models that a request can name. docs/models.md defines their bits.
#pragma once

#include <vector>

#include "impl/iterate/exchange.h"
#include "impl/iterate/ranks.h"
#include "impl/rank/prepared.h"

namespace linkrank {

// Each model takes a graph that has at least one vertex. The first two can take some of its rows,
// with an exchange; each must then have a row of its own, and the request is for those rows.

// What go-cyber's rank gives a vertex without in-links, and what it adds to the sum of any other.
struct CyberBases {
  double base, corrected;

  CyberBases(double damping, u64 vertices, u64 unlinked)
      : base((1.0 - damping) / static_cast<double>(vertices)),
        corrected(damping *
                      (base * (static_cast<double>(unlinked) / static_cast<double>(vertices))) +
                  base) {}
};

// Starts from `start` if that is not empty.
template <class Exec>
Ranks rank_cyber(Exec& exec, const Matrix& matrix, const Request& request,
                 const Buffer<double>& start = {}, Exchange&& exchange = {});

// Takes one result for each seed set, or one if there are none.
using TakeRanks = FunctionRef<void(const Ranks&)>;

template <class Exec>
void rank_pagerank(Exec& exec, const Matrix& matrix, const Request& request, TakeRanks take,
                   Exchange&& exchange = {});

// The rest take the pairs' amounts.
template <class Exec>
Ranks rank_katz(Exec& exec, const Matrix& matrix, const Request& request);

template <class Exec>
Ranks rank_eigenvector(Exec& exec, const Matrix& matrix, const Request& request);

template <class Exec>
Ranks rank_hits(Exec& exec, const Matrix& matrix, const Matrix& reversed, const Request& request);

template <class Exec>
void rank_graph(Exec& exec, const GraphView& graph, const Preparations& preparations,
                const Request& request, TakeRanks take) {
  require_request_fits(graph.shape, request);
  exec.host().enter(Phase::kWeigh);
  exec.host().report(0, 0);
  if (graph.shape.vertices == 0) return take({});
  const auto with = [&](Form form, FunctionRef<void(const Matrix&)> use) {
    preparations.with_matrix(exec, graph, request.stakes, form,
                             batch_width_bits(exec, request.vectors()), use);
  };
  with(takes_shares(request.model) ? Form::kShares : Form::kAmounts, [&](const Matrix& matrix) {
    switch (request.model) {
      case Model::kPageRank:
        return rank_pagerank(exec, matrix, request, take);
      case Model::kCyber:
        return take(rank_cyber(exec, matrix, request));
      case Model::kKatz:
        return take(rank_katz(exec, matrix, request));
      case Model::kEigenvector:
        return take(rank_eigenvector(exec, matrix, request));
      case Model::kAuthorities:
      case Model::kHubs:
        if (graph.shape.undirected) return take(rank_hits(exec, matrix, matrix, request));
        return with(Form::kAmountsReversed, [&](const Matrix& reversed) {
          take(rank_hits(exec, matrix, reversed, request));
        });
    }
  });
}

template <class Exec>
std::vector<Ranks> rank_graph(Exec& exec, const GraphView& graph, const Preparations& preparations,
                              const Request& request) {
  std::vector<Ranks> results;
  rank_graph(exec, graph, preparations, request,
             [&](const Ranks& ranks) { results.push_back(ranks); });
  return results;
}

}  // namespace linkrank
