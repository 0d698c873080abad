// What to rank with. It lives in host memory, so it outlives a GPU.
#pragma once

#include <optional>
#include <vector>

#include "impl/exec/cpu/cpu.h"
#include "impl/graph/weights.h"

namespace linkrank {

// The values are those of linkrank_model.
enum class Model { kPageRank, kCyber, kKatz, kEigenvector, kAuthorities, kHubs };
inline constexpr Model kLastModel = Model::kHubs;

// Whether a pair weighs its share of its source, and the model has a damping.
constexpr bool takes_shares(Model model) { return model <= Model::kCyber; }

constexpr const char* name_of(Model model) {
  constexpr const char* kNames[] = {"pagerank",    "cyber",       "katz",
                                    "eigenvector", "authorities", "hubs"};
  return kNames[static_cast<int>(model)];
}

struct Seeds {
  Buffer<u32> vertices;    // ascending
  Buffer<double> shares;   // of the rank that teleports
  Buffer<double> weights;  // as given
};

struct Request {
  Model model = Model::kPageRank;
  double damping = 0;  // 0 for a model that has none
  double tolerance = 0;
  u64 max_iterations = 0;
  std::optional<Stakes> stakes;
  std::vector<Seeds> seed_sets;
  std::optional<Buffer<double>> start;
  std::optional<Seeds> dangling;  // where the rank of dangling vertices goes
  double alpha = 0;               // Katz's

  bool stakes_per_link() const { return stakes && !stakes->per_account; }
  u64 vectors() const { return greater<u64>(seed_sets.size(), 1); }
};

void require_damping(double damping);
void require_tolerance(double tolerance);
void require_request_fits(const GraphShape& shape, const Request& request);

Seeds import_seeds(Cpu& cpu, const Array& vertices, const Array& weights);
Buffer<double> import_start(Cpu& cpu, const Array& ranks, Model model = Model::kPageRank);

// The same from doubles or from fixed-point values.
Buffer<double> import_ranks(Cpu& cpu, const Array& ranks);

}  // namespace linkrank
