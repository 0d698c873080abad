// Ranks a graph of tests/vectors/shapes.json, and writes the doubles to standard output.
#include <cstdio>
#include <linkrank.hpp>
#include <vector>

#include "bench/graphs/workloads.h"

int main() try {
  using namespace linkrank;
  const workloads::Workload links = workloads::make("web-16");
  linkrank_graph_options options = graph_options();
  options.vertices = links.vertices;
  options.repeats = LINKRANK_REPEATS_REPLACE;
  linkrank_request_options parameters = request_options(LINKRANK_PAGERANK);
  parameters.tolerance = 0;
  parameters.max_iterations = 20;
  const ContextHandle context = create(linkrank_context_create, nullptr);
  const GraphHandle graph =
      create(linkrank_graph_create, context, LINKRANK_PLAIN_LINKS, view(links.sources),
             view(links.targets), kNoArray, &options, nullptr);
  const RequestHandle request = create(linkrank_request_create, context, &parameters);
  std::vector<double> ranks(links.vertices);
  call(linkrank_ranking_copy, create(linkrank_rank, graph, request, nullptr), view(ranks));
  return std::fwrite(ranks.data(), sizeof ranks[0], ranks.size(), stdout) == ranks.size() ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
