#include "impl/rank/request.h"

#include <algorithm>
#include <cmath>

#include "impl/exec/algorithms.h"
#include "impl/iterate/wide_sum.h"
#include "impl/rank/queries.h"

namespace linkrank {

void require_damping(double damping) {
  require(damping >= 0 && damping < 1, "damping is ", damping,
          " but must be at least 0 and below 1");
}

void require_tolerance(double tolerance) {
  require(tolerance >= 0 && std::isfinite(tolerance), "tolerance is ", tolerance,
          " but must be finite and not negative");
}

void require_request_fits(const GraphShape& shape, const Request& request) {
  for (const Seeds& seeds : request.seed_sets) {
    const u32 highest = seeds.vertices[seeds.vertices.size() - 1];
    require(highest < shape.vertices, "seed ", highest, " is outside the graph's ", shape.vertices,
            " vertices");
  }
  if (request.start) {
    require(request.start->size() <= shape.vertices, "the starting vector has ",
            request.start->size(), " ranks, but the graph has ", shape.vertices, " vertices");
  }
  if (request.stakes) require_stakes_fit(shape, *request.stakes);
}

Seeds import_seeds(Cpu& cpu, const Array& vertices, const Array& weights) {
  if (weights.given()) require_length(weights, vertices.length, "one for each seed");
  Buffer<u32> sorted =
      import_indexes<u32>(cpu, vertices, kMaxVertices, "vertices that a graph can have");
  Buffer<u64> bits = (weights.given() ? import_doubles(cpu, weights, Domain::kNonNegative)
                                      : filled(cpu, vertices.length, 1.0))
                         .as<u64>();
  cpu.sort(sorted, bits, 0, 32);
  if (const u32* repeat = std::adjacent_find(sorted.begin(), sorted.end());
      repeat != sorted.end()) {
    fail_about(*repeat, Status::kInvalidArgument, "vertex ", *repeat, " is a seed twice");
  }

  const auto weight = [&](u64 seed) { return double_of(bits[seed]); };
  double total = 0;
  for (u64 seed = 0; seed < sorted.size(); ++seed) total += weight(seed);
  require(total > 0, "the weights of the ", sorted.size(), " seeds sum to 0");
  if (!std::isfinite(total)) {
    fail(Status::kOverflow, "the seeds' weights add up to more than the largest double");
  }
  return {sorted,
          tabulate<double>(cpu, sorted.size(), [&](u64 seed) { return weight(seed) / total; }),
          bits.as<double>()};
}

Buffer<double> import_start(Cpu& cpu, const Array& ranks) {
  constexpr double kLargestSum = 2;
  require(ranks.length <= kMaxVertices, ranks.name, " has ", ranks.length,
          " elements, more than a graph can have vertices");
  Buffer<double> start = import_doubles(cpu, ranks, Domain::kNonNegative);
  u64 digits[kWideDigits] = {};
  for (const double rank : start) {
    require(rank <= kLargestSum && digits[0] >> 34 == 0, "the ranks sum to more than 2");
    wide_add(digits, rank);
  }
  require(wide_value(digits) <= kLargestSum, "the ranks sum to more than 2");
  return start;
}

Buffer<double> import_ranks(Cpu& cpu, const Array& ranks) {
  if (ranks.type != Type::kU64) return import_start(cpu, ranks);
  const Buffer<u64> values = borrow<u64>(cpu, ranks);
  const Buffer<double> doubles = tabulate<double>(
      cpu, values.size(), [&](u64 i) { return static_cast<double>(values[i]) / kFixedPointScale; });
  return import_start(cpu, array_of(doubles));
}

}  // namespace linkrank
