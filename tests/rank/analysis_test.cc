// The centralities, undirected links, dangling distributions, top lists and explanations.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "tests/support/ranking.h"
#include "tests/support/snapshots.h"
#include "tests/support/vectors.h"

namespace linkrank::test {
namespace {

constexpr linkrank_model kCentralities[] = {LINKRANK_KATZ, LINKRANK_EIGENVECTOR,
                                            LINKRANK_AUTHORITIES, LINKRANK_HUBS};

// The last few have rows of thousands of pairs.
TestGraph graph_for(Random& random, u64 round, u64 rounds) {
  const u64 vertices = round + 4 < rounds ? 1 + random() % 200 : 30'000;
  TestGraph graph = random_graph(random, kAllKinds[round % 4], vertices,
                                 vertices * (vertices > 200 ? 5 : random() % 8));
  graph.undirected = round % 3 == 0;
  return graph;
}

// The largest eigenvalue is at most the largest sum of a row.
double safe_alpha(const TestGraph& graph, Settings settings) {
  settings.model = LINKRANK_EIGENVECTOR;
  settings.max_iterations = 1;
  settings.start = std::vector(graph.vertices, 1.0);
  settings.seed_sets.clear();
  return 0.9 / reference_rank(graph, settings).divisor;
}

TEST_ON_DEVICES("the centralities have the bits of the sequential reference") {
  constexpr u64 kRounds = 28;
  const ContextHandle context = make_context(device, 3);
  Random random(80);
  for (u64 round = 0; round < kRounds; ++round) {
    const TestGraph graph = graph_for(random, round, kRounds);
    const GraphHandle handle = make_graph(context, graph);
    CHECK((links_of(handle) == reference_links(graph)));
    for (const linkrank_model model : kCentralities) {
      INFO("round ", round, ", model ", model);
      Settings settings = random_settings(random, graph, model);
      settings.max_iterations = random() % 8 == 0 ? random() % 2 : 8;
      if (model == LINKRANK_KATZ) settings.alpha = safe_alpha(graph, settings);
      if (model == LINKRANK_KATZ && random() % 2 == 0) {
        settings.seed_sets = {random_seeds(random, graph.vertices)};
      }
      if (random() % 3 == 0) {
        for (double& value : settings.start.emplace(random() % (graph.vertices + 1))) {
          value = static_cast<double>(random() % 190) / 100;
        }
      }
      const RankingHandle ranking = rank(handle, make_request(context, settings));
      const Outcome expected = reference_rank(graph, settings);
      check_same(outcome_of(ranking), expected);
      check_same(
          outcome_of(loaded(linkrank_ranking_load, context, saved(linkrank_ranking_save, ranking))),
          expected);
    }
  }
}

TEST_ON_DEVICES("the centralities have their recorded bits") {
  const ContextHandle context = make_context(device);
  for (const CentralityVector& row : centrality_vectors()) {
    INFO(row.workload, ", model ", row.model);
    TestGraph graph = graph_of(workloads::make(row.workload));
    graph.kind = row.weighted ? LINKRANK_INTEGER_WEIGHTS : LINKRANK_PLAIN_LINKS;
    graph.undirected = row.undirected;
    const Outcome outcome =
        rank(context, graph,
             {.model = row.model, .max_iterations = row.max_iterations, .alpha = row.alpha});
    CHECK(outcome.iterations == row.iterations);
    CHECK(digest_of(outcome.ranks) == row.rank_sha256);
  }
}

TEST_ON_DEVICES("dangling vertices' rank follows its own distribution, alone and in a batch") {
  constexpr u64 kRounds = 16;
  const ContextHandle context = make_context(device, 3);
  Random random(81);
  for (u64 round = 0; round < kRounds; ++round) {
    const TestGraph graph = graph_for(random, round, kRounds);
    const GraphHandle handle = make_graph(context, graph);
    Settings settings = random_settings(random, graph, LINKRANK_PAGERANK);
    settings.dangling = random_seeds(random, graph.vertices);
    if (round % 5 == 0) settings.start = {{0.5}};
    check_same(outcome_of(rank(handle, make_request(context, settings))),
               reference_rank(graph, settings));
    while (settings.seed_sets.size() < 3)
      settings.seed_sets.push_back(random_seeds(random, graph.vertices));
    for (const RankingHandle& ranking : rank_batch(handle, make_request(context, settings), 3)) {
      check_same(outcome_of(ranking), reference_rank(graph, settings));
      settings.seed_sets.erase(settings.seed_sets.begin());
    }
  }
}

TEST_ON_DEVICES("a Katz that diverges is an error, and one that is only slow is not") {
  const ContextHandle context = make_context(device);
  // A cycle of five with a tail, beside a vertex alone: the largest eigenvalue is 1.
  const TestGraph cycle{
      LINKRANK_PLAIN_LINKS, 8, {{1, 0}, {2, 1}, {3, 2}, {4, 3}, {0, 4}, {0, 5}, {6, 0}}};
  const GraphHandle graph = make_graph(context, cycle);
  for (const double alpha : {1.001, 1.5, 1e6, 1e300}) {
    check_fails(LINKRANK_INVALID_ARGUMENT, "katz diverges: alpha is 1", linkrank_rank, graph,
                make_request(context, {.model = LINKRANK_KATZ, .alpha = alpha}), nullptr,
                RankingHandle().out());
  }
  for (const u64 cap : {1, 3, 1000}) {
    CHECK(!rank(context, cycle, {.model = LINKRANK_KATZ, .max_iterations = cap, .alpha = 0.999})
               .converged);
  }
  // Without a cycle, walks end, however much they grow.
  const TestGraph path{LINKRANK_PLAIN_LINKS, 4, {{1, 0}, {2, 1}, {3, 2}}};
  const Settings large{.model = LINKRANK_KATZ, .alpha = 1e30};
  check_same(rank(context, path, large), reference_rank(path, large));
}

TEST_ON_DEVICES("the centralities take extreme weights, or name the pair that is too heavy") {
  const ContextHandle context = make_context(device);
  const auto weighing = [](double weight) {
    const u64 bits = std::bit_cast<u64>(weight);
    return TestGraph{LINKRANK_DOUBLE_WEIGHTS, 3, {{1, 0, bits}, {2, 0, bits}, {0, 2, bits}}};
  };
  for (const linkrank_model model : {LINKRANK_EIGENVECTOR, LINKRANK_AUTHORITIES, LINKRANK_HUBS}) {
    for (const double weight : {0.0, 1e-320, 1e-200, 0x1p400}) {
      const Settings settings{.model = model, .max_iterations = 40};
      check_same(rank(context, weighing(weight), settings),
                 reference_rank(weighing(weight), settings));
    }
    check_fails(LINKRANK_OVERFLOW, "a pair from vertex 2 weighs 1e+200", linkrank_rank,
                make_graph(context, weighing(1e200)), make_request(context, {.model = model}),
                nullptr, RankingHandle().out());
  }
}

TEST_CASE("a model refuses what it has no use for") {
  const ContextHandle context = make_context(LINKRANK_CPU);
  const std::vector<u64> one{0};
  const auto refused = [&](const char* words, const Settings& settings, auto function) {
    check_fails(LINKRANK_INVALID_ARGUMENT, words, function, make_request(context, settings),
                view(one), kNoArray);
  };
  refused("the hubs model takes no seeds", {.model = LINKRANK_HUBS}, linkrank_request_add_seeds);
  refused("no second seed set", {.model = LINKRANK_KATZ, .seed_sets = {{{1}, {1}}}},
          linkrank_request_add_seeds);
  refused("katz model takes no dangling", {.model = LINKRANK_KATZ}, linkrank_request_set_dangling);
  linkrank_request_options options = request_options(LINKRANK_KATZ);
  options.alpha = -1;
  check_fails(LINKRANK_INVALID_ARGUMENT, "alpha is -1", linkrank_request_create, context, &options,
              RequestHandle().out());
  const GraphHandle graph = make_graph(context, {LINKRANK_PLAIN_LINKS, 2, {{1, 0}}});
  check_fails(LINKRANK_INVALID_ARGUMENT, "vertex 2 is outside", linkrank_rank, graph,
              make_request(context, {.dangling = {{{2}, {1}}}}), nullptr, RankingHandle().out());
  const RequestHandle request = make_request(context, {.model = LINKRANK_HUBS});
  auto whole = sized<linkrank_explanation>();
  check_fails(LINKRANK_INVALID_ARGUMENT, "hubs model cannot be explained", linkrank_ranking_explain,
              rank(graph, request), graph, request, 0, nullptr, &whole, TableHandle().out());
}

TEST_ON_DEVICES("a batch keeps each seed set's top within a limit that its rankings would pass") {
  constexpr u64 kVertices = 5000, kSets = 300, kTop = 4,
                kLimit = kSets * kVertices * sizeof(double) / 2;
  Random random(82);
  const TestGraph links = random_graph(random, LINKRANK_PLAIN_LINKS, kVertices, 3 * kVertices);
  const ContextHandle context =
      make_context({.device = device, .host_memory_limit = kLimit, .gpu_memory_limit = kLimit});
  Settings settings{.damping = 0.5, .tolerance = 1e-2, .max_iterations = 7};
  while (settings.seed_sets.size() < kSets)
    settings.seed_sets.push_back(random_seeds(random, kVertices));
  const GraphHandle graph = make_graph(context, links);
  const TableHandle tops =
      create(linkrank_rank_batch_top, graph, make_request(context, settings), kTop, nullptr);
  const auto vertices = copy_column<u64>(tops, 0), iterations = copy_column<u64>(tops, 2);
  const auto ranks = copy_column<double>(tops, 1), changes = copy_column<double>(tops, 3);
  const auto converged = copy_column<u8>(tops, 4);
  REQUIRE((vertices.size() == kSets * kTop && converged.size() == kSets));
  for (u64 set = 0; set < kSets; set += 13) {
    Settings alone = settings;
    alone.seed_sets = {settings.seed_sets[set]};
    const RankingHandle ranking = rank(graph, make_request(context, alone));
    std::vector<u64> top(kTop);
    std::vector<double> values(kTop);
    auto page = sized<linkrank_page>();
    call(linkrank_ranking_top, ranking, 0, view(top), view(values), &page);
    CHECK(std::ranges::equal(top, std::span(vertices).subspan(set * kTop, kTop)));
    CHECK(std::ranges::equal(values, std::span(ranks).subspan(set * kTop, kTop)));
    const linkrank_ranking_info info = info_of(ranking);
    CHECK((iterations[set] == info.iterations && changes[set] == info.change &&
           converged[set] == info.converged));
  }
}

TEST_ON_DEVICES("an explanation lists the in-links by their parts, which add up to the rank") {
  const ContextHandle context = make_context(device);
  Random random(83);
  for (u64 round = 0; round < 12; ++round) {
    const TestGraph graph = graph_for(random, round, 100);
    Settings settings = random_settings(random, graph, static_cast<linkrank_model>(round / 4));
    settings.tolerance = 1e-14;
    settings.max_iterations = 2000;
    settings.alpha = safe_alpha(graph, settings);
    if (settings.model != LINKRANK_CYBER && round % 2 == 0)
      settings.seed_sets = {random_seeds(random, graph.vertices)};
    if (round == 1 || round == 2) settings.dangling = random_seeds(random, graph.vertices);
    const GraphHandle handle = make_graph(context, graph);
    const RequestHandle request = make_request(context, settings);
    const RankingHandle ranking = rank(handle, request);
    for (u64 vertex = 0; vertex < graph.vertices; vertex += 1 + vertex / 4) {
      INFO("round ", round, ", vertex ", vertex);
      auto whole = sized<linkrank_explanation>();
      const TableHandle table =
          create(linkrank_ranking_explain, ranking, handle, request, vertex, nullptr, &whole);
      const std::vector<double> parts = copy_column<double>(table, 1);
      CHECK(whole.rank == ranks_of(ranking)[vertex]);
      CHECK(std::ranges::is_sorted(parts, std::greater()));
      CHECK(std::fabs(std::accumulate(parts.begin(), parts.end(),
                                      whole.teleported + whole.from_dangling) -
                      whole.rank) < 1e-12);
      std::vector<u64> sources = copy_column<u64>(table, 0), expected;
      for (const Link& link : reference_links(graph)) {
        if (link.target == vertex && (expected.empty() || expected.back() != link.source))
          expected.push_back(link.source);
      }
      std::ranges::sort(sources);
      CHECK((sources == expected));
    }
  }
}

TEST_ON_DEVICES("every change to an undirected graph goes both ways, also after loading it") {
  const ContextHandle context = make_context(device);
  TestGraph plain{LINKRANK_INTEGER_WEIGHTS,
                  5,
                  {{1, 0, 3}, {0, 1, 4}, {2, 2, 5}, {3, 2, 6}, {4, 3, 7}},
                  true,
                  true};
  GraphHandle graph =
      loaded(linkrank_graph_load, context, saved(linkrank_graph_save, make_graph(context, plain)));
  const auto expect = [&](const std::vector<Link>& links) {
    plain.links = links;
    CHECK((saved(linkrank_graph_save, graph) == sealed(graph_parts(plain, 0))));
    CHECK(info_of(graph).undirected == 1);
  };
  expect({{1, 0, 4}, {2, 2, 5}, {3, 2, 6}, {4, 3, 7}});
  graph = extend(graph, std::vector<Link>{{2, 3, 8}, {4, 0, 9}});
  expect({{1, 0, 4}, {2, 2, 5}, {3, 2, 8}, {4, 3, 7}, {4, 0, 9}});
  u64 removed = 0;
  graph =
      create(linkrank_graph_remove, graph, list_of({1}), list_of({0}), kNoArray, nullptr, &removed);
  CHECK(removed == 2);
  graph = create(linkrank_graph_replace_out_links, graph, list_of({3}), list_of({3}), list_of({1}),
                 list_of({2}), nullptr, nullptr, &removed);
  CHECK(removed == 4);
  expect({{2, 2, 5}, {4, 0, 9}, {1, 3, 2}});
  graph = create(linkrank_graph_remove_all, graph, list_of({2, 0}), kNoArray, nullptr, &removed);
  CHECK(removed == 3);
  expect({{1, 3, 2}});
}

}  // namespace
}  // namespace linkrank::test
