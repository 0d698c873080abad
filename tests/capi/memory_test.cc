// What the process really holds, beside what a context counts.
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

constexpr u64 kMiB = u64{1} << 20;

// They keep freed memory, and reserve terabytes of addresses.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool kSanitized = true;
#else
constexpr bool kSanitized = false;
#endif

struct Footprint {
  Footprint() {
    std::ifstream("/proc/self/statm") >> mapped >> resident;
    mapped *= sysconf(_SC_PAGESIZE);
    resident *= sysconf(_SC_PAGESIZE);
  }
  u64 mapped = 0, resident = 0;
};

TEST_CASE("resident memory follows the count while a graph grows" * doctest::skip(kSanitized)) {
  constexpr u64 kVertices = 200'000;
  Random random(85);
  const auto random_links = [&](u64 count) {
    std::vector<Link> links(count);
    for (Link& link : links) link = {random() % kVertices, random() % kVertices};
    return links;
  };
  const u64 before = Footprint().resident;
  const ContextHandle context =
      make_context({.device = LINKRANK_CPU, .threads = 2, .host_memory_limit = 200 * kMiB});
  GraphHandle graph =
      make_graph(context, {LINKRANK_PLAIN_LINKS, kVertices, random_links(1'000'000)});
  const RequestHandle request = make_request(context, {.max_iterations = 1});
  u64 most = 0;
  for (int block = 0; block < 1000; ++block) {
    graph = extend(graph, random_links(2000));
    if (block % 20 == 0) rank(graph, request);
    most = std::max(most, Footprint().resident);
  }
  // Spare blocks may hold as much again.
  CHECK(most < before + 2 * info_of(context).host_peak_bytes + 16 * kMiB);
  call(linkrank_context_trim, context);
  CHECK(Footprint().resident < before + info_of(context).host_bytes + 8 * kMiB);
}

TEST_CASE("stress: zero leaves take no memory, and the nodes above others are counted") {
  const ContextHandle context =
      make_context({.device = LINKRANK_CPU, .threads = 1, .host_memory_limit = kMiB});
  const TreeHandle first = make_tree(context, {5});
  TreeHandle tree = create(linkrank_tree_append_zeros, first, 0);
  constexpr u64 kSteps = 100'000;
  for (u64 step = 0; step < kSteps; ++step) tree = create(linkrank_tree_append_zeros, tree, 3);
  CHECK(root_of(tree) == root_of(create(linkrank_tree_append_zeros, first, 3 * kSteps)));
  CHECK(info_of(context).host_bytes < 16'000);

  u64 leaves = 0;
  for (TreeHandle next; leaves < kSteps; ++leaves, std::swap(tree, next)) {
    if (linkrank_tree_append(tree, list_of({1}), nullptr, next.out(), nullptr) != LINKRANK_OK)
      break;
  }
  // A leaf brings two nodes, each with a hash and two links at the least.
  CHECK(leaves < kMiB / (2 * (32 + 16)));
  check_fails(LINKRANK_OUT_OF_MEMORY, "the limit is 1048576", linkrank_tree_append, tree,
              list_of({1}), nullptr, TreeHandle().out());
}

// Its results take 8 GB.
void check_batch_is_refused_at_once(const linkrank_context* context) {
  constexpr u64 kSets = 1000;
  const GraphHandle graph = make_graph(context, {LINKRANK_PLAIN_LINKS, 1'000'000, {{1, 0}}});
  const RequestHandle request =
      make_request(context, {.seed_sets = std::vector<SeedSet>(kSets, {{0}, {1}})});
  const ProgressHandle progress = create(linkrank_progress_create);
  std::vector<linkrank_ranking*> rankings(kSets);
  check_fails(LINKRANK_OUT_OF_MEMORY, "8000000000 more bytes are needed", linkrank_rank_batch,
              graph, request, progress, rankings.data(), kSets);
  CHECK(info_of(progress).phase == LINKRANK_PHASE_IDLE);
}

TEST_CASE("a batch beyond the process's own limits is refused before it starts" *
          doctest::skip(kSanitized)) {
  rlimit usual{};
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    REQUIRE(getrlimit(resource, &usual) == 0);
    const rlimit tight{Footprint().mapped + 1000 * kMiB, usual.rlim_max};
    REQUIRE(tight.rlim_cur < 8'000'000'000);
    REQUIRE(setrlimit(resource, &tight) == 0);
    const ContextHandle context = make_context(LINKRANK_CPU, 1);
    setrlimit(resource, &usual);
    check_batch_is_refused_at_once(context);
  }
}

// It comes last, since CUDA reserves many addresses.
TEST_ON_DEVICES("so is one beyond the context's limit") {
  check_batch_is_refused_at_once(make_context(
      {.device = device, .host_memory_limit = 500 * kMiB, .gpu_memory_limit = 500 * kMiB}));
}

}  // namespace
}  // namespace linkrank::test
