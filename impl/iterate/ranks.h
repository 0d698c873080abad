#pragma once

#include "impl/core/buffer.h"

namespace linkrank {

struct Ranks {
  Buffer<double> values;
  u64 iterations = 0;
  double change = 0;
  bool converged = true;
  double divisor = 0;  // of the last vector, for a model that rescales it
};

}  // namespace linkrank
