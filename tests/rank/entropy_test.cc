#include <cmath>

#include "impl/models/log2.h"
#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

double worst_relative_error(const std::vector<double>& actual,
                            const std::vector<double>& expected) {
  REQUIRE(actual.size() == expected.size());
  double worst = 0;
  for (u64 i = 0; i < actual.size(); ++i) {
    const double error = actual[i] == expected[i] ? 0 : std::fabs(actual[i] / expected[i] - 1);
    if (!(error <= worst)) worst = std::isnan(error) ? INFINITY : error;
  }
  return worst;
}

Measures measure(const linkrank_context* context, const TestGraph& graph,
                 const Settings& settings) {
  const GraphHandle handle = make_graph(context, graph);
  const RequestHandle request = make_request(context, settings);
  return measures_of(handle, request, rank(handle, request), kRandomAccounts);
}

TEST_CASE("our logarithm is within a few units of the maths library's") {
  Random random(40);
  std::vector<double> ours, theirs;
  for (u64 i = 0; i < 200'000; ++i) {
    const double value = i % 2 == 0
                             ? double_of(random() % bits_of(HUGE_VAL) | 1)
                             : 1 + std::ldexp(static_cast<double>(static_cast<i32>(random())),
                                              -33 - static_cast<int>(i % 20));
    ours.push_back(portable_log2(value));
    theirs.push_back(std::log2(value));
  }
  CHECK(worst_relative_error(ours, theirs) < 1e-15);
  for (const int exponent : {-1074, -1022, -1, 0, 1, 1023})
    CHECK(portable_log2(std::ldexp(1.0, exponent)) == exponent);
}

TEST_ON_DEVICES("entropy is within 1e-12 of the reference, with the bits of one CPU thread") {
  const ContextHandle context = make_context(device, 5);
  const ContextHandle one_thread = make_context(LINKRANK_CPU, 1);
  Random random(41);
  for (const u64 vertices : {20, 21, 50, 300, 301, 5000, 40'000}) {
    const TestGraph graph =
        random_graph(random, LINKRANK_ACCOUNT_LINKS, vertices, vertices * 5 + 100);
    const Settings settings = random_settings(random, graph, LINKRANK_CYBER);
    const Measures actual = measure(context, graph, settings);
    const Measures expected =
        reference_entropy(graph, settings, reference_rank(graph, settings).ranks);
    const Measures serial = measure(one_thread, graph, settings);
    for (const auto field : {&Measures::entropy, &Measures::luminosity, &Measures::karma}) {
      CHECK(worst_relative_error(actual.*field, expected.*field) < 1e-12);
      check_same(actual.*field, serial.*field);
    }
    CHECK(worst_relative_error({actual.total}, {expected.total}) < 1e-12);
    CHECK(actual.total == serial.total);
  }
}

TEST_CASE("entropy needs accounts") {
  const ContextHandle context = make_context(LINKRANK_CPU);
  const GraphHandle graph = make_graph(context, {LINKRANK_PLAIN_LINKS, 2, {{1, 0}}});
  const RequestHandle request = make_request(context, {});
  check_fails(LINKRANK_INVALID_ARGUMENT, "accounts", linkrank_entropy, graph, request,
              rank(graph, request), kNoArray, kNoArray, kNoArray, nullptr, nullptr);
}

}  // namespace
}  // namespace linkrank::test
