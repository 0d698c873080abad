#include "capi/open_context.h"

#include "capi/boundary.h"
#include "capi/kernel_check.h"
#include "capi/self_test.h"
#include "impl/exec/dispatch.h"

namespace linkrank::capi {
namespace {

std::shared_ptr<Accelerator> open_tested_gpu(u32 ordinal, u64 memory_limit) {
  const Context trial(Device::kGpu, 1);
  std::shared_ptr<Accelerator> gpu = open_gpu(ordinal);
  trial.gpu.set(gpu);
  dispatch(trial, nullptr, [](auto& exec) {
    if (!passes_self_test(exec) || !passes_kernel_check(exec))
      fail(Status::kNoGpu, "the GPU failed the known-answer self-test");
  });
  gpu->restart(memory_limit);
  return gpu;
}

}  // namespace

std::shared_ptr<const Context> open_context(const linkrank_context_options& options) {
  require(options.threads <= kMostThreads, "options->threads is ", options.threads,
          "; the limit is ", kMostThreads);
  const auto context = std::make_shared<Context>(
      enum_from(options.device, Device::kGpu, "options->device"), options.threads);
  Cpu cpu(*context);
  if (!passes_self_test(cpu)) {
    fail(Status::kInternal,
         "the known-answer self-test failed: this CPU or build rounds differently");
  }
  const auto open = [options] { return open_tested_gpu(options.gpu, options.gpu_memory_limit); };
  if (context->device == Device::kGpu) context->gpu.set(open());
  if (context->device == Device::kAuto) context->gpu.try_to_open(open);
  context->host->restart(options.host_memory_limit);
  return context;
}

}  // namespace linkrank::capi
