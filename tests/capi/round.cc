#include "tests/capi/round.h"

namespace linkrank::test {
namespace {

constexpr u64 kAddedLinks = 50;

}  // namespace

Round::Round(linkrank_link_kind kind, u64 vertices)
    : Script(vertices * 32 + 4096), stakes_(kRandomAccounts, 1'000'003), batch_dims_{vertices, 2} {
  Random random(70);
  graph_ = random_graph(random, kind, vertices, vertices * 3);
  // A hub, so that the longest rows' code runs too.
  for (u64 source = 0; source < vertices; ++source)
    graph_.links.push_back({1, source, graph_.links[source].value});
}

GraphHandle Round::first_graph(const linkrank_context* context) {
  const Columns links(graph_.kind, std::span(graph_.links).subspan(kAddedLinks));
  GraphHandle graph;
  attempt(linkrank_graph_create, context, graph_.kind, links.sources, links.targets, links.values,
          nullptr, nullptr, graph.out());
  return graph;
}

void Round::perform(const linkrank_context* context, const linkrank_graph* graph,
                    linkrank_progress* progress) {
  const u64 vertices = graph_.vertices;
  const bool accounts = graph_.kind == LINKRANK_ACCOUNT_LINKS;
  const Columns added(graph_.kind, std::span(graph_.links).first(kAddedLinks));
  GraphHandle extended;
  attempt(linkrank_graph_extend, graph, added.sources, added.targets, added.values, nullptr,
          progress, extended.out());
  attempt(linkrank_graph_contains, extended, added.targets, added.sources, kNoArray,
          output<u8>(kAddedLinks));

  const linkrank_request_options options{
      sizeof options, accounts ? LINKRANK_CYBER : LINKRANK_PAGERANK, 0.8, 1e-7, 3};
  RequestHandle request;
  RankingHandle ranking, second;
  attempt(linkrank_request_create, context, &options, request.out());
  if (accounts) {
    attempt(linkrank_request_set_stakes, request, view(stakes_), LINKRANK_STAKE_PER_ACCOUNT);
    attempt(linkrank_rank, extended, request, progress, ranking.out());
    const linkrank_array entropy = output<double>(vertices);
    attempt(linkrank_entropy, extended, request, ranking, entropy, kNoArray,
            output<double>(kRandomAccounts), nullptr, progress);
  } else {
    for (linkrank_array seeds : {added.sources, added.targets}) {
      seeds.length = 1;
      attempt(linkrank_request_add_seeds, request, seeds, kNoArray);
    }
    attempt(linkrank_request_set_start, request, view(start_));
    linkrank_ranking* batch[2];
    attempt(linkrank_rank_batch, extended, request, progress, batch, 2);
    *ranking.out() = batch[0];
    *second.out() = batch[1];
    use_toolkit(context, extended, batch, progress);
  }

  auto page = sized<linkrank_page>();
  attempt(linkrank_ranking_copy, ranking, output<double>(vertices));
  attempt(linkrank_ranking_top, ranking, 0, output<u64>(10), kNoArray, &page);
  attempt(linkrank_ranking_neighbours, ranking, extended, 0, LINKRANK_OUT_LINKS, 0, output<u64>(10),
          kNoArray, &page);
  attempt(linkrank_ranking_neighbours, ranking, extended, 1, LINKRANK_BACKLINKS, 0, kNoArray,
          output<u64>(10), &page);
  attempt(linkrank_ranking_lookup, ranking, added.sources, output<u64>(kAddedLinks));

  TreeHandle tree, grown;
  auto proof = sized<linkrank_proof>();
  attempt(linkrank_tree_from_ranking, ranking, nullptr, progress, tree.out());
  attempt(linkrank_tree_append_zeros, tree, 5, grown.out());
  attempt(linkrank_tree_prove, grown, 3, &proof);
  attempt(linkrank_tree_export, grown,
          output<u8>(std::popcount(vertices + 5) * u64{LINKRANK_SUBTREE_BYTES}));
  *room<u64>() = proof.value + proof.hashes[proof.count / 2][0];
}

void Round::use_toolkit(const linkrank_context* context, const linkrank_graph* graph,
                        linkrank_ranking* const* batch, linkrank_progress* progress) {
  const Columns links(graph_.kind, std::span(graph_.links).first(kAddedLinks));
  IdMapHandle map, larger;
  attempt(linkrank_renumber, context, LINKRANK_ASCENDING, linkrank_ids{links.sources},
          linkrank_ids{}, output<u64>(kAddedLinks), kNoArray, progress, map.out());
  attempt(linkrank_renumber_extend, map, LINKRANK_FIRST_APPEARANCE, linkrank_ids{links.targets},
          linkrank_ids{}, output<u64>(kAddedLinks), kNoArray, progress, larger.out());
  CsrHandle matrix, transposed;
  attempt(linkrank_csr_from_graph, graph, nullptr, LINKRANK_INT32, kNoArray, matrix.out());
  attempt(linkrank_csr_transpose, matrix, transposed.out());
  attempt(linkrank_csr_copy, transposed, output<u64>(graph_.vertices + 1), kNoArray, kNoArray);
  attempt(linkrank_graph_links, graph, kNoArray, output<u64>(graph_.links.size()), kNoArray);
  LayoutHandle layout;
  attempt(linkrank_layout_from_tag, LINKRANK_UINT64, view(batch_dims_), "ab", layout.out());
  attempt(linkrank_layout_copy_rankings, batch, 2, layout, output<u64>(2 * graph_.vertices));
}

}  // namespace linkrank::test
