#include "capi/boundary.h"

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
    constexpr u32 kMostThreads = 1024;
    const linkrank_context_options chosen = options_from(options);
    require(chosen.threads <= kMostThreads, "options->threads is ", chosen.threads,
            "; the limit is ", kMostThreads);
    auto made = std::make_shared<Context>(enum_from(chosen.device, Device::kGpu, "options->device"),
                                          chosen.threads, chosen.host_memory_limit);
    if (made->device != Device::kCpu) {
      try {
        made->gpu = open_gpu(chosen.gpu, chosen.gpu_memory_limit);
      } catch (const Error& refusal) {
        if (made->device == Device::kGpu) throw;
        made->gpu_refusal = refusal.what();
      }
    }
    return std::make_unique<linkrank_context>(std::move(made));
  });
}

linkrank_status linkrank_context_get_info(const linkrank_context* context,
                                          linkrank_context_info* info, linkrank_error* error) {
  return guard(error, [&] {
    const Context& own = *required(context, "context").context;
    const std::string reason = own.why_no_gpu();
    const bool on_gpu = own.gpu && (reason.empty() || own.device == Device::kGpu);
    linkrank_context_info result{
        .device = on_gpu ? LINKRANK_GPU : LINKRANK_CPU,
        .threads = own.pool.threads(),
        .host_bytes = own.host->held(),
        .host_peak_bytes = own.host->peak(),
    };
    if (own.gpu) {
      result.gpu_bytes = own.gpu->held();
      result.gpu_peak_bytes = own.gpu->peak();
      write_text(result.gpu_name, own.gpu->name());
    }
    if (!on_gpu) write_text(result.reason, reason);
    write_result(info, result, "info");
  });
}

linkrank_status linkrank_context_trim(const linkrank_context* context, linkrank_error* error) {
  return guard(error, [&] {
    const Context& own = *required(context, "context").context;
    own.host->trim();
    if (own.gpu) own.gpu->trim();
  });
}

void linkrank_context_destroy(linkrank_context* context) { delete context; }
