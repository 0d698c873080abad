// The handles that several topics share. Each keeps its context alive. One that is spread over a
// group has a `part`.
#pragma once

#include "capi/boundary.h"
#include "impl/graph/graph.h"
#include "impl/group/shard.h"
#include "impl/models/models.h"

struct linkrank_graph {
  std::shared_ptr<const linkrank::Context> context;
  linkrank::Graph graph;
  linkrank::Preparations preparations;
  std::shared_ptr<linkrank::Group> group;
  std::optional<linkrank::Shard> part;
};

struct linkrank_request {
  std::shared_ptr<const linkrank::Context> context;
  linkrank::Request request;
};

struct linkrank_ranking {
  std::shared_ptr<const linkrank::Context> context;
  linkrank::Model model;
  linkrank::Placement home;
  linkrank::Ranks ranks;
  linkrank::Lazy<linkrank::Buffer<linkrank::u32>> by_rank;
  std::shared_ptr<linkrank::Group> group;
  std::optional<linkrank::Cuts> part;  // where each process's vertices start; `ranks` are its own
  bool over_nccl = false;
};

namespace linkrank::capi {

template <class Exec>
GraphView view_of(Exec& exec, const Graph& graph) {
  return {graph.links(exec), graph.shape(), graph.pair_count()};
}

// Refuses what cannot belong together. Only ranking again would show that it does.
inline void require_own_ranking(const linkrank_graph& graph, const linkrank_request& request,
                                const linkrank_ranking& ranking) {
  const GraphShape& shape = graph.graph.shape();
  require_same_context(graph, "graph", request, "request");
  require_same_context(graph, "graph", ranking, "ranking");
  require_request_fits(shape, request.request);
  require(request.request.vectors() == 1, "the request has ", request.request.vectors(),
          " seed sets, but this is for one ranking");
  require(ranking.ranks.values.size() == shape.vertices, "ranking is for ",
          ranking.ranks.values.size(), " vertices, but the graph has ", shape.vertices);
  require(ranking.model == request.request.model, "the ranking is not of the request's model");
}

}  // namespace linkrank::capi
