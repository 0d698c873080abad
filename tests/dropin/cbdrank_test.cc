// The drop-ins, loaded with dlopen and called as a go-cyber node calls them.
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <numeric>
#include <utility>

#include "tests/support/ranking.h"
#include "tests/support/vectors.h"

namespace linkrank::test {
namespace {

using CalculateRank = void(u64*, u64, u64, u64, u32*, u32*, u64*, u64*, u64*, u64*, double, double,
                           double*, double*, double*, double*);

CalculateRank* load(const std::string& signature) {
  const char* prefix = std::getenv("LINKRANK_PREFIX");
  const std::string folder =
      prefix != nullptr ? prefix + ("/lib/linkrank/cbdrank-" + signature) : "dropin/" + signature;
  void* library = dlopen((folder + "/libcbdrank.so").c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw std::runtime_error(dlerror());
  return reinterpret_cast<CalculateRank*>(dlsym(library, "calculate_rank"));
}

struct Node {
  std::vector<u64> stakes, in_sources, out_targets, in_accounts, out_accounts;
  std::vector<u32> in_counts, out_counts;
  double damping = 0.8, tolerance = 0.001;
  std::vector<double> rank, entropy, luminosity, karma;

  Node(const Columns& links, u64 vertices, std::vector<u64> link_stakes)
      : stakes(std::move(link_stakes)),
        rank(vertices, -1),
        entropy(rank),
        luminosity(rank),
        karma(stakes.size(), -1) {
    in_counts = fill_lists(links.sources, links.targets, links.values, in_sources, in_accounts);
    out_counts = fill_lists(links.targets, links.sources, links.values, out_targets, out_accounts);
  }

  Node(u64 vertices, const std::vector<Link>& links, std::vector<u64> link_stakes)
      : Node(Columns(LINKRANK_ACCOUNT_LINKS, links), vertices, std::move(link_stakes)) {}

  // Lists the distinct links by `rows`, and returns each row's count.
  std::vector<u32> fill_lists(linkrank_array ends, linkrank_array rows, linkrank_array values,
                              std::vector<u64>& listed_ends,
                              std::vector<u64>& listed_accounts) const {
    GraphHandle graph;
    linkrank::call(linkrank_graph_create, make_context(LINKRANK_CPU), LINKRANK_ACCOUNT_LINKS, ends,
                   rows, values, nullptr, nullptr, graph.out());
    std::vector<u32> listed_rows(info_of(graph).links), counts(rank.size());
    listed_ends.resize(listed_rows.size());
    listed_accounts.resize(listed_rows.size());
    linkrank::call(linkrank_graph_links, graph, view(listed_ends), view(listed_rows),
                   view(listed_accounts));
    for (const u32 row : listed_rows) ++counts[row];
    return counts;
  }

  void call(const std::string& signature) {
    load(signature)(stakes.data(), stakes.size(), in_counts.size(), in_sources.size(),
                    in_counts.data(), out_counts.data(), in_sources.data(), out_targets.data(),
                    in_accounts.data(), out_accounts.data(), damping, tolerance, rank.data(),
                    entropy.data(), luminosity.data(), karma.data());
  }
};

Node node_of(const std::string& name) {
  const workloads::Workload workload = workloads::make(name);
  Columns links(LINKRANK_ACCOUNT_LINKS, {});
  links.sources = view(workload.sources);
  links.targets = view(workload.targets);
  links.values = view(workload.accounts);
  Node node(links, workload.vertices, workload.stakes);
  std::vector<u64> counts(node.stakes.size());
  for (const u64 account : node.in_accounts) ++counts[account];
  for (u64 account = 0; account < counts.size(); ++account)
    node.stakes[account] /= std::max<u64>(counts[account], 1);
  return node;
}

Node small_node() { return {3, {{0, 1, 0}, {1, 0, 1}, {1, 2, 0}}, {10, 20}}; }

// Runs `work` in a child on the CPU, and returns its wait status and standard error.
std::pair<int, std::string> in_child(const std::function<void()>& work) {
  int ends[2];
  REQUIRE(pipe(ends) == 0);
  const pid_t child = fork();
  if (child == 0) {
    dup2(ends[1], STDERR_FILENO);
    std::signal(SIGABRT, SIG_DFL);
    setenv("LINKRANK_DEVICE", "cpu", 1);
    work();
    _exit(0);
  }
  close(ends[1]);
  std::string output;
  for (char letter = 0; read(ends[0], &letter, 1) == 1;) output += letter;
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  return {status, output};
}

u64 occurrences(const std::string& text, const std::string& words) {
  u64 count = 0;
  for (u64 at = text.find(words); at != std::string::npos; at = text.find(words, at + 1)) ++count;
  return count;
}

// The cases that fork come first: a drop-in's threads would not survive it.

TEST_CASE("invalid input aborts with its cause") {
  const auto aborts = [](const std::string& words, const std::function<void(Node&)>& spoil) {
    for (const std::string signature : {"full", "rank"}) {
      const auto result = in_child([&] {
        Node node = small_node();
        spoil(node);
        node.call(signature);
      });
      INFO(words, " in ", result.second);
      CHECK((WIFSIGNALED(result.first) && WTERMSIG(result.first) == SIGABRT));
      CHECK(occurrences(result.second, words) == 1);
    }
  };
  aborts("tolerance is -1", [](Node& node) { node.tolerance = -1; });
  aborts("tolerance is nan", [](Node& node) { node.tolerance = NAN; });
  aborts("damping is 1", [](Node& node) { node.damping = 1; });
  aborts("in_sources[2] is 3", [](Node& node) { node.in_sources[2] = 3; });
  aborts("in_accounts[0] is 2", [](Node& node) { node.in_accounts[0] = 2; });
  aborts("out_accounts[1] is 2", [](Node& node) { node.out_accounts[1] = 2; });
  aborts("the sum of in_counts", [](Node& node) { ++node.in_counts[2]; });
  aborts("the sum of out_counts", [](Node& node) { ++node.out_counts[2]; });
  aborts("do not hold the same links",
         [](Node& node) { std::swap(node.out_accounts[0], node.out_accounts[1]); });
  aborts("rank.data is NULL", [](Node& node) { node.rank = std::vector<double>(); });
  aborts("2^64", [](Node& node) { node = Node(2, {{0, 1, 0}, {1, 1, 0}}, {u64{1} << 63}); });
}

TEST_CASE("the CPU and a stake above 2^53 are each mentioned once") {
  const auto result = in_child([] {
    Node node = small_node();
    node.stakes[0] = (u64{1} << 53) + 1;
    for (int i = 0; i < 3; ++i) node.call("full");
  });
  CHECK(result.first == 0);
  CHECK(occurrences(result.second, "computing on the CPU") == 1);
  CHECK(occurrences(result.second, "above 2^53") == 1);
}

TEST_CASE("LINKRANK_THREADS sets the threads, and a bad value is only a warning") {
  const auto with_threads = [](const char* value) {
    return in_child([&] {
      const auto threads = [] {
        return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
      };
      const auto before = threads();
      setenv("LINKRANK_THREADS", value, 1);
      small_node().call("rank");
      // A helper that has been joined may stay listed for a moment.
      std::fprintf(stderr, "%td dozen threads\n", (threads() - before + 1) / 12);
    });
  };
  CHECK(occurrences(with_threads("1").second, "0 dozen threads") == 1);
  CHECK(occurrences(with_threads("36").second, "3 dozen threads") == 1);
  for (const char* bad : {"four", "4 ", "-1", "1025"}) {
    const auto [status, output] = with_threads(bad);
    CHECK(status == 0);
    CHECK(occurrences(output, std::string("LINKRANK_THREADS is '") + bad) == 1);
  }
}

TEST_CASE("trouble with entropy is a warning, and leaves the ranks") {
  const auto result = in_child([] {
    // Each out-stake fits, but vertex 0's in-stake does not.
    Node node(3, {{0, 1, 0}, {0, 2, 0}}, {u64{1} << 63});
    node.call("full");
    if (!(node.rank[0] > node.rank[1] && node.entropy == std::vector<double>(3) &&
          node.karma[0] == 0))
      _exit(1);
  });
  CHECK(result.first == 0);
  CHECK(occurrences(result.second, "in-links of vertex 0") == 1);
}

void check_golden(bool large) {
  std::string loaded;
  Node node = small_node();
  for (const RankVector& row : rank_vectors("golden.json")) {
    if ((row.links >= kLargeLinks) != large) continue;
    INFO(row.workload, " at damping ", row.damping);
    if (std::exchange(loaded, row.workload) != row.workload) node = node_of(row.workload);
    node.damping = row.damping;
    node.tolerance = row.tolerance;
    node.entropy[0] = -1;
    node.call("rank");
    CHECK(digest_of(node.rank) == row.rank_sha256);
    CHECK(node.entropy[0] == -1);
    std::ranges::fill(node.rank, -1);
    node.call("full");
    CHECK(digest_of(node.rank) == row.rank_sha256);
    CHECK(std::accumulate(node.entropy.begin(), node.entropy.end(), 0.0) ==
          doctest::Approx(row.entropy_sum).epsilon(1e-9));
    CHECK(std::accumulate(node.karma.begin(), node.karma.end(), 0.0) ==
          doctest::Approx(row.karma_sum).epsilon(1e-9));
  }
}

TEST_CASE("both drop-ins give go-cyber's results") { check_golden(false); }

TEST_CASE("large: both drop-ins give go-cyber's results" * doctest::skip(skip_large_tests())) {
  check_golden(true);
}

TEST_CASE("no cap stops a slow ranking short, and an empty graph is no error") {
  Node node = small_node();
  node.damping = 0.999;
  node.tolerance = 1e-300;
  node.call("rank");
  const Outcome expected =
      reference_rank({LINKRANK_ACCOUNT_LINKS, 3, {{0, 1, 0}, {1, 0, 1}, {1, 2, 0}}},
                     {LINKRANK_CYBER, node.damping, node.tolerance, ~u64{0}});
  CHECK(expected.iterations > 10'000);
  check_same(node.rank, expected.ranks);
  Node(0, {}, {}).call("full");
}

}  // namespace
}  // namespace linkrank::test
