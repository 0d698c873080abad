// What to rank with. It lives in host memory, so it outlives a GPU.
#pragma once

#include <optional>
#include <vector>

#include "impl/exec/cpu/cpu.h"
#include "impl/graph/pairs.h"

namespace linkrank {

// The values are those of linkrank_model.
enum class Model { kPageRank, kCyber };

struct Seeds {
  Buffer<u32> vertices;   // ascending
  Buffer<double> shares;  // of the rank that teleports
};

struct Request {
  Model model = Model::kPageRank;
  double damping = 0;
  double tolerance = 0;
  u64 max_iterations = 0;
  std::optional<Stakes> stakes;
  std::vector<Seeds> seed_sets;
  std::optional<Buffer<double>> start;
};

void require_damping(double damping);
void require_tolerance(double tolerance);

Seeds import_seeds(Cpu& cpu, const Array& vertices, const Array& weights);
Buffer<double> import_start(Cpu& cpu, const Array& ranks);

}  // namespace linkrank
