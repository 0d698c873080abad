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
  const auto require_within = [&](const Seeds& seeds, const char* role) {
    const u32 highest = seeds.vertices[seeds.vertices.size() - 1];
    require(highest < shape.vertices, role, highest, " is outside the graph's ", shape.vertices,
            " vertices");
  };
  for (const Seeds& seeds : request.seed_sets) require_within(seeds, "seed ");
  if (request.dangling) require_within(*request.dangling, "the dangling distribution's vertex ");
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

Buffer<double> import_start(Cpu& cpu, const Array& ranks, Model model) {
  // A vector of length 1 sums to at most 2^16.
  const u64 most = model == Model::kPageRank ? 2 : u64{1} << 17;
  const auto limit = static_cast<double>(most);
  require(ranks.length <= kMaxVertices, ranks.name, " has ", ranks.length,
          " elements, more than a graph can have vertices");
  Buffer<double> start = import_doubles(cpu, ranks, Domain::kNonNegative);
  u64 digits[kWideDigits] = {};
  for (const double rank : start) {
    require(rank <= 2 || model == Model::kPageRank, "a starting rank is ", rank, ", above 2");
    require(rank <= limit && digits[0] >> 33 < most, "the ranks sum to more than ", most);
    wide_add(digits, rank);
  }
  require(wide_value(digits) <= limit, "the ranks sum to more than ", most);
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
