// The recorded results of tests/vectors/.
#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>
#include <utility>

#include "tests/support/ranking.h"
#include "tests/support/vectors.h"

namespace linkrank::test {
namespace {

double sum_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

void check_ranking(const linkrank_ranking* ranking, const RankVector& row) {
  CHECK(digest_of(ranks_of(ranking)) == row.rank_sha256);
  CHECK(root_of(make_tree(ranking)) == row.merkle_root);
  if (row.iterations != 0) CHECK(info_of(ranking).iterations == row.iterations);
}

void check_golden(const linkrank_context* context, const linkrank_graph* graph,
                  const std::vector<u64>& stakes, const RankVector& row) {
  INFO(row.workload, " at damping ", row.damping);
  const RequestHandle request =
      make_request(context, {LINKRANK_CYBER, row.damping, row.tolerance, 1000, stakes});
  const RankingHandle ranking = rank(graph, request);
  CHECK(info_of(graph).links == row.links);
  check_ranking(ranking, row);
  const Measures measures = measures_of(graph, request, ranking, stakes.size());
  CHECK(measures.total == doctest::Approx(row.entropy_sum).epsilon(1e-9));
  CHECK(sum_of(measures.karma) == doctest::Approx(row.karma_sum).epsilon(1e-9));
}

// The distinct links, with the values that the row's `weights` names.
TestGraph weighted(TestGraph graph, const std::string& weights) {
  if (weights == "stakes") return graph;
  graph.links = reference_links(graph);
  graph.kind = weights == "none"      ? LINKRANK_PLAIN_LINKS
               : weights == "integer" ? LINKRANK_INTEGER_WEIGHTS
                                      : LINKRANK_DOUBLE_WEIGHTS;
  for (Link& link : graph.links) {
    ++link.value;
    if (weights == "double") link.value = std::bit_cast<u64>(static_cast<double>(link.value) / 10);
  }
  return graph;
}

TEST_CASE("the workloads are the graphs that the vectors were recorded on") {
  for (const RankVector& row : rank_vectors("golden.json")) {
    if (row.links >= kLargeLinks) continue;
    const workloads::Workload workload = workloads::make(row.workload);
    std::vector<Link> links = reference_links(graph_of(workload));
    std::ranges::sort(links, {}, [](const Link& link) {
      return std::tuple(link.source, link.target, link.value);
    });
    std::vector<u64> columns;
    for (const auto field : {&Link::source, &Link::target, &Link::value}) {
      for (const Link& link : links) columns.push_back(link.*field);
    }
    columns.insert(columns.end(), workload.stakes.begin(), workload.stakes.end());
    CHECK(digest_of(columns) == row.graph_sha256);
  }
}

TEST_ON_DEVICES("go-cyber's results, with 1, 2 and 7 threads and shuffled links") {
  Random random(20);
  for (const u32 threads : {1, 2, 7}) {
    const ContextHandle context = make_context(device, threads);
    for (const RankVector& row : rank_vectors("golden.json")) {
      if (row.links >= kLargeLinks) continue;
      const workloads::Workload workload = workloads::make(row.workload);
      TestGraph graph = graph_of(workload);
      std::ranges::shuffle(graph.links, random);
      check_golden(context, make_graph(context, graph), workload.stakes, row);
    }
  }
}

TEST_ON_DEVICES("the recorded pagerank results") {
  Random random(21);
  u32 threads = 0;
  for (const RankVector& row : rank_vectors("pagerank.json")) {
    INFO(row.workload, " with weights ", row.weights);
    const workloads::Workload workload = workloads::make(row.workload);
    TestGraph graph = weighted(graph_of(workload), row.weights);
    std::ranges::shuffle(graph.links, random);
    Settings settings{LINKRANK_PAGERANK, row.damping, row.tolerance};
    if (row.weights == "stakes") settings.stakes = workload.stakes;
    if (!row.seeds.vertices.empty()) settings.seed_sets = {row.seeds};
    const ContextHandle context = make_context(device, threads++ % 7 + 1);
    check_ranking(rank(make_graph(context, graph), make_request(context, settings)), row);
  }
}

TEST_ON_DEVICES("the recorded entropy, luminosity and karma") {
  Random random(24);
  u32 threads = 0;
  for (const EntropyVector& row : entropy_vectors()) {
    INFO(row.workload, " at damping ", row.damping);
    const workloads::Workload workload = workloads::make(row.workload);
    TestGraph links = graph_of(workload);
    std::ranges::shuffle(links.links, random);
    const ContextHandle context = make_context(device, threads++ % 7 + 1);
    const GraphHandle graph = make_graph(context, links);
    const RequestHandle request =
        make_request(context, {LINKRANK_CYBER, row.damping, row.tolerance, 1000, workload.stakes});
    const Measures measures =
        measures_of(graph, request, rank(graph, request), workload.stakes.size());
    CHECK(digest_of(measures.entropy) == row.entropy_sha256);
    CHECK(digest_of(measures.luminosity) == row.luminosity_sha256);
    CHECK(digest_of(measures.karma) == row.karma_sha256);
    CHECK(measures.total == row.total_entropy);
  }
}

GraphHandle build(const linkrank_context* context, const workloads::Workload& workload,
                  linkrank_link_kind kind, linkrank_array values) {
  const linkrank_graph_options options{.size = sizeof options, .vertices = workload.vertices};
  return create(linkrank_graph_create, context, kind, view(workload.sources),
                view(workload.targets), values, &options, nullptr);
}

void check_large_golden(linkrank_device device) {
  const ContextHandle context = make_context(device);
  std::string built;
  std::vector<u64> stakes;
  GraphHandle graph;
  for (const RankVector& row : rank_vectors("golden.json")) {
    if (row.links < kLargeLinks) continue;
    if (std::exchange(built, row.workload) != row.workload) {
      const workloads::Workload workload = workloads::make(row.workload);
      graph = build(context, workload, LINKRANK_ACCOUNT_LINKS, view(workload.accounts));
      stakes = workload.stakes;
    }
    check_golden(context, graph, stakes, row);
  }
}

TEST_CASE("large: go-cyber's results [cpu]" * doctest::skip(skip_large_tests())) {
  check_large_golden(LINKRANK_CPU);
}

TEST_CASE("large: go-cyber's results [gpu]" *
          doctest::skip(skip_large_tests() || skip_gpu_tests())) {
  check_large_golden(LINKRANK_GPU);
}

TEST_CASE("large: pagerank has the same bits on both devices [gpu]" *
          doctest::skip(skip_large_tests() || skip_gpu_tests())) {
  const ContextHandle gpu = make_context(LINKRANK_GPU);
  const ContextHandle cpu = make_context(LINKRANK_CPU, 13);
  for (const std::string name : {"rmat-22", "hub-23"}) {
    INFO(name);
    workloads::Workload workload = workloads::make(name);
    // The GPU gets the links backwards. Both have repeated pairs: the hub's are made here.
    for (u64 i = 0; i + 2 < workload.sources.size(); i += 64) {
      workload.sources[i] = workload.sources[i + 2];
      workload.targets[i] = workload.targets[i + 2];
    }
    const auto rank_all = [&](const linkrank_context* context) {
      std::vector<double> weights(workload.accounts.begin(), workload.accounts.end());
      for (double& weight : weights) weight /= 10;
      const GraphHandle doubles = build(context, workload, LINKRANK_DOUBLE_WEIGHTS, view(weights));
      const GraphHandle plain = build(context, workload, LINKRANK_PLAIN_LINKS, kNoArray);
      Settings settings{.max_iterations = 30};
      std::vector<Outcome> outcomes{outcome_of(rank(doubles, make_request(context, settings))),
                                    outcome_of(rank(plain, make_request(context, settings)))};
      Random random(22);
      for (int i = 0; i < 3; ++i)
        settings.seed_sets.push_back(random_seeds(random, workload.vertices));
      for (const auto& ranking : rank_batch(doubles, make_request(context, settings), 3)) {
        outcomes.push_back(outcome_of(ranking));
      }
      return outcomes;
    };
    const std::vector<Outcome> expected = rank_all(cpu);
    for (auto* column : {&workload.sources, &workload.targets, &workload.accounts})
      std::ranges::reverse(*column);
    const std::vector<Outcome> actual = rank_all(gpu);
    for (u64 i = 0; i < actual.size(); ++i) check_same(actual[i], expected[i]);
  }
}

}  // namespace
}  // namespace linkrank::test
