#include "tests/capi/fatal_kernel.h"

namespace linkrank::test {
namespace {

__global__ void trap() { __trap(); }

}  // namespace

bool run_fatal_kernel() {
  trap<<<1, 1>>>();
  return cudaDeviceSynchronize() != cudaSuccess;
}

}  // namespace linkrank::test
