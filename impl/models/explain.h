#pragma once

#include "impl/iterate/ranks.h"
#include "impl/rank/prepared.h"

namespace linkrank {

// What one more iteration would give a vertex, part by part.
struct Explanation {
  double teleported = 0;
  double from_dangling = 0;
  Buffer<u32> sources;  // by falling part, and then ascending
  Buffer<double> parts;
};

// For pagerank, cyber and katz, with at most one seed set.
template <class Exec>
Explanation explain(Exec& exec, const GraphView& graph, const Request& request, const Ranks& ranks,
                    u32 vertex);

}  // namespace linkrank
