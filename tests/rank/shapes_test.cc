// The recorded results for each shape of graph. `--subcase=web-23` picks one.
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "tests/support/ranking.h"
#include "tests/support/vectors.h"

namespace linkrank::test {
namespace {

const char* const kData = std::getenv("LINKRANK_DATA");

enum class Group { kSmall, kLarge, kCrawl };

Group group_of(const ShapeVector& row) {
  if (row.graph == "cnr-2000") return Group::kCrawl;
  return row.pairs < kLargeLinks ? Group::kSmall : Group::kLarge;
}

workloads::Workload read_crawl(const std::string& name) {
  // Not through zlib, so that the test also builds for another kind of CPU.
  const std::string command = "gzip -dc \"$LINKRANK_DATA/" + name + ".tsv.gz\"";
  std::FILE* const unpacked = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
  REQUIRE(unpacked != nullptr);
  std::stringstream text;
  char chunk[4096];
  for (size_t bytes = 0; (bytes = std::fread(chunk, 1, sizeof chunk, unpacked)) > 0;)
    text << std::string_view(chunk, bytes);
  REQUIRE_MESSAGE(pclose(unpacked) == 0, command, " failed");
  workloads::Workload crawl{};
  for (u32 source = 0, target = 0; text >> source >> target;) {
    crawl.sources.push_back(source);
    crawl.targets.push_back(target);
  }
  return crawl;
}

void check_shape(const linkrank_context* context, const ShapeVector& row) {
  workloads::Workload links =
      group_of(row) == Group::kCrawl ? read_crawl(row.graph) : workloads::make(row.graph);
  const RequestHandle request = make_request(context, {.tolerance = 0, .max_iterations = 20});
  const auto build = [&](linkrank_link_kind kind, linkrank_array values, linkrank_repeats repeats) {
    const linkrank_graph_options options{sizeof options, repeats, row.vertices};
    return create(linkrank_graph_create, context, kind, view(links.sources), view(links.targets),
                  values, &options, nullptr);
  };
  const auto digest = [&](const GraphHandle& graph) {
    CHECK(info_of(graph).pairs == row.pairs);
    return digest_of(ranks_of(rank(graph, request)));
  };

  std::vector<u32> weights = std::move(links.accounts);
  weights.resize(links.sources.size());
  for (u64 i = 0; i < weights.size(); ++i) {
    weights[i] = (u64{7} * links.sources[i] + u64{13} * links.targets[i]) % 1000 + 1;
  }
  // Replacing repeats leaves the distinct pairs.
  CHECK(digest(build(LINKRANK_INTEGER_WEIGHTS, view(weights), LINKRANK_REPEATS_REPLACE)) ==
        row.weighted_sha256);
  {
    const GraphHandle plain = build(LINKRANK_PLAIN_LINKS, kNoArray, LINKRANK_REPEATS_REPLACE);
    CHECK(digest(plain) == row.plain_sha256);
    links.sources.resize(row.pairs);
    links.targets.resize(row.pairs);
    call(linkrank_graph_links, plain, view(links.sources), view(links.targets), kNoArray);
  }
  for (u64 pair = 0; pair < row.pairs; pair += 100) {
    links.sources.push_back(links.sources[pair]);
    links.targets.push_back(links.targets[pair]);
  }
  CHECK(digest(build(LINKRANK_PLAIN_LINKS, kNoArray, LINKRANK_REPEATS_ADD)) == row.repeated_sha256);
}

void check_shapes(linkrank_device device, Group group, u32 threads = 0) {
  u64 found = 0;
  for (const ShapeVector& row : shape_vectors()) {
    if (group_of(row) != group) continue;
    ++found;
    SUBCASE(row.graph.c_str()) { check_shape(make_context(device, threads), row); }
  }
  CHECK(found > 0);
}

TEST_ON_DEVICES("the recorded result of each shape") { check_shapes(device, Group::kSmall, 3); }

TEST_CASE("large: the recorded result of each shape [cpu]" * doctest::skip(skip_large_tests())) {
  check_shapes(LINKRANK_CPU, Group::kLarge);
}

TEST_CASE("large: the recorded result of each shape [gpu]" *
          doctest::skip(skip_large_tests() || skip_gpu_tests())) {
  check_shapes(LINKRANK_GPU, Group::kLarge);
}

TEST_CASE("data: the recorded result of a web crawl [cpu]" * doctest::skip(kData == nullptr)) {
  check_shapes(LINKRANK_CPU, Group::kCrawl);
}

TEST_CASE("data: the recorded result of a web crawl [gpu]" *
          doctest::skip(kData == nullptr || skip_gpu_tests())) {
  check_shapes(LINKRANK_GPU, Group::kCrawl);
}

}  // namespace
}  // namespace linkrank::test
