// A model that shows the engine's sums as they are.
#pragma once

#include <functional>
#include <vector>

#include "impl/iterate/matrix.h"
#include "impl/iterate/ranks.h"

namespace linkrank::test {

using ShareRanks = std::function<void(const Labels&, const Buffer<double>&, const Buffer<u64>&)>;

// Replaces each rank by its row's sum, `iterations` times, for a batch of `vectors` that all begin
// with `start`. The change is the largest sum.
template <class Exec>
std::vector<Ranks> repeat_sums(Exec& exec, const Matrix& matrix, const Buffer<double>& start,
                               u32 vectors, u64 iterations, const ShareRanks& share = {});

}  // namespace linkrank::test
