// LDBC Graphalytics' two PageRank graphs and OpenRank's trust graph, from the folder that
// LINKRANK_DATA names.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

#include "tests/support/ranking.h"
#include "tests/support/vectors.h"

namespace linkrank::test {
namespace {

const char* const kFolder = std::getenv("LINKRANK_DATA");

std::ifstream open_data(const std::string& name) {
  std::ifstream file(kFolder + ("/" + name));
  REQUIRE_MESSAGE(file.is_open(), "LINKRANK_DATA has no ", name);
  return file;
}

// A line is a vertex and its out-neighbours, numbered from 1.
void check_published(linkrank_device device, const std::string& input, const std::string& output,
                     u64 iterations) {
  TestGraph graph;
  std::ifstream lines = open_data(input);
  for (std::string line; std::getline(lines, line); ++graph.vertices) {
    std::istringstream numbers(line);
    u64 source = 0;
    numbers >> source;
    for (u64 target = 0; numbers >> target;) graph.links.push_back({target - 1, source - 1});
  }
  REQUIRE(graph.vertices > 0);
  const Settings settings{.tolerance = 0, .max_iterations = iterations};
  const Outcome outcome = rank(make_context(device), graph, settings);
  check_same(outcome, reference_rank(graph, settings));

  std::ifstream published = open_data(output);
  u64 compared = 0;
  double expected = 0;
  for (u64 vertex = 0; published >> vertex >> expected; ++compared) {
    CHECK(std::fabs(outcome.ranks.at(vertex - 1) / expected - 1) < 1e-4);
  }
  CHECK(compared == graph.vertices);
}

void check_both(linkrank_device device) {
  check_published(device, "ldbc-pr-dir-input", "ldbc-pr-dir-output", 14);
  check_published(device, "ldbc-example-directed-input", "ldbc-example-directed-PR", 2);
}

TEST_CASE("data: LDBC's published ranks [cpu]" * doctest::skip(kFolder == nullptr)) {
  check_both(LINKRANK_CPU);
}

TEST_CASE("data: LDBC's published ranks [gpu]" *
          doctest::skip(kFolder == nullptr || skip_gpu_tests())) {
  check_both(LINKRANK_GPU);
}

// Rows of i,j,v under a header. The digests are from a sequential NumPy model.
void check_openrank(linkrank_device device) {
  TestGraph graph{LINKRANK_INTEGER_WEIGHTS};
  std::map<u64, u64> numbers;
  std::ifstream rows = open_data("openrank-trust.csv");
  rows.ignore(100, '\n');
  char comma = 0;
  for (Link link{}; rows >> link.source >> comma >> link.target >> comma >> link.value;) {
    graph.links.push_back(link);
    numbers[link.source] = numbers[link.target] = 0;
  }
  for (auto& entry : numbers) entry.second = graph.vertices++;
  for (Link& link : graph.links) link = {numbers[link.target], numbers[link.source], link.value};

  Random random(23);
  const auto check = [&](u32 threads, const Settings& settings, u64 iterations,
                         const std::string& digest) {
    std::ranges::shuffle(graph.links, random);
    const Outcome outcome = rank(make_context(device, threads), graph, settings);
    CHECK(outcome.iterations == iterations);
    CHECK(digest_of(outcome.ranks) == digest);
  };
  check(1, {.tolerance = 1e-12}, 138,
        "b32917e4ffe5964b44c653e85b486e87d052dfe93550e17be8c3198af69dc163");
  check(2, {.tolerance = 1e-12, .seed_sets = {{{numbers.at(2211), numbers.at(16565)}, {1, 3}}}},
        128, "413adb00ccaeadeebe7b11f0676102f6673368061204b2ef7e2988d6440974c6");
  graph.kind = LINKRANK_DOUBLE_WEIGHTS;
  for (Link& link : graph.links)
    link.value = std::bit_cast<u64>(static_cast<double>(link.value) / 10);
  check(7, {.tolerance = 1e-12}, 138,
        "63c476cde34441688a0b803a139d1db8e868f5e7a1bde2f55eb361bdf43cd541");
}

TEST_CASE("data: OpenRank's digests [cpu]" * doctest::skip(kFolder == nullptr)) {
  check_openrank(LINKRANK_CPU);
}

TEST_CASE("data: OpenRank's digests [gpu]" *
          doctest::skip(kFolder == nullptr || skip_gpu_tests())) {
  check_openrank(LINKRANK_GPU);
}

}  // namespace
}  // namespace linkrank::test
