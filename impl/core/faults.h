// Lets tests make any one allocation or CUDA call fail. The shared library does not export this.
#pragma once

#include <atomic>

#include "impl/core/base.h"

namespace linkrank {

class FaultPoint {
 public:
  // The nth passage from now fails; 0 disarms.
  void arm(i64 nth) { remaining_.store(nth); }
  bool armed() const { return remaining_.load(std::memory_order_relaxed) > 0; }
  bool trips() { return armed() && remaining_.fetch_sub(1) == 1; }

 private:
  std::atomic<i64> remaining_{0};
};

inline FaultPoint host_allocation_fault;
inline FaultPoint gpu_allocation_fault;
inline FaultPoint cuda_call_fault;     // loses the GPU
inline FaultPoint passing_cuda_fault;  // does not
inline FaultPoint self_test_fault;     // turns a bit of one of its results

// Stands in for a GPU that has none.
inline std::atomic<bool> memory_pools_withheld{false};

}  // namespace linkrank
