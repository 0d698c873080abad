#pragma once

#include "impl/rank/prepared.h"

namespace linkrank {

// A limit on the summed distance from the request's starting vector to the true `pagerank` ranks.
template <class Exec>
double distance_bound(Exec& exec, const GraphView& graph, const Preparations& preparations,
                      Request request);

}  // namespace linkrank
