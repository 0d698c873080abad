#include <bit>
#include <cfloat>
#include <cmath>

#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

constexpr linkrank_model kModels[] = {LINKRANK_PAGERANK, LINKRANK_CYBER};

// The last few have rows of thousands of pairs.
TestGraph graph_for_round(Random& random, u64 round, u64 rounds, linkrank_link_kind kind) {
  const u64 vertices = round + 4 < rounds ? 1 + random() % 300 : 30'000;
  return random_graph(random, kind, vertices, vertices * (vertices > 300 ? 5 : random() % 12));
}

TEST_ON_DEVICES("both models have the bits of the sequential reference") {
  constexpr u64 kRounds = 60;
  const ContextHandle context = make_context(device, 3);
  Random random(30);
  for (u64 round = 0; round < kRounds; ++round) {
    const TestGraph graph = graph_for_round(random, round, kRounds, kAllKinds[round % 4]);
    for (const linkrank_model model : kModels) {
      INFO("round ", round, ", model ", model);
      Settings settings = random_settings(random, graph, model);
      if (model == LINKRANK_PAGERANK && random() % 2 == 0)
        settings.seed_sets = {random_seeds(random, graph.vertices)};
      if (model == LINKRANK_PAGERANK && random() % 3 == 0) {
        std::vector<double>& start = settings.start.emplace(random() % (graph.vertices + 1));
        for (double& value : start)
          value = static_cast<double>(random() % 190) / 100 / static_cast<double>(graph.vertices);
      }
      if (random() % 10 == 0 && graph.vertices <= 300) settings.max_iterations = random() % 2;
      check_same(rank(context, graph, settings), reference_rank(graph, settings));
    }
  }
}

TEST_ON_DEVICES("each vector of a batch has the bits it would have alone") {
  const ContextHandle context = make_context(device, 3);
  Random random(31);
  for (const u64 count : {1, 2, 3, 7, 16, 17, 35}) {
    CAPTURE(count);
    const u64 vertices = count == 3 || count == 17 ? 20'000 : 200;
    TestGraph graph = random_graph(random, LINKRANK_INTEGER_WEIGHTS, vertices, vertices * 4);
    // Rows that the GPU gives a warp, and in the larger graphs one that it cuts into pieces.
    for (u64 source = 0; source < vertices; ++source) {
      graph.links.push_back({5, source, 1 + source % 7});
      if (source < 1000) graph.links.push_back({6, source, 3});
    }
    Settings settings{.damping = 0.6, .tolerance = 1e-5};
    if (count == 7) settings.start = {{0.25, 0.5}};
    while (settings.seed_sets.size() < count)
      settings.seed_sets.push_back(random_seeds(random, vertices));
    const GraphHandle handle = make_graph(context, graph);
    const std::vector<RankingHandle> batch =
        rank_batch(handle, make_request(context, settings), count);
    for (u64 i = 0; i < count; ++i) {
      Settings alone = settings;
      alone.seed_sets = {settings.seed_sets[i]};
      check_same(outcome_of(batch[i]), outcome_of(rank(handle, make_request(context, alone))));
      if (i + 1 == count) check_same(outcome_of(batch[i]), reference_rank(graph, alone));
    }
  }
}

// Each link is its source's, made by one account, but for one in fifty. Every fifth vertex has no
// in-links.
TestGraph graph_of_usual_links(Random& random, linkrank_link_kind kind, u64 degree, u64 reach) {
  constexpr u64 kVertices = 20'000;
  TestGraph graph{kind, kVertices};
  for (u64 link = 0; link < kVertices * degree; ++link) {
    const u64 source = random() % kVertices;
    const u64 target = link % 20 == 0 ? 1 : (source + random() % reach) % kVertices;
    const u64 account = (link % 50 == 0 ? random() : source) % kRandomAccounts;
    graph.links.push_back(
        {target + (target % 5 == 0), source, kind == LINKRANK_PLAIN_LINKS ? 0 : account});
  }
  return graph;
}

TEST_ON_DEVICES("graphs whose weights go by source keep their bits from one request to the next") {
  const ContextHandle context = make_context(device, 3);
  Random random(33);
  for (const linkrank_link_kind kind : {LINKRANK_PLAIN_LINKS, LINKRANK_ACCOUNT_LINKS}) {
    for (const auto& [degree, reach] : {std::pair{4, 300}, {12, 300}, {12, 20'000}}) {
      INFO("kind ", kind, ", degree ", degree, ", reach ", reach);
      const TestGraph graph = graph_of_usual_links(random, kind, degree, reach);
      const GraphHandle handle = make_graph(context, graph);
      for (u64 round = 0; round < 4; ++round) {
        Settings settings = random_settings(random, graph, kModels[round == 0]);
        settings.max_iterations = 12;
        if (round == 2) settings.seed_sets = {{{0, 7, 15}, {1, 2, 3}}};
        if (round == 3) settings.start = {{0.25, 0, 0.5}};
        check_same(outcome_of(rank(handle, make_request(context, settings))),
                   reference_rank(graph, settings));
      }
    }
  }
}

TEST_ON_DEVICES("an empty graph gives an empty ranking") {
  const ContextHandle context = make_context(device);
  for (const linkrank_model model : kModels) check_same(rank(context, {}, {model}), {{}, 0, true});
}

TEST_ON_DEVICES("a link whose only account has no stake is still an in-link") {
  const ContextHandle context = make_context(device);
  // The second account has stake but no links.
  const Outcome outcome = rank(context, {LINKRANK_ACCOUNT_LINKS, 2, {{1, 0, 0}}},
                               {.model = LINKRANK_CYBER, .damping = 0.5, .stakes = {{0, 100}}});
  check_same(outcome.ranks, {0.25, 0.3125});
}

TEST_ON_DEVICES("a link given three times adds up, or counts once if it has an account") {
  const ContextHandle context = make_context(device);
  const std::vector<Link> thrice{{2, 1}, {2, 1}, {2, 1}, {3, 1}};
  const std::vector<double> added = rank(context, {LINKRANK_PLAIN_LINKS, 4, thrice}, {}).ranks;
  check_same(added, rank(context, {LINKRANK_INTEGER_WEIGHTS, 4, {{2, 1, 3}, {3, 1, 1}}}, {}).ranks);
  const std::vector<double> once = rank(context, {LINKRANK_ACCOUNT_LINKS, 4, thrice}, {}).ranks;
  CHECK(once[2] == once[3]);
  CHECK(added[2] > added[3]);
}

TEST_ON_DEVICES("vertices without in-links get the usual bits on recycled memory") {
  const ContextHandle context = make_context(device);
  Random random(32);
  const TestGraph graph = random_graph(random, LINKRANK_PLAIN_LINKS, 200'000, 3000);
  for (const linkrank_model model : kModels) {
    // Leaves all ones, which read as NaN, in pool blocks of the sizes that ranking uses.
    for (const u64 size : {100'000, 200'000, 200'001, 3000})
      make_tree(context, std::vector(size, ~u64{0}));
    const Settings settings{.model = model, .max_iterations = 5};
    check_same(rank(context, graph, settings), reference_rank(graph, settings));
  }
}

TEST_ON_DEVICES("a capped run returns its ranks, marked as not converged") {
  TestGraph path{LINKRANK_PLAIN_LINKS, 10};
  for (u64 v = 1; v < 10; ++v) path.links.push_back({v, v - 1});
  for (const linkrank_model model : kModels) {
    const Settings settings{.model = model, .max_iterations = 2};
    check_same(rank(make_context(device), path, settings),
               {reference_rank(path, settings).ranks, 2, false});
  }
}

TEST_ON_DEVICES("totals that overflow are errors that name the vertex") {
  // A single thread tries its bins first.
  const ContextHandle contexts[] = {make_context(device), make_context(device, 1)};
  const auto overflows = [&](const TestGraph& graph, const Settings& settings,
                             const std::string& words) {
    for (const ContextHandle& context : contexts) {
      check_fails(LINKRANK_OVERFLOW, words, linkrank_rank, make_graph(context, graph),
                  make_request(context, settings), nullptr, RankingHandle().out());
    }
  };
  const u64 half = u64{1} << 63;
  const auto huge = std::bit_cast<u64>(DBL_MAX);
  overflows({LINKRANK_ACCOUNT_LINKS, 3, {{0, 2, 0}, {1, 2, 0}}},
            {.stakes = std::vector{half}, .basis = LINKRANK_STAKE_PER_LINK},
            "stakes of the out-links of vertex 2");
  overflows({LINKRANK_INTEGER_WEIGHTS, 3, {{0, 1, half}, {0, 1, half}}}, {},
            "out-links of vertex 1");
  overflows({LINKRANK_DOUBLE_WEIGHTS, 3, {{0, 1, huge}, {2, 1, huge}}}, {},
            "out-links of vertex 1");
  const TestGraph fits{LINKRANK_INTEGER_WEIGHTS, 3, {{0, 1, half}, {2, 1, half - 1}}};
  for (const ContextHandle& context : contexts) {
    check_same(rank(context, fits, {}), reference_rank(fits, {}));
  }
}

TEST_CASE("no array unsets a request's stakes and starting vector") {
  const ContextHandle context = make_context(LINKRANK_CPU);
  const TestGraph graph{LINKRANK_ACCOUNT_LINKS, 3, {{1, 0, 0}, {2, 0, 1}}};
  const RequestHandle request = make_request(context, {.stakes = {{1, 9}}, .start = {{0, 1}}});
  call(linkrank_request_set_stakes, request, kNoArray, LINKRANK_STAKE_PER_LINK);
  call(linkrank_request_set_start, request, kNoArray);
  check_same(outcome_of(rank(make_graph(context, graph), request)), reference_rank(graph, {}));
}

TEST_CASE("bad parameters, seeds and starting vectors are refused") {
  const ContextHandle context = make_context(LINKRANK_CPU);
  const auto invalid = LINKRANK_INVALID_ARGUMENT;
  const auto refuses = [&](const std::string& words, linkrank_model model, double damping,
                           double tolerance) {
    const linkrank_request_options options{sizeof options, model, damping, tolerance, 10};
    check_fails(invalid, words, linkrank_request_create, context, &options, RequestHandle().out());
  };
  for (const double damping : {1.0, -0.1, double{NAN}})
    refuses("damping is", LINKRANK_CYBER, damping, 0.1);
  for (const double tolerance : {-1e-9, double{NAN}, double{INFINITY}})
    refuses("tolerance is", LINKRANK_PAGERANK, 0.5, tolerance);
  refuses("options->model is 6", 6, 0.5, 0.1);

  const RequestHandle request = make_request(context, {});
  const auto add_seeds = linkrank_request_add_seeds;
  check_fails(invalid, "sum to 0", add_seeds, request, list_of<u32>({1, 2}),
              list_of<double>({0, 0}));
  check_fails(invalid, "sum to 0", add_seeds, request, kNoArray, kNoArray);
  check_fails(invalid, "vertex 1 is a seed twice", add_seeds, request, list_of<u32>({1, 2, 1}),
              kNoArray);
  check_fails(invalid, "weights[0] is -1", add_seeds, request, list_of<u32>({1}),
              list_of<double>({-1}));
  check_fails(invalid, "more than 2", linkrank_request_set_start, request,
              list_of<double>({1, 1, 1e-9}));
  check_fails(invalid, "more than 2", linkrank_request_set_start, request,
              list_of<double>({1e300}));
  check_fails(invalid, "ranks[0] is nan", linkrank_request_set_start, request,
              list_of<double>({NAN}));
  check_fails(invalid, "basis is 0", linkrank_request_set_stakes, request, list_of<u64>({1}), 0);
  check_fails(invalid, "takes no seeds", add_seeds, make_request(context, {LINKRANK_CYBER}),
              list_of<u32>({1}), kNoArray);

  const auto mismatch = [&](const std::string& words, linkrank_link_kind kind,
                            const Settings& settings) {
    check_fails(invalid, words, linkrank_rank, make_graph(context, {kind, 2, {{1, 0, 1}}}),
                make_request(context, settings), nullptr, RankingHandle().out());
  };
  const SeedSet seeds{{1}, {1}};
  mismatch("stakes has 1 elements, but the graph has 2", LINKRANK_ACCOUNT_LINKS,
           {.stakes = std::vector<u64>{5}});
  mismatch("no accounts", LINKRANK_INTEGER_WEIGHTS, {.stakes = {{5, 5}}});
  mismatch("seed 2 is outside", LINKRANK_PLAIN_LINKS, {.seed_sets = {{{2}, {1}}}});
  mismatch("linkrank_rank_batch", LINKRANK_PLAIN_LINKS, {.seed_sets = {seeds, seeds}});
  mismatch("starting vector has 3", LINKRANK_PLAIN_LINKS, {.start = {{0, 0, 1}}});
}

}  // namespace
}  // namespace linkrank::test
