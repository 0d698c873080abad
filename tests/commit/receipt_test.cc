// The Python tests hold digests and the bound to independent models. These are the C API's own
// rules.
#include <algorithm>
#include <cmath>
#include <set>

#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

std::string digest_of(const linkrank_graph* graph) {
  u8 digest[LINKRANK_HASH_BYTES];
  call(linkrank_graph_digest, graph, nullptr, digest);
  return hex(digest);
}

std::string receipt_of(linkrank_device device, u32 threads, const TestGraph& links,
                       const Settings& settings) {
  const ContextHandle context = make_context(device, threads);
  const GraphHandle graph = make_graph(context, links);
  const RequestHandle request = make_request(context, settings);
  const auto text = copy_column<char>(
      create(linkrank_receipt, graph, request, rank(graph, request), nullptr, nullptr), 0);
  return {text.begin(), text.end()};
}

TEST_ON_DEVICES("a receipt depends on neither the device, the threads nor the links' order") {
  Random random(3);
  for (const linkrank_link_kind kind : kAllKinds) {
    TestGraph links = random_graph(random, kind, 40'000, 200'000);
    links.replace = false;
    const Settings settings = random_settings(random, links, LINKRANK_PAGERANK);
    const std::string expected = receipt_of(LINKRANK_CPU, 1, links, settings);
    std::ranges::shuffle(links.links, random);
    CHECK(receipt_of(device, 3, links, settings) == expected);
  }
}

TEST_ON_DEVICES("changing any one link changes a graph's digest") {
  const ContextHandle context = make_context(device);
  TestGraph links{LINKRANK_INTEGER_WEIGHTS, 400};
  for (u64 i = 0; i < 300; ++i) links.links.push_back({i, i * 7 % 300, i});
  std::set<std::string> digests{digest_of(make_graph(context, links))};
  for (Link& link : links.links) {
    for (u64* const field : {&link.target, &link.source, &link.value}) {
      ++*field;
      CHECK(digests.insert(digest_of(make_graph(context, links))).second);
      --*field;
    }
  }
}

TEST_ON_DEVICES("the bound sees one moved rank, and leaves the request as it was") {
  const ContextHandle context = make_context(device);
  Random random(4);
  const GraphHandle graph =
      make_graph(context, random_graph(random, LINKRANK_DOUBLE_WEIGHTS, 5000, 50'000));
  const RequestHandle request = make_request(context, {});
  const std::vector<double> honest = ranks_of(rank(graph, request));
  double bound = 0;
  call(linkrank_distance_bound, graph, request, view(honest), nullptr, &bound);
  CHECK((bound > 0 && bound < 1e-8));

  std::vector<double> forged = honest;
  forged[17] += 1e-6;
  call(linkrank_distance_bound, graph, request, view(forged), nullptr, &bound);
  CHECK(bound >= 1e-6 - 1e-8);
  check_same(ranks_of(rank(graph, request)), honest);
}

TEST_ON_DEVICES("a bound or a receipt is refused where it would mean nothing") {
  const ContextHandle context = make_context(device);
  const GraphHandle graph = make_graph(context, {LINKRANK_PLAIN_LINKS, 2, {{1, 0, 0}}});
  const RequestHandle request = make_request(context, {});
  const RequestHandle cyber = make_request(context, {.model = LINKRANK_CYBER});
  const RequestHandle batch = make_request(context, {.seed_sets = {{{0}, {1}}, {{1}, {1}}}});
  const auto check_unbounded = [&](const char* words, linkrank_request* of, linkrank_array ranks) {
    double bound = 0;
    check_fails(kInvalid, words, linkrank_distance_bound, graph, of, ranks, nullptr, &bound);
    CHECK(std::isinf(bound));
  };
  check_unbounded("only the pagerank model", cyber, list_of({0.5, 0.5}));
  check_unbounded("2 seed sets", batch, list_of({0.5, 0.5}));
  check_unbounded("one for each vertex", request, list_of({1.0}));
  check_unbounded("not negative", request, list_of({0.5, -0.5}));
  check_unbounded("finite", request, list_of({0.5, std::nan("")}));
  check_unbounded("more than 2", request, list_of<u64>({0, UINT64_MAX}));
  check_unbounded("int32", request, list_of<i32>({0, 1}));

  const RankingHandle ranking = rank(graph, request);
  const auto check_refused = [&](const char* words, linkrank_graph* of, linkrank_request* with) {
    check_fails(kInvalid, words, linkrank_receipt, of, with, ranking, nullptr, nullptr,
                TableHandle().out());
  };
  check_refused("the request's model", graph, cyber);
  check_refused("2 seed sets", graph, batch);
  check_refused("ranking is for 2 vertices", extend(graph, {}, 3), request);
  check_refused("different contexts", graph, make_request(make_context(device), {}));
}

}  // namespace
}  // namespace linkrank::test
