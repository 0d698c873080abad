// LDBC Graphalytics' two PageRank graphs, from the folder that LINKRANK_DATA names.
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

const char* const kFolder = std::getenv("LINKRANK_DATA");

// A line is a vertex and its out-neighbours, numbered from 1.
void check_published(linkrank_device device, const std::string& input, const std::string& output,
                     u64 iterations) {
  TestGraph graph;
  std::ifstream lines(kFolder + ("/" + input));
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

  std::ifstream published(kFolder + ("/" + output));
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

}  // namespace
}  // namespace linkrank::test
