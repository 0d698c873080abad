#include "tests/snapshot/samples.h"

#include <bit>

#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

u64 bits(double value) { return std::bit_cast<u64>(value); }

std::map<std::string, Parts> make_samples() {
  const ContextHandle context = make_context(LINKRANK_CPU);
  std::vector<u64> leaves(2051);
  leaves[3] = 7, leaves[2050] = 9;
  const TreeHandle tree = make_tree(context, leaves);
  leaves.erase(leaves.begin() + 1024, leaves.begin() + 2048);
  Parts roots_alone = tree_parts(tree, {}, {});
  roots_alone.fields[2] = 0;
  const std::string letters("annbo\0b\xff", 8);

  return {
      {"graph-plain",
       graph_parts({LINKRANK_PLAIN_LINKS, 4, {{1, 0}, {1, 0}, {1, 2}, {2, 1}, {0, 2}}}, 0)},
      {"graph-accounts",
       graph_parts({LINKRANK_ACCOUNT_LINKS, 3, {{1, 0, 0}, {1, 0, 2}, {2, 1, 1}}}, 4)},
      {"graph-integers",
       graph_parts({LINKRANK_INTEGER_WEIGHTS, 3, {{1, 0, 5}, {1, 2, 0}, {2, 1, 9}}, true}, 0)},
      {"graph-doubles",
       graph_parts({LINKRANK_DOUBLE_WEIGHTS, 2, {{1, 0, bits(0.1)}, {1, 0, bits(2)}, {0, 1, 0}}},
                   0)},
      {"ids-strings",
       {kIdMapContent,
        {LINKRANK_UINT8, 4, 8},
        {blob_of<u64>({0, 3, 3, 7, 8}), {letters.begin(), letters.end()}}}},
      {"ids-integers", {kIdMapContent, {LINKRANK_INT32, 3}, {blob_of<i64>({70, -2, 0})}}},
      {"ranking",
       {kRankingContent,
        {LINKRANK_CYBER, 1, 12, bits(0.001), 3},
        {blob_of<double>({0.25, 0.7, 0.05})}}},
      {"tree", tree_parts(tree, {0, 2}, leaves)},
      {"tree-roots", roots_alone},
  };
}

}  // namespace

const std::map<std::string, Parts>& samples() {
  static const std::map<std::string, Parts> all = make_samples();
  return all;
}

Parts tree_parts(const linkrank_tree* tree, const std::vector<u64>& blocks,
                 const std::vector<u64>& leaves) {
  Blob roots(info_of(tree).subtrees * LINKRANK_SUBTREE_BYTES);
  call(linkrank_tree_export, tree, view(roots));
  return {kTreeContent,
          {LINKRANK_CYBER_SHA256, info_of(tree).leaves, 1, blocks.size()},
          {roots, blob_of(blocks), blob_of(leaves)}};
}

// The uses may fail, as when weights overflow, but must do no harm.
Blob reloaded(const linkrank_context* context, u32 content, const linkrank_stream& stream) {
  if (content == kGraphContent) {
    const GraphHandle graph = create(linkrank_graph_load, context, &stream, nullptr);
    linkrank_rank(graph, make_request(context, {.max_iterations = 2}), nullptr,
                  RankingHandle().out(), nullptr);
    linkrank_graph_remove_all(graph, list_of<u64>({0}), kNoArray, nullptr, nullptr,
                              GraphHandle().out(), nullptr);
    return saved(linkrank_graph_save, graph);
  }
  if (content == kIdMapContent) {
    const IdMapHandle map = create(linkrank_id_map_load, context, &stream, nullptr);
    linkrank_id_map_ids(map, list_of<u64>({0}), TableHandle().out(), nullptr);
    return saved(linkrank_id_map_save, map);
  }
  if (content == kRankingContent) {
    const RankingHandle ranking = create(linkrank_ranking_load, context, &stream, nullptr);
    make_tree(ranking);
    return saved(linkrank_ranking_save, ranking);
  }
  const TreeHandle tree = create(linkrank_tree_load, context, &stream, nullptr);
  auto proof = sized<linkrank_proof>();
  linkrank_tree_prove(tree, info_of(tree).leaves / 2, &proof, nullptr);
  return saved(linkrank_tree_save, tree);
}

Blob reloaded(const linkrank_context* context, u32 content, Blob blob) {
  return reloaded(context, content, Tape{blob}.stream());
}

}  // namespace linkrank::test
