// The definitions in docs/models.md as plain sequential code, sharing nothing with the library.
#pragma once

#include <compare>
#include <optional>
#include <random>
#include <vector>

#include "tests/support/api.h"

namespace linkrank::test {

struct Link {
  u64 target, source;
  u64 value;  // an account, an integer weight, or a double weight's bits

  auto operator<=>(const Link&) const = default;
};

struct TestGraph {
  linkrank_link_kind kind = LINKRANK_PLAIN_LINKS;
  u64 vertices = 0;
  std::vector<Link> links;
  bool replace = false;
  bool undirected = false;
};

struct SeedSet {
  std::vector<u64> vertices;
  std::vector<double> weights;
};

struct Settings {
  linkrank_model model = LINKRANK_PAGERANK;
  double damping = 0.85;
  double tolerance = 1e-9;
  u64 max_iterations = 1000;
  std::optional<std::vector<u64>> stakes;
  linkrank_stake_basis basis = LINKRANK_STAKE_PER_ACCOUNT;
  std::vector<SeedSet> seed_sets;
  std::optional<std::vector<double>> start;
  std::optional<SeedSet> dangling;
  double alpha = 0.1;
};

struct Outcome {
  std::vector<double> ranks;
  u64 iterations = 0;
  bool converged = false;
  double divisor = 0;
};

struct Measures {
  std::vector<double> entropy, luminosity, karma;
  double total = 0;
};

// Each (target, source) once, ascending.
std::vector<std::pair<u64, u64>> distinct_pairs(const std::vector<Link>& links);

// The links that count, by target, source and value.
std::vector<Link> reference_links(const TestGraph& graph);

// Uses the first seed set, if there is one.
Outcome reference_rank(const TestGraph& graph, const Settings& settings);

Measures reference_entropy(const TestGraph& graph, const Settings& settings,
                           const std::vector<double>& ranks);

using Random = std::mt19937_64;

inline constexpr u64 kRandomAccounts = 9;

// Skewed at both ends, with repeats, self-links, zero weights and vertices without links.
TestGraph random_graph(Random& random, linkrank_link_kind kind, u64 vertices, u64 links);

// For a random graph, with stakes if it has accounts.
Settings random_settings(Random& random, const TestGraph& graph, linkrank_model model);

SeedSet random_seeds(Random& random, u64 vertices);

}  // namespace linkrank::test
