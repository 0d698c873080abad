// The models that a request can name. docs/models.md defines their bits.
#pragma once

#include <vector>

#include "impl/iterate/ranks.h"
#include "impl/rank/prepared.h"

namespace linkrank {

// Each model takes all rows of a graph that has at least one vertex.

// Starts from `start` if that is not empty.
template <class Exec>
Ranks rank_cyber(Exec& exec, const Matrix& matrix, const Request& request,
                 const Buffer<double>& start = {});

// One result for each seed set, or one if there are none.
template <class Exec>
std::vector<Ranks> rank_pagerank(Exec& exec, const Matrix& matrix, const Request& request);

template <class Exec>
std::vector<Ranks> rank_graph(Exec& exec, const GraphView& graph, const Preparations& preparations,
                              const Request& request) {
  require_request_fits(graph.shape, request);
  exec.host().enter(Phase::kWeigh);
  exec.host().report(0, 0);
  if (graph.shape.vertices == 0) return {Ranks{}};
  std::vector<Ranks> results;
  const u32 width_bits = batch_width_bits(exec, request.vectors());
  preparations.with_matrix(exec, graph, request.stakes, width_bits, [&](const Matrix& matrix) {
    results = request.model == Model::kCyber ? std::vector{rank_cyber(exec, matrix, request)}
                                             : rank_pagerank(exec, matrix, request);
  });
  return results;
}

}  // namespace linkrank
