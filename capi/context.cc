#include "capi/boundary.h"
#include "capi/open_context.h"

using namespace linkrank;
using namespace linkrank::capi;

uint32_t linkrank_version(void) { return LINKRANK_VERSION; }

void linkrank_context_options_init(linkrank_context_options* options, size_t size) {
  const linkrank_context_options defaults{};
  write_defaults(options, size, &defaults, sizeof defaults);
}

linkrank_status linkrank_context_create(const linkrank_context_options* options,
                                        linkrank_context** context, linkrank_error* error) {
  return create(context, "context", error, [&] {
    return std::unique_ptr<linkrank_context>(
        new linkrank_context{open_context(options_from(options))});
  });
}

linkrank_status linkrank_context_get_info(const linkrank_context* context,
                                          linkrank_context_info* info, linkrank_error* error) {
  return guard(error, [&] {
    const Context& own = *required(context, "context").context;
    const std::shared_ptr<Accelerator> gpu = own.gpu.get();
    const std::string reason = own.gpu.why_none();
    const bool on_gpu = gpu && (reason.empty() || own.device == Device::kGpu);
    linkrank_context_info result{
        .device = on_gpu ? LINKRANK_GPU : LINKRANK_CPU,
        .threads = own.pool.threads(),
        .host_bytes = own.host->held(),
        .host_peak_bytes = own.host->peak(),
        .host_memory_limit = own.host->limit(),
    };
    if (gpu) {
      result.gpu_bytes = gpu->held();
      result.gpu_peak_bytes = gpu->peak();
      write_text(result.gpu_name, gpu->name());
    }
    if (!on_gpu) write_text(result.reason, reason);
    write_result(info, result, "info");
  });
}

linkrank_status linkrank_context_trim(const linkrank_context* context, linkrank_error* error) {
  return guard(error, [&] {
    const Context& own = *required(context, "context").context;
    own.host->trim();
    if (const auto gpu = own.gpu.get()) gpu->trim();
  });
}

void linkrank_context_destroy(linkrank_context* context) { delete context; }
