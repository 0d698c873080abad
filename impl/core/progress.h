#pragma once

#include <atomic>

#include "impl/core/base.h"

namespace linkrank {

// The values are those of linkrank_phase.
enum class Phase { kIdle, kRenumber, kBuild, kWeigh, kIterate, kHash, kEntropy, kSave, kLoad };

// Shared between a running call and the threads that watch or cancel it.
struct Progress {
  std::atomic<bool> cancelled{false};
  std::atomic<Phase> phase{Phase::kIdle};
  std::atomic<u64> iterations{0};
  std::atomic<double> change{0};
};

}  // namespace linkrank
