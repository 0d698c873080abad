#include <limits>

#include "impl/exec/algorithms.h"
#include "impl/snapshot/contents.h"

namespace linkrank::snapshot {
namespace {

// No model gives more from any start that it accepts, and fixed point can hold it.
constexpr double kHighestRank = 3;

}  // namespace

void save(Writer& writer, const StoredRanking& ranking) {
  const Ranks& ranks = ranking.ranks;
  writer.header(Content::kRanking,
                {static_cast<u64>(ranking.model), u64{ranks.converged}, ranks.iterations,
                 bits_of(ranks.change), ranks.values.size(), bits_of(ranks.divisor)});
  writer.array(ranks.values);
}

StoredRanking load_ranking(Reader& reader) {
  const auto [model, converged, iterations, change, vertices, divisor] =
      reader.header(Content::kRanking, 6);
  require_sound(model <= static_cast<u64>(kLastModel), "its model is ", model);
  require_sound(converged <= 1, "its flag for convergence is ", converged);
  constexpr u64 kInfinity = std::bit_cast<u64>(std::numeric_limits<double>::infinity());
  require_sound(change < kInfinity, "its last change is ", double_of(change));
  require_sound(divisor < kInfinity, "its divisor is ", double_of(divisor));
  require_sound(vertices <= kMaxVertices, "it claims ", vertices, " vertices");
  const Buffer<double> ranks = reader.array<double>("ranks", vertices);
  reader.finish();
  const u64 stray = find_first(reader.cpu(), vertices, [&](u64 vertex) {
    return bits_of(ranks[vertex]) > bits_of(kHighestRank);
  });
  require_sound(stray == kNotFound, "the rank of vertex ", stray, " is not between 0 and ",
                kHighestRank);
  return {static_cast<Model>(model),
          {ranks, iterations, double_of(change), converged == 1, double_of(divisor)}};
}

}  // namespace linkrank::snapshot
