// The shares of pairs that the CPU has in bins. There a part's sources are few enough for their
// totals to stay in one core's cache, and each source's pairs still come by ascending target. So
// the totals need no atomics and, for doubles, no sort.
#pragma once

#include "impl/graph/weights.h"
#include "impl/iterate/bins.h"

namespace linkrank {

// What `weigh` gives, but in the bins' order; their values must be bare. Nothing if a few parts
// would keep the other threads waiting, or if a total overflows, which `weigh` then reports.
std::optional<Weights> weigh_in_bins(Cpu& cpu, const Links& links, const GraphShape& shape,
                                     const PairedLinks& paired, const std::optional<Stakes>& stakes,
                                     const Bins& bins);

}  // namespace linkrank
