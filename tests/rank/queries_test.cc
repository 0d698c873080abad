#include <algorithm>
#include <numeric>
#include <set>

#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

// A ranking, and a graph that has grown since.
struct Served {
  Random random{50};
  TestGraph graph = random_graph(random, LINKRANK_ACCOUNT_LINKS, 400, 1500);
  GraphHandle newer;
  RankingHandle ranking;
  std::vector<double> ranks;

  explicit Served(linkrank_device device, linkrank_model model) {
    const ContextHandle context = make_context(device);
    const GraphHandle older = make_graph(context, graph);
    ranking = rank(older, make_request(context, {model}));
    ranks = ranks_of(ranking);
    const TestGraph added = random_graph(random, graph.kind, 450, 300);
    newer = extend(older, added.links, added.vertices);
    graph.links.insert(graph.links.end(), added.links.begin(), added.links.end());
    ranks.resize(added.vertices);
  }

  u64 fixed(u64 vertex) const { return static_cast<u64>(ranks[vertex] * 1e15); }

  // Checks query(offset, vertices, ranks, page) against the ascending list that it pages through.
  template <class Query>
  void check_page(std::vector<u64> list, u64 offset, u64 limit, const Query& query) const {
    std::ranges::sort(list, {}, [&](u64 vertex) { return std::pair(~fixed(vertex), vertex); });
    std::vector<u64> vertices(limit, 7), values(limit, 7), expected_vertices(limit, 7),
        expected_values(limit, 7);
    u64 count = 0;
    for (; count < limit && offset + count < list.size(); ++count) {
      expected_vertices[count] = list[offset + count];
      expected_values[count] = fixed(list[offset + count]);
    }
    auto page = sized<linkrank_page>();
    query(offset, view(vertices), view(values), &page);
    CHECK(page.total == list.size());
    CHECK(page.count == count);
    CHECK(vertices == expected_vertices);
    CHECK(values == expected_values);
  }
};

TEST_ON_DEVICES("the top of a ranking agrees with a sort") {
  for (const linkrank_model model : {LINKRANK_PAGERANK, LINKRANK_CYBER}) {
    const Served served(device, model);
    std::vector<u64> all(400);
    std::iota(all.begin(), all.end(), 0);
    for (const u64 offset : {0, 390, 400, 9999}) {
      for (const u64 limit : {0, 1, 25, 500}) {
        served.check_page(all, offset, limit, [&](auto... rest) {
          call(linkrank_ranking_top, served.ranking, rest...);
        });
      }
    }
  }
}

TEST_ON_DEVICES("out-links and backlinks agree with a search, on a graph newer than the ranking") {
  const Served served(device, LINKRANK_CYBER);
  for (u64 vertex = 0; vertex < served.ranks.size(); vertex += 7) {
    for (const linkrank_direction direction : {LINKRANK_OUT_LINKS, LINKRANK_BACKLINKS}) {
      std::set<u64> neighbours;
      for (const Link& link : served.graph.links) {
        if (direction == LINKRANK_OUT_LINKS && link.source == vertex)
          neighbours.insert(link.target);
        if (direction == LINKRANK_BACKLINKS && link.target == vertex)
          neighbours.insert(link.source);
      }
      served.check_page({neighbours.begin(), neighbours.end()}, vertex % 3, 200 >> vertex % 8,
                        [&](auto... rest) {
                          call(linkrank_ranking_neighbours, served.ranking, served.newer, vertex,
                               direction, rest...);
                        });
    }
  }
  auto page = sized<linkrank_page>();
  check_fails(LINKRANK_INVALID_ARGUMENT, "vertex is 450", linkrank_ranking_neighbours,
              served.ranking, served.newer, 450, LINKRANK_BACKLINKS, 0, kNoArray, kNoArray, &page);
}

TEST_ON_DEVICES("ranks are looked up as doubles or fixed point, and are 0 beyond the ranking") {
  const Served served(device, LINKRANK_PAGERANK);
  const std::vector<u64> vertices{399, 0, 0, 400, u64{1} << 32};
  std::vector<double> doubles(5);
  std::vector<u64> fixed(5);
  call(linkrank_ranking_lookup, served.ranking, view(vertices), view(doubles));
  call(linkrank_ranking_lookup, served.ranking, view(vertices), view(fixed));
  check_same(doubles, {served.ranks[399], served.ranks[0], served.ranks[0], 0, 0});
  CHECK(fixed == std::vector<u64>{served.fixed(399), served.fixed(0), served.fixed(0), 0, 0});
  check_fails(LINKRANK_INVALID_ARGUMENT, "ranks is uint32", linkrank_ranking_lookup, served.ranking,
              view(vertices), view(std::vector<u32>(5)));
  check_fails(LINKRANK_INVALID_ARGUMENT, "ranks has 5 elements but needs 400",
              linkrank_ranking_copy, served.ranking, view(doubles));
}

}  // namespace
}  // namespace linkrank::test
