#include "tests/support/ranking.h"

#include <bit>

namespace linkrank::test {

Columns::Columns(linkrank_link_kind kind, std::span<const Link> links) {
  sources = view(links, &Link::source);
  targets = view(links, &Link::target);
  values = kind == LINKRANK_PLAIN_LINKS ? kNoArray : view(links, &Link::value);
  if (kind == LINKRANK_DOUBLE_WEIGHTS) values.type = LINKRANK_FLOAT64;
}

GraphHandle make_graph(const linkrank_context* context, const TestGraph& graph) {
  const Columns columns(graph.kind, graph.links);
  const linkrank_graph_options options{
      sizeof options, graph.replace ? LINKRANK_REPEATS_REPLACE : LINKRANK_REPEATS_ADD,
      graph.vertices, 0, graph.undirected};
  return create(linkrank_graph_create, context, graph.kind, columns.sources, columns.targets,
                columns.values, &options, nullptr);
}

GraphHandle extend(const linkrank_graph* graph, std::span<const Link> links, u64 vertices) {
  const Columns columns(info_of(graph).kind, links);
  const linkrank_graph_options options{.size = sizeof options, .vertices = vertices};
  return create(linkrank_graph_extend, graph, columns.sources, columns.targets, columns.values,
                &options, nullptr);
}

RequestHandle make_request(const linkrank_context* context, const Settings& settings) {
  const linkrank_request_options options{sizeof options,          settings.model,
                                         settings.damping,        settings.tolerance,
                                         settings.max_iterations, settings.alpha};
  RequestHandle request = create(linkrank_request_create, context, &options);
  if (settings.stakes)
    call(linkrank_request_set_stakes, request, view(*settings.stakes), settings.basis);
  for (const SeedSet& seeds : settings.seed_sets) {
    call(linkrank_request_add_seeds, request, view(seeds.vertices), view(seeds.weights));
  }
  if (const auto& dangling = settings.dangling) {
    call(linkrank_request_set_dangling, request, view(dangling->vertices), view(dangling->weights));
  }
  if (settings.start) call(linkrank_request_set_start, request, view(*settings.start));
  return request;
}

RankingHandle rank(const linkrank_graph* graph, const linkrank_request* request) {
  return create(linkrank_rank, graph, request, nullptr);
}

TreeHandle make_tree(const linkrank_context* context, const std::vector<u64>& leaves) {
  return create(linkrank_tree_create, context, view(leaves), nullptr, nullptr);
}

TreeHandle make_tree(const linkrank_ranking* ranking) {
  return create(linkrank_tree_from_ranking, ranking, nullptr, nullptr);
}

std::vector<Link> links_of(const linkrank_graph* graph) {
  const linkrank_graph_info info = info_of(graph);
  std::vector<Link> links(info.links);
  const Columns columns(info.kind, links);
  call(linkrank_graph_links, graph, columns.sources, columns.targets, columns.values);
  return links;
}

std::vector<double> ranks_of(const linkrank_ranking* ranking) {
  std::vector<double> ranks(info_of(ranking).vertices, -1);
  call(linkrank_ranking_copy, ranking, view(ranks));
  return ranks;
}

Outcome outcome_of(const linkrank_ranking* ranking) {
  const linkrank_ranking_info info = info_of(ranking);
  return {ranks_of(ranking), info.iterations, info.converged != 0, info.divisor};
}

Outcome rank(const linkrank_context* context, const TestGraph& graph, const Settings& settings) {
  return outcome_of(rank(make_graph(context, graph), make_request(context, settings)));
}

Measures measures_of(const linkrank_graph* graph, const linkrank_request* request,
                     const linkrank_ranking* ranking, u64 accounts) {
  const std::vector<double> blank(info_of(graph).vertices, -1);
  Measures measures{blank, blank, std::vector<double>(accounts, -1)};
  call(linkrank_entropy, graph, request, ranking, view(measures.entropy), view(measures.luminosity),
       view(measures.karma), &measures.total, nullptr);
  return measures;
}

std::string root_of(const linkrank_tree* tree) { return hex(info_of(tree).root); }

std::string hex(std::span<const u8> bytes) {
  std::string digits;
  for (const u8 byte : bytes)
    digits += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  return digits;
}

void check_same(const std::vector<double>& actual, const std::vector<double>& expected) {
  REQUIRE(actual.size() == expected.size());
  u64 same = 0;
  while (same < actual.size() &&
         std::bit_cast<u64>(actual[same]) == std::bit_cast<u64>(expected[same])) {
    ++same;
  }
  INFO("the first to differ has bits ", std::bit_cast<u64>(actual[same]), " instead of ",
       std::bit_cast<u64>(expected[same]));
  CHECK(same == actual.size());
}

void check_same(const Outcome& actual, const Outcome& expected) {
  CHECK(actual.iterations == expected.iterations);
  CHECK(actual.converged == expected.converged);
  CHECK(actual.divisor == expected.divisor);
  check_same(actual.ranks, expected.ranks);
}

}  // namespace linkrank::test
