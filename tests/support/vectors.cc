#include "tests/support/vectors.h"

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "impl/commit/sha256.h"
#include "tests/support/ranking.h"

namespace linkrank::test {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CentralityVector, workload, rank_sha256, model, weighted,
                                   undirected, alpha, max_iterations, iterations)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ShapeVector, graph, plain_sha256, weighted_sha256,
                                   repeated_sha256, vertices, pairs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EntropyVector, workload, entropy_sha256, luminosity_sha256,
                                   karma_sha256, damping, tolerance, total_entropy)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CommitmentVector, ids, rfc6962, openzeppelin, count)

namespace {

nlohmann::json load(const std::string& file) {
  return nlohmann::json::parse(std::ifstream(vector_path(file)));
}

template <class Row>
std::vector<Row> rows_of(const std::string& file) {
  std::vector<Row> rows = load(file);
  REQUIRE(!rows.empty());
  return rows;
}

}  // namespace

std::vector<RankVector> rank_vectors(const std::string& file) {
  std::vector<RankVector> vectors;
  for (const auto& row : load(file)) {
    vectors.push_back({row.at("workload"),
                       row.value("weights", ""),
                       row.value("graph_sha256", ""),
                       row.at("rank_sha256"),
                       row.at("merkle_root"),
                       row.value("links", u64{0}),
                       row.value("iterations", u64{0}),
                       row.at("damping"),
                       row.at("tolerance"),
                       row.value("entropy_sum", 0.0),
                       row.value("karma_sum", 0.0),
                       {row.value("seeds", std::vector<u64>{}),
                        row.value("seed_weights", std::vector<double>{})}});
  }
  REQUIRE(!vectors.empty());
  return vectors;
}

std::vector<ShapeVector> shape_vectors() { return rows_of<ShapeVector>("shapes.json"); }

std::vector<EntropyVector> entropy_vectors() { return rows_of<EntropyVector>("entropy.json"); }

std::vector<CentralityVector> centrality_vectors() {
  return rows_of<CentralityVector>("centralities.json");
}

std::vector<CommitmentVector> commitment_vectors() {
  return rows_of<CommitmentVector>("commitments.json");
}

std::vector<TreeVector> tree_vectors() {
  std::vector<TreeVector> vectors;
  for (const auto& row : load("merkle.json")) {
    vectors.push_back({row.at("leaves"), row.at("root"), row.at("subtree_roots")});
    for (const auto& [index, steps] : row.at("proofs").items()) {
      ProofVector proof{std::stoull(index)};
      for (u64 step = 0; step < steps.size(); ++step) {
        proof.hashes += steps[step].at("hash").get<std::string>();
        proof.left |= u64{steps[step].at("left").get<bool>()} << step;
      }
      vectors.back().proofs.push_back(proof);
    }
  }
  REQUIRE(!vectors.empty());
  return vectors;
}

bool skip_large_tests() {
  const char* wanted = std::getenv("LINKRANK_LARGE_TESTS");
  return wanted == nullptr || std::string_view(wanted) != "1";
}

TestGraph graph_of(const workloads::Workload& workload) {
  TestGraph graph{LINKRANK_ACCOUNT_LINKS, workload.vertices,
                  std::vector<Link>(workload.sources.size())};
  for (u64 i = 0; i < graph.links.size(); ++i) {
    graph.links[i] = {workload.targets[i], workload.sources[i], workload.accounts[i]};
  }
  return graph;
}

// Recorded digests vouch for the compression function that this borrows.
std::string digest_of(std::span<const std::byte> bytes) {
  const u64 padded = (bytes.size() + 8) / 64 * 64 + 64;
  const auto byte_at = [&](u64 at) -> u32 {
    if (at < bytes.size()) return static_cast<u32>(bytes[at]);
    if (at == bytes.size()) return 0x80;
    return at + 8 < padded ? 0 : static_cast<u8>(bytes.size() * 8 >> (padded - 1 - at) * 8);
  };
  Hash state = sha256::initial_state();
  for (u64 first = 0; first < padded; first += 64) {
    sha256::Block block{};
    for (u64 i = 0; i < 64; ++i) block[i / 4] = block[i / 4] << 8 | byte_at(first + i);
    state = sha256::after_block(state, block);
  }
  u8 digest[sizeof state];
  write_hash(state, digest);
  return hex(digest);
}

}  // namespace linkrank::test
