// What a graph keeps from one ranking for the next.
#include <thread>

#include "impl/core/faults.h"
#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

u64 held(const linkrank_context* context) {
  return info_of(context).host_bytes + info_of(context).gpu_bytes;
}

Outcome rank_handle(const linkrank_context* context, const linkrank_graph* graph,
                    const Settings& settings) {
  return outcome_of(rank(graph, make_request(context, settings)));
}

TEST_ON_DEVICES("what a graph keeps is counted, and goes with a trim or with the graph") {
  const ContextHandle context = make_context(device, 2);
  Random random(40);
  const TestGraph graph = random_graph(random, LINKRANK_PLAIN_LINKS, 2000, 30'000);
  GraphHandle handle = make_graph(context, graph);
  const u64 bare = held(context);

  const Outcome first = rank_handle(context, handle, {});
  const u64 prepared = held(context);
  CHECK(prepared > bare + graph.links.size());
  rank_handle(context, handle, {.model = LINKRANK_CYBER, .damping = 0.5});
  CHECK(held(context) == prepared);

  call(linkrank_context_trim, context);
  CHECK(held(context) == bare);
  check_same(rank_handle(context, handle, {}), first);
  handle = {};
  CHECK(held(context) == 0);
}

TEST_ON_DEVICES("new settings prepare nothing again, and new stakes only the weights") {
  const ContextHandle context = make_context(device, 2);
  Random random(41);
  const TestGraph graph = random_graph(random, LINKRANK_ACCOUNT_LINKS, 500, 8000);
  const GraphHandle handle = make_graph(context, graph);
  FaultPoint& allocations = device == LINKRANK_GPU ? gpu_allocation_fault : host_allocation_fault;
  const auto count_allocations = [&](const Settings& settings) {
    constexpr i64 kPlenty = 10'000;
    const RequestHandle request = make_request(context, settings);
    allocations.arm(kPlenty);
    const RankingHandle ranking = rank(handle, request);
    i64 count = kPlenty;
    for (; allocations.armed(); allocations.trips()) --count;
    check_same(outcome_of(ranking), reference_rank(graph, settings));
    return count;
  };

  Settings settings = random_settings(random, graph, LINKRANK_PAGERANK);
  settings.max_iterations = 2;
  const i64 first = count_allocations(settings);
  const i64 same = count_allocations(settings);
  settings.damping /= 2;
  CHECK(count_allocations(settings) == same);
  if (settings.stakes) ++settings.stakes->back();
  const i64 restaked = count_allocations(settings);
  CHECK(same < restaked);
  CHECK(restaked < first);
  settings.basis = settings.basis == LINKRANK_STAKE_PER_ACCOUNT ? LINKRANK_STAKE_PER_LINK
                                                                : LINKRANK_STAKE_PER_ACCOUNT;
  CHECK(count_allocations(settings) > same);
}

TEST_ON_DEVICES("a job that fits the limit still fits after other graphs were ranked") {
  Random random(42);
  const TestGraph small = random_graph(random, LINKRANK_DOUBLE_WEIGHTS, 1000, 10'000);
  const TestGraph large = random_graph(random, LINKRANK_DOUBLE_WEIGHTS, 10'000, 100'000);
  const auto peak_of_job = [&](u64 limit, bool rank_small) {
    const ContextHandle context = make_context({
        .device = device,
        .threads = 1,
        .host_memory_limit = device == LINKRANK_CPU ? limit : 0,
        .gpu_memory_limit = limit,
    });
    const GraphHandle other = make_graph(context, small);
    const u64 bare = held(context);
    if (rank_small) rank_handle(context, other, {});
    CHECK((held(context) > bare) == rank_small);
    rank(context, large, {});
    return device == LINKRANK_GPU ? info_of(context).gpu_peak_bytes
                                  : info_of(context).host_peak_bytes;
  };
  const u64 needed = peak_of_job(0, false);
  CHECK(peak_of_job(0, true) > needed);
  CHECK(peak_of_job(needed, true) == needed);
}

TEST_ON_DEVICES("threads rank one graph with different stakes while another trims") {
  const ContextHandle context = make_context(device, 2);
  Random random(43);
  const TestGraph graph = random_graph(random, LINKRANK_ACCOUNT_LINKS, 300, 4000);
  const GraphHandle handle = make_graph(context, graph);
  std::vector<std::jthread> threads;
  for (const linkrank_model model : {LINKRANK_CYBER, LINKRANK_PAGERANK, LINKRANK_PAGERANK}) {
    Settings settings = random_settings(random, graph, model);
    settings.max_iterations = 3;
    threads.emplace_back([&, settings, expected = reference_rank(graph, settings)] {
      for (int round = 0; round < 30; ++round) {
        check_same(rank_handle(context, handle, settings), expected);
      }
    });
  }
  for (int round = 0; round < 100; ++round) call(linkrank_context_trim, context);
}

TEST_ON_DEVICES("links that mostly share their source's value have the bits of the reference") {
  const ContextHandle context = make_context(device, 3);
  Random random(44);
  for (const linkrank_link_kind kind : kAllKinds) {
    for (const u64 odd_one_in : {3, 50, 1'000'000}) {
      INFO("kind ", kind, ", one odd link in ", odd_one_in);
      TestGraph graph = random_graph(random, kind, 2000, 40'000);
      std::vector<u64> usual(graph.vertices);
      for (const Link& link : graph.links) usual[link.source] = link.value;
      for (Link& link : graph.links) {
        if (random() % odd_one_in != 0) link.value = usual[link.source];
      }
      const GraphHandle handle = make_graph(context, graph);
      for (const linkrank_model model : {LINKRANK_CYBER, LINKRANK_PAGERANK}) {
        Settings settings = random_settings(random, graph, model);
        settings.max_iterations = 5;
        check_same(rank_handle(context, handle, settings), reference_rank(graph, settings));
      }
    }
  }
}

}  // namespace
}  // namespace linkrank::test
