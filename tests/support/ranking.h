// The C API's graphs, rankings and trees, in terms of the reference's types.
#pragma once

#include <span>

#include "tests/support/reference.h"

namespace linkrank::test {

inline constexpr linkrank_link_kind kAllKinds[] = {LINKRANK_PLAIN_LINKS, LINKRANK_ACCOUNT_LINKS,
                                                   LINKRANK_INTEGER_WEIGHTS,
                                                   LINKRANK_DOUBLE_WEIGHTS};

// Three strided views of one array of structs, as a Go caller passes them.
struct Columns {
  linkrank_array sources, targets, values;

  Columns(linkrank_link_kind kind, std::span<const Link> links);
};

GraphHandle make_graph(const linkrank_context* context, const TestGraph& graph);
GraphHandle extend(const linkrank_graph* graph, std::span<const Link> links, u64 vertices = 0);
RequestHandle make_request(const linkrank_context* context, const Settings& settings);
RankingHandle rank(const linkrank_graph* graph, const linkrank_request* request);
TreeHandle make_tree(const linkrank_context* context, const std::vector<u64>& leaves);
TreeHandle make_tree(const linkrank_ranking* ranking);

std::vector<Link> links_of(const linkrank_graph* graph);
std::vector<double> ranks_of(const linkrank_ranking* ranking);
Outcome outcome_of(const linkrank_ranking* ranking);
Outcome rank(const linkrank_context* context, const TestGraph& graph, const Settings& settings);
Measures measures_of(const linkrank_graph* graph, const linkrank_request* request,
                     const linkrank_ranking* ranking, u64 accounts);
std::string root_of(const linkrank_tree* tree);

std::string hex(std::span<const u8> bytes);

// Compare bits, and name the first element that differs.
void check_same(const std::vector<double>& actual, const std::vector<double>& expected);
void check_same(const Outcome& actual, const Outcome& expected);

}  // namespace linkrank::test
