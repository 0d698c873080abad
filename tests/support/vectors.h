// The recorded results in tests/vectors/, and their graphs.
#pragma once

#include <span>
#include <string>

#include "bench/graphs/workloads.h"
#include "tests/support/reference.h"

namespace linkrank::test {

// A row of golden.json or pagerank.json; what a file lacks is empty or 0.
struct RankVector {
  std::string workload, weights, graph_sha256, rank_sha256, merkle_root;
  u64 links, iterations;
  double damping, tolerance, entropy_sum, karma_sum;
  SeedSet seeds;
};

struct ShapeVector {
  std::string graph, plain_sha256, weighted_sha256, repeated_sha256;
  u64 vertices, pairs;
};

struct EntropyVector {
  std::string workload, entropy_sha256, luminosity_sha256, karma_sha256;
  double damping, tolerance, total_entropy;
};

struct CentralityVector {
  std::string workload, rank_sha256;
  linkrank_model model;
  bool weighted, undirected;
  double alpha;
  u64 max_iterations, iterations;
};

struct ProofVector {
  u64 index;
  std::string hashes;
  u64 left;
};

struct TreeVector {
  u64 leaves;
  std::string root, subtree_roots;
  std::vector<ProofVector> proofs;
};

struct CommitmentVector {
  std::string ids, rfc6962, openzeppelin;
  u64 count;
};

std::vector<RankVector> rank_vectors(const std::string& file);
std::vector<ShapeVector> shape_vectors();
std::vector<EntropyVector> entropy_vectors();
std::vector<CentralityVector> centrality_vectors();
std::vector<TreeVector> tree_vectors();
std::vector<CommitmentVector> commitment_vectors();

// Rows from a million links up run only under LINKRANK_LARGE_TESTS=1.
inline constexpr u64 kLargeLinks = 1'000'000;
bool skip_large_tests();

// A workload's links as drawn, with their accounts.
TestGraph graph_of(const workloads::Workload& workload);

std::string digest_of(std::span<const std::byte> bytes);

template <class T>
std::string digest_of(const std::vector<T>& values) {
  return digest_of(std::as_bytes(std::span(values)));
}

}  // namespace linkrank::test
