// go-cyber's entropy, luminosity and karma. Each link counts, also where accounts share a pair.
#pragma once

#include "impl/graph/weights.h"

namespace linkrank {

struct Entropy {
  Buffer<double> entropy;
  Buffer<double> luminosity;
  Buffer<double> karma;
  double total = 0;
};

// `links` have accounts below `accounts`. Vertices beyond `ranks` have rank 0.
template <class Exec>
Entropy measure_entropy(Exec& exec, const Links& links, const LinkWeights& stakes, u64 accounts,
                        double damping, const Buffer<double>& ranks);

}  // namespace linkrank
