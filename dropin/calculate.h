#pragma once

#include "impl/exec/context.h"

namespace linkrank::cbdrank {

// The arguments that both signatures share and that ranks depend on.
struct Arguments {
  u64* stakes;
  u64 accounts, vertices, links;
  u32* in_counts;
  u32* out_counts;
  u64* in_sources;
  u64* in_accounts;
  u64* out_accounts;
  double damping, tolerance;
  double* rank;
};

struct EntropyOutputs {
  double* entropy;
  double* luminosity;
  double* karma;
};

// The signature cannot report an error, and a node would commit whatever it found in `rank`. So
// this aborts if it cannot rank, which no other code in the project may do. `outputs` is optional.
// Without a `context`, it uses one that the process keeps.
void calculate(const Arguments& arguments, const EntropyOutputs* outputs,
               const Context* context = nullptr) noexcept;

}  // namespace linkrank::cbdrank
