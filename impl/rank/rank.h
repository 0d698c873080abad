#pragma once

#include <vector>

#include "impl/graph/pairs.h"
#include "impl/rank/request.h"
#include "impl/rank/sliced_matrix.h"

namespace linkrank {

struct Ranks {
  Buffer<double> values;
  u64 iterations = 0;
  double change = 0;
  bool converged = true;
};

// Both models use up their pairs, to keep the peak of memory low, and need at least one vertex.

// Starts from `start` if that is not empty.
template <class Exec>
Ranks rank_cyber(Exec& exec, Pairs&& pairs, const Request& request,
                 const Buffer<double>& start = {});

// One result for each seed set, or one if there are none.
template <class Exec>
std::vector<Ranks> rank_pagerank(Exec& exec, WeighedGraph&& graph, const Request& request);

template <class Exec>
std::vector<Ranks> rank_links(Exec& exec, const Links& links, const GraphShape& shape,
                              const Request& request) {
  for (const Seeds& seeds : request.seed_sets) {
    const u32 highest = seeds.vertices[seeds.vertices.size() - 1];
    require(highest < shape.vertices, "seed ", highest, " is outside the graph's ", shape.vertices,
            " vertices");
  }
  if (request.start) {
    require(request.start->size() <= shape.vertices, "the starting vector has ",
            request.start->size(), " ranks, but the graph has ", shape.vertices, " vertices");
  }
  exec.memory().require_room((links.size() + shape.vertices) * sizeof(u64));  // at the very least
  exec.host().enter(Phase::kWeigh);
  exec.host().report(0, 0);
  WeighedGraph graph = weigh(exec, links, shape, request.stakes);
  if (shape.vertices == 0) return {Ranks{}};
  if (request.model == Model::kCyber) return {rank_cyber(exec, std::move(graph.pairs), request)};
  return rank_pagerank(exec, std::move(graph), request);
}

// An upper bound on the bytes that building a graph and ranking it once holds at a time.
constexpr u64 estimate_memory(const GraphShape& shape, u64 links) {
  constexpr u64 kPerLink[] = {29, 33, 41, 49};  // by kind: one is for scratch and slices' padding
  constexpr u64 kPerVertex = 56;
  constexpr u64 kPerAccount = 32;
  constexpr u64 kFixed = u64{1} << 20;
  // A row too long for a slice has more pairs than there are lanes, and pads its last column.
  const u64 padding =
      lesser(shape.vertices, links / kLanes) * kLanes * (sizeof(u32) + sizeof(double));
  return padding + links * kPerLink[static_cast<int>(shape.kind)] + shape.vertices * kPerVertex +
         shape.accounts * kPerAccount + kFixed;
}

}  // namespace linkrank
