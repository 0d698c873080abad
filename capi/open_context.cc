#include "capi/open_context.h"

#include "capi/boundary.h"
#include "capi/self_test.h"
#include "impl/exec/dispatch.h"

namespace linkrank::capi {
namespace {

void attach_gpu(Context& context, const linkrank_context_options& options) {
  try {
    context.gpu = open_gpu(options.gpu);
    const auto test = [](auto& exec) {
      if (!passes_self_test(exec))
        fail(Status::kNoGpu, "the GPU failed the known-answer self-test");
    };
    const Placement placement = dispatch(context, nullptr, test);
    if (placement.device != Device::kGpu) fail(Status::kNoGpu, placement.reason);
    context.gpu->restart(options.gpu_memory_limit);
  } catch (const Error& refusal) {
    if (context.device == Device::kGpu) throw;
    context.gpu = nullptr;
    context.gpu_refusal = refusal.what();
  }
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
  if (context->device != Device::kCpu) attach_gpu(*context, options);
  context->host->restart(options.host_memory_limit);
  return context;
}

}  // namespace linkrank::capi
