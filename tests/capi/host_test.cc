// Living inside another program: its threads, its floating-point settings, its memory.
#include <malloc.h>

#include <array>
#include <atomic>
#include <cfenv>
#include <thread>

#include "tests/capi/round.h"

namespace linkrank::test {
namespace {

#ifdef __x86_64__
constexpr unsigned kFlushDenormals = 0x8040;
unsigned float_control() { return __builtin_ia32_stmxcsr(); }
void set_float_control(unsigned bits) { __builtin_ia32_ldmxcsr(bits); }
#else
constexpr unsigned kFlushDenormals = 1 << 24;
unsigned float_control() { return __builtin_aarch64_get_fpcr(); }
void set_float_control(unsigned bits) { __builtin_aarch64_set_fpcr(bits); }
#endif

TEST_ON_DEVICES("the caller's rounding mode and denormal flushing change no bit, and come back") {
  Random random(80);
  const TestGraph graph = random_graph(random, LINKRANK_DOUBLE_WEIGHTS, 20'000, 60'000);
  const Settings settings{.max_iterations = 4, .seed_sets = {{{0, 19'999}, {3, 1e-310}}}};
  const Outcome expected = reference_rank(graph, settings);
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    std::fesetround(mode);
    set_float_control(float_control() | kFlushDenormals);
    const unsigned before = float_control();
    const Outcome actual = rank(make_context(device, 4), graph, settings);
    const unsigned after = float_control();
    const int mode_after = std::fegetround();
    std::fesetenv(FE_DFL_ENV);
    CHECK(after == before);
    CHECK(mode_after == mode);
    check_same(actual, expected);
  }
}

TEST_ON_DEVICES("stress: many threads share a context, a graph and a ranking") {
  constexpr int kThreads = 8;
  constexpr int kRounds = 10;
  const ContextHandle context = make_context(device, 3);
  Round first(LINKRANK_ACCOUNT_LINKS, 6000);
  const GraphHandle graph = first.first_graph(context);
  const RequestHandle request = make_request(context, {LINKRANK_CYBER});
  const auto serve = [&](const linkrank_ranking* ranking, const linkrank_graph* links) {
    std::vector<u32> top(5), targets(5);
    auto page = sized<linkrank_page>();
    call(linkrank_ranking_top, ranking, 0, view(top), kNoArray, &page);
    call(linkrank_ranking_neighbours, ranking, links, 0, LINKRANK_OUT_LINKS, 0, view(targets),
         kNoArray, &page);
    return std::pair(top, targets);
  };
  // From other handles, so that the threads race to make the shared ones' indexes.
  const auto served = serve(rank(graph, request), first.first_graph(context));
  const u64 expected = first.run(context, graph);
  const RankingHandle ranking = rank(graph, request);

  std::atomic<int> right{0};
  {
    std::vector<std::jthread> threads(kThreads);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&, round = first]() mutable {
        for (int i = 0; i < kRounds; ++i)
          right += serve(ranking, graph) == served && round.run(context, graph) == expected;
      });
    }
  }
  CHECK(right == kThreads * kRounds);
}

TEST_ON_DEVICES("stress: queries answer while a ranking runs, until it is cancelled") {
  const ContextHandle context = make_context(device, 2);
  // Rank goes round this cycle all but for ever.
  TestGraph cycle{LINKRANK_PLAIN_LINKS, 50'000};
  for (u64 v = 0; v < cycle.vertices; ++v) cycle.links.push_back({(v + 1) % cycle.vertices, v});
  const GraphHandle graph = make_graph(context, cycle);
  const RankingHandle earlier = rank(graph, make_request(context, {}));
  const RequestHandle endless = make_request(
      context,
      {.damping = 1 - 1e-15, .tolerance = 0, .max_iterations = ~u64{0}, .seed_sets = {{{0}, {1}}}});
  const ProgressHandle progress = create(linkrank_progress_create);
  std::atomic<linkrank_status> status{-1};
  std::jthread ranker(
      [&] { status = linkrank_rank(graph, endless, progress, RankingHandle().out(), nullptr); });

  while (info_of(progress).iterations == 0 && status == -1) std::this_thread::yield();
  std::vector<u32> neighbour(1);
  auto page = sized<linkrank_page>();
  for (u32 vertex = 0; vertex < 20; ++vertex) {
    call(linkrank_ranking_neighbours, earlier, graph, vertex, LINKRANK_OUT_LINKS, 0,
         view(neighbour), kNoArray, &page);
    CHECK(neighbour[0] == vertex + 1);
  }
  CHECK(status == -1);
  CHECK(info_of(progress).phase == LINKRANK_PHASE_ITERATE);
  CHECK(info_of(progress).change > 1);
  linkrank_progress_cancel(progress);
  ranker.join();
  CHECK(status == LINKRANK_CANCELLED);
}

TEST_ON_DEVICES("stress: a round can be cancelled at any moment") {
  const ContextHandle context = make_context(device, 3);
  for (const linkrank_link_kind kind : {LINKRANK_ACCOUNT_LINKS, LINKRANK_DOUBLE_WEIGHTS}) {
    Round round(kind, 10'000);
    const GraphHandle graph = round.first_graph(context);
    const u64 expected = round.run(context, graph);
    const linkrank_context_info before = info_of(context);
    // Later and later after its start, until a round gets through.
    for (u64 microseconds = 0, finished = 0; finished == 0;
         microseconds += 10 + microseconds / 20) {
      const ProgressHandle progress = create(linkrank_progress_create);
      std::atomic<bool> cancelled{false};
      const std::jthread canceller([&](const std::stop_token& stop) {
        while (info_of(progress).phase == LINKRANK_PHASE_IDLE && !stop.stop_requested())
          std::this_thread::yield();
        std::this_thread::sleep_for(std::chrono::microseconds(microseconds));
        linkrank_progress_cancel(progress);
        cancelled = true;
      });
      // Rounds follow each other, so that one is running whenever the cancellation comes.
      linkrank_status status = LINKRANK_OK;
      try {
        for (bool last = false; !last; ++finished) {
          last = cancelled;
          const u64 hash = round.run(context, graph, progress);
          CHECK(hash == expected);
        }
      } catch (const Failure& failure) {
        status = failure.status;
      }
      REQUIRE(status == LINKRANK_CANCELLED);
      CHECK(info_of(progress).phase != LINKRANK_PHASE_IDLE);
    }
    CHECK(info_of(context).host_bytes == before.host_bytes);
    CHECK(info_of(context).gpu_bytes == before.gpu_bytes);
    CHECK(round.run(context, graph) == expected);
  }
}

TEST_ON_DEVICES("stress: memory stays flat over 10,000 rounds") {
  const auto heap_bytes = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const ContextHandle context = make_context(device == LINKRANK_GPU ? LINKRANK_AUTO : device, 2);
  REQUIRE(info_of(context).device == device);
  Round round(LINKRANK_ACCOUNT_LINKS, 100);
  const GraphHandle graph = round.first_graph(context);
  const u64 expected = round.run(context, graph);
  u64 right = 0;
  const auto run_rounds = [&](int count) {
    while (count-- > 0) right += round.run(context, graph) == expected;
    return std::pair(info_of(context), heap_bytes());
  };
  const auto [warm, warm_heap] = run_rounds(500);
  const auto [last, last_heap] = run_rounds(9500);
  CHECK(right == 10'000);
  CHECK(last.host_bytes == warm.host_bytes);
  CHECK(last.gpu_bytes == warm.gpu_bytes);
  CHECK(last.gpu_peak_bytes == warm.gpu_peak_bytes);
  // The smallest block that malloc has, lost once a round, would come to 300 kB.
  CHECK(last_heap < warm_heap + 150'000);
}

TEST_ON_DEVICES("handles outlive their context and each other") {
  ContextHandle context = make_context(device);
  const TestGraph links{LINKRANK_PLAIN_LINKS, 3, {{1, 0}, {2, 1}}};
  GraphHandle graph = make_graph(context, links);
  RequestHandle request = make_request(context, {});
  context = {};
  const RankingHandle ranking = rank(graph, request);
  std::jthread([&] { graph = {}; }).join();
  request = {};
  check_same(outcome_of(ranking), reference_rank(links, {}));
}

TEST_ON_DEVICES("the estimate is enough when every row is mostly padding") {
  constexpr u64 kVertices = 4000;
  for (const u64 degree : {33, 65}) {
    TestGraph graph{LINKRANK_PLAIN_LINKS, kVertices};
    for (u64 link = 0; link < kVertices * degree; ++link)
      graph.links.push_back({link / degree, link % kVertices});
    u64 bytes = 0;
    call(linkrank_estimate_memory, graph.kind, kVertices, 0, graph.links.size(), &bytes);
    CHECK(rank(make_context(
                   {.device = device, .host_memory_limit = bytes, .gpu_memory_limit = bytes}),
               graph, {})
              .converged);
  }
}

TEST_ON_DEVICES("the estimate is enough for every vector of a graph that is nearly all vertices") {
  constexpr u64 kVertices = 1'000'000;
  const TestGraph graph{LINKRANK_PLAIN_LINKS, kVertices, {{0, 1}, {0, 1}, {1, 2}, {2, 0}}};
  const auto iterations_within = [&](u64 bytes, const Settings& settings) {
    return rank(make_context(
                    {.device = device, .host_memory_limit = bytes, .gpu_memory_limit = bytes}),
                graph, settings)
        .iterations;
  };
  u64 bytes = 0;
  call(linkrank_estimate_memory, graph.kind, kVertices, 0, graph.links.size(), &bytes);
  Settings settings{.max_iterations = 1, .seed_sets = {{{5}, {1.0}}}};
  settings.start.emplace(kVertices, 1.0 / kVertices);
  for (const linkrank_model model : {LINKRANK_KATZ, LINKRANK_PAGERANK}) {
    settings.model = model;
    CHECK(iterations_within(bytes, settings) == 1);
  }
  settings.dangling = settings.seed_sets[0];
  CHECK(iterations_within(bytes + 16 * kVertices, settings) == 1);
}

TEST_ON_DEVICES("the memory limit refuses a job before it allocates, and the estimate is enough") {
  Random random(81);
  for (const linkrank_link_kind kind : kAllKinds) {
    for (const auto [vertices, links] :
         {std::array<u64, 2>{400'000, 1000}, {100'000, 300'000}, {3000, 400'000}}) {
      INFO("kind ", kind, ", ", vertices, " vertices");
      TestGraph graph = random_graph(random, kind, vertices, links);
      for (Link& link : graph.links) link.source = random() % vertices;
      u64 bytes = 0;
      call(linkrank_estimate_memory, kind, vertices, kRandomAccounts, links, &bytes);
      const ContextHandle context =
          make_context({.device = device, .host_memory_limit = bytes, .gpu_memory_limit = bytes});
      Settings settings = random_settings(random, graph, LINKRANK_PAGERANK);
      settings.max_iterations = 1;
      settings.seed_sets = {random_seeds(random, vertices)};
      settings.start.emplace(vertices);
      CHECK(rank(context, graph, settings).iterations == 1);
    }
  }

  const ContextHandle small =
      make_context({.device = device, .host_memory_limit = 1 << 20, .gpu_memory_limit = 1 << 20});
  const linkrank_graph_options options{.size = sizeof options, .vertices = LINKRANK_MAX_VERTICES};
  check_fails(LINKRANK_OUT_OF_MEMORY, "the limit is 1048576", linkrank_graph_create, small,
              LINKRANK_PLAIN_LINKS, list_of<u32>({0}), list_of<u32>({1}), kNoArray, &options,
              nullptr, GraphHandle().out());
  CHECK(info_of(small).host_peak_bytes + info_of(small).gpu_peak_bytes == 0);
  check_fails(LINKRANK_OUT_OF_MEMORY, "the limit is 1048576", linkrank_graph_create, small,
              LINKRANK_PLAIN_LINKS, list_of<u32>({0}), list_of<u32>({1'000'000}), kNoArray, nullptr,
              nullptr, GraphHandle().out());
  CHECK(info_of(small).host_peak_bytes + info_of(small).gpu_peak_bytes < 100);
  CHECK(rank(small, {LINKRANK_PLAIN_LINKS, 2, {{1, 0}}}, {}).converged);
}

}  // namespace
}  // namespace linkrank::test
