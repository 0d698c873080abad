// What each kind of snapshot holds, and that it comes back whole.
#include <algorithm>
#include <bit>
#include <fstream>

#include "tests/snapshot/samples.h"
#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

TEST_ON_DEVICES("the committed snapshots of version 1 open, and hold what they should") {
  const ContextHandle context = make_context(device);
  for (const auto& [name, parts] : samples()) {
    const std::string path = vector_path(name + "-1.snapshot");
    INFO(path);
    std::ifstream file(path, std::ios::binary);
    CHECK((Blob(std::istreambuf_iterator<char>(file), {}) == sealed(parts)));
    const linkrank_stream stream{.size = sizeof stream, .path = path.c_str()};
    CHECK((reloaded(context, parts.content, stream) == sealed(parts)));
  }
}

TEST_ON_DEVICES("a changed graph of several windows is saved as one build of it") {
  Random random(1);
  const ContextHandle context = make_context(device);
  TestGraph plain = random_graph(random, LINKRANK_INTEGER_WEIGHTS, 600'000, 1'200'000);
  const GraphHandle first = make_graph(context, plain);
  plain.vertices = 1'100'000;
  const std::vector<Link> more = random_graph(random, plain.kind, plain.vertices, 9000).links;
  const GraphHandle graph = create(linkrank_graph_remove_all, extend(first, more, plain.vertices),
                                   list_of<u64>({7919}), kNoArray, nullptr, nullptr);
  plain.links.insert(plain.links.end(), more.begin(), more.end());
  std::erase_if(plain.links, [](const Link& l) { return l.source == 7919 || l.target == 7919; });
  const Blob blob = saved(linkrank_graph_save, graph);
  CHECK((blob == sealed(graph_parts(plain, 0))));
  CHECK((links_of(loaded(linkrank_graph_load, context, blob)) == reference_links(plain)));
}

TEST_ON_DEVICES("a weight of minus zero is saved as zero") {
  const ContextHandle context = make_context(device);
  const GraphHandle graph =
      make_graph(context, {LINKRANK_DOUBLE_WEIGHTS, 2, {{1, 0, std::bit_cast<u64>(-0.0)}}});
  CHECK((saved(linkrank_graph_save, graph) ==
         sealed(graph_parts({LINKRANK_DOUBLE_WEIGHTS, 2, {{1, 0, 0}}}, 0))));
}

TEST_ON_DEVICES("an id map is saved alike however it grew, and numbers on after loading") {
  const ContextHandle context = make_context(device);
  std::vector<u64> offsets{0}, numbers;
  Blob letters;
  for (u64 i = 0; i < 700'000; ++i) {
    for (const char letter : "Qm" + std::to_string(i * 7919)) letters.push_back(letter);
    offsets.push_back(letters.size());
    numbers.push_back(~i);
  }
  for (const bool strings : {true, false}) {
    const auto ids = [&](u64 first, u64 end) {
      return strings ? linkrank_ids{view(&offsets[first], end - first + 1), view(letters)}
                     : linkrank_ids{view(&numbers[first], end - first)};
    };
    const auto extended = [&](const linkrank_id_map* map, u64 first, u64 end) {
      return create(linkrank_renumber_extend, map, LINKRANK_FIRST_APPEARANCE, ids(first, end),
                    linkrank_ids{}, kNoArray, kNoArray, nullptr);
    };
    IdMapHandle map = create(linkrank_renumber, context, LINKRANK_ASCENDING, linkrank_ids{},
                             linkrank_ids{}, kNoArray, kNoArray, nullptr);
    CHECK((saved(linkrank_id_map_save, map) == sealed({kIdMapContent, {}, {{}}})));
    for (const u64 end : {0, 500'000}) {
      map = loaded(linkrank_id_map_load, context, saved(linkrank_id_map_save, map));
      map = extended(map, 0, end);
    }
    map = loaded(linkrank_id_map_load, context, saved(linkrank_id_map_save, map));
    for (const u64 end : {650'000, 699'990, 700'000}) map = extended(map, 499'000, end);
    const Parts expected =
        strings ? Parts{kIdMapContent,
                        {LINKRANK_UINT8, 700'000, letters.size()},
                        {blob_of(offsets), letters}}
                : Parts{kIdMapContent, {LINKRANK_UINT64, 700'000}, {blob_of(numbers)}};
    CHECK((saved(linkrank_id_map_save, map) == sealed(expected)));
  }
}

TEST_ON_DEVICES("a ranking comes back with its bits and its description") {
  Random random(2);
  const ContextHandle context = make_context(device);
  for (const u64 vertices : {0, 1000}) {
    const TestGraph graph = random_graph(random, LINKRANK_PLAIN_LINKS, vertices, 5 * vertices);
    const RankingHandle ranking =
        rank(make_graph(context, graph), make_request(context, {LINKRANK_CYBER, 0.8, 1e-12, 5}));
    const linkrank_ranking_info info = info_of(ranking);
    const Blob blob = saved(linkrank_ranking_save, ranking);
    CHECK((blob == sealed({kRankingContent,
                           {LINKRANK_CYBER, info.converged, info.iterations,
                            std::bit_cast<u64>(info.change), vertices},
                           {blob_of(ranks_of(ranking))}})));
    const RankingHandle again = loaded(linkrank_ranking_load, context, blob);
    check_same(outcome_of(again), outcome_of(ranking));
    CHECK(info_of(again).change == info.change);
    CHECK(info_of(again).device == device);
    CHECK(root_of(make_tree(again)) == root_of(make_tree(ranking)));
  }
}

void check_same_proof(const linkrank_tree* a, const linkrank_tree* b, u64 index) {
  auto from_a = sized<linkrank_proof>(), from_b = from_a;
  call(linkrank_tree_prove, a, index, &from_a);
  call(linkrank_tree_prove, b, index, &from_b);
  CHECK(std::memcmp(&from_a, &from_b, sizeof from_a) == 0);
}

TEST_ON_DEVICES("a tree is saved alike however it grew, and gives the same proofs after loading") {
  Random random(3);
  const ContextHandle context = make_context(device);
  for (const u64 longest : {3, 900, 5000, 500'000}) {
    std::vector<u64> leaves;
    TreeHandle grown = make_tree(context, leaves);
    for (int step = 0; step < 12; ++step) {
      std::vector<u64> more(random() % longest);
      if (step % 3 == 0) {
        grown = create(linkrank_tree_append_zeros, grown, more.size());
      } else {
        for (u64& leaf : more) leaf = step % 4 == 1 ? 0 : random();
        grown = create(linkrank_tree_append, grown, view(more), nullptr);
      }
      leaves.insert(leaves.end(), more.begin(), more.end());
    }
    std::vector<u64> blocks, stored;
    for (u64 first = 0; first < leaves.size(); first += 1024) {
      const std::span block(&leaves[first], std::min<u64>(1024, leaves.size() - first));
      if (std::ranges::max(block) == 0) continue;
      blocks.push_back(first / 1024);
      stored.insert(stored.end(), block.begin(), block.end());
    }
    const TreeHandle whole = make_tree(context, leaves);
    const Blob blob = saved(linkrank_tree_save, grown);
    CHECK((blob == sealed(tree_parts(whole, blocks, stored))));
    CHECK((blob == saved(linkrank_tree_save, whole)));
    const TreeHandle again = loaded(linkrank_tree_load, context, blob);
    for (int i = 0; i < 10; ++i) check_same_proof(again, whole, random() % leaves.size());
  }
}

TEST_ON_DEVICES("a tree of 2^62 zeros has a small snapshot") {
  constexpr u64 kZeros = u64{1} << 62;
  const ContextHandle context = make_context(device);
  const TreeHandle tree = create(
      linkrank_tree_append, create(linkrank_tree_append_zeros, make_tree(context, {4}), kZeros),
      list_of<u64>({5}), nullptr);
  const Blob blob = saved(linkrank_tree_save, tree);
  CHECK(blob.size() < 9000);
  const TreeHandle again = loaded(linkrank_tree_load, context, blob);
  for (const u64 index : {u64{0}, kZeros / 3, kZeros + 1}) check_same_proof(again, tree, index);
}

}  // namespace
}  // namespace linkrank::test
