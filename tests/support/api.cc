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
  return create(linkrank_context_create, &options);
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

std::string vector_path(const std::string& file) {
  const char* folder = std::getenv("LINKRANK_VECTORS");
  return (folder != nullptr ? folder : "tests/vectors") + ("/" + file);
}

}  // namespace linkrank::test
