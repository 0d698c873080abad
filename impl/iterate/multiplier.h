// One product at a time, for models that rescale the whole vector between products.
#pragma once

#include <functional>

#include "impl/iterate/matrix.h"

namespace linkrank {

// Writes each row's ordered sum over `from` to `to`, and returns the largest. Both vectors lie by
// label, and end in a 0 for the shared one.
using Multiplier = std::function<double(const Buffer<double>& from, const Buffer<double>& to)>;

// Every vertex must have a row, and the matrix must outlive the result. With `adds_own`, each row
// adds its own value to its sum.
template <class Exec>
Multiplier multiplier_of(Exec& exec, const Matrix& matrix, bool adds_own);

}  // namespace linkrank
