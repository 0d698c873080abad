#include "tests/support/api.h"

#ifdef LINKRANK_WITH_CUDA
#include <cuda_runtime_api.h>
#endif

namespace linkrank::test {

void check_failure(linkrank_status returned, const linkrank_error& error, linkrank_status expected,
                   const std::string& words) {
  const std::string message = error.message;
  INFO("wanted \"", words, "\" in \"", message, "\"");
  CHECK(returned == expected);
  CHECK(error.status == expected);
  CHECK(message.find(words) != std::string::npos);
}

ContextHandle make_context(linkrank_context_options options) {
  options.size = sizeof options;
  ContextHandle context;
  call(linkrank_context_create, &options, context.out());
  return context;
}

linkrank_context_info info_of(const linkrank_context* context) {
  auto info = sized<linkrank_context_info>();
  call(linkrank_context_get_info, context, &info);
  return info;
}

#ifdef LINKRANK_WITH_CUDA

DeviceArray::DeviceArray(linkrank_array host, u64 bytes) : array_(host) {
  array_.memory = LINKRANK_DEVICE_MEMORY;
  REQUIRE(cudaMalloc(&array_.data, bytes) == cudaSuccess);
  memory_.reset(array_.data, cudaFree);
  REQUIRE(cudaMemcpy(array_.data, host.data, bytes, cudaMemcpyHostToDevice) == cudaSuccess);
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
}

void DeviceArray::copy_to(void* host, u64 bytes) const {
  REQUIRE(cudaMemcpy(host, array_.data, bytes, cudaMemcpyDeviceToHost) == cudaSuccess);
}

#else

DeviceArray::DeviceArray(linkrank_array host, u64 /*bytes*/) : array_(host) {
  FAIL("this build has no CUDA");
}

void DeviceArray::copy_to(void* /*host*/, u64 /*bytes*/) const { FAIL("this build has no CUDA"); }

#endif

}  // namespace linkrank::test
