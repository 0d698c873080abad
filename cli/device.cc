#include "cli/device.h"

#include "cli/read/memory.h"

namespace linkrank::cli {

void limit_memory(const DeviceOptions& options) {
  set_memory_limit(options.memory_limit > 0 ? options.memory_limit : machine().host_memory_limit);
}

ContextHandle make_context(const DeviceOptions& options) {
  linkrank_context_options wanted = context_options();
  wanted.device = options.device;
  wanted.gpu = options.gpu;
  wanted.threads = options.threads;
  wanted.host_memory_limit = memory_limit();
  wanted.gpu_memory_limit = options.memory_limit;
  try {
    return create(linkrank_context_create, &wanted);
  } catch (const Exception& error) {
    fail(options.device == LINKRANK_GPU ? "the device gpu was asked for: " : "", error.what());
  }
}

const linkrank_context_info& machine() {
  linkrank_context_options wanted = context_options();
  wanted.device = LINKRANK_CPU;
  static const linkrank_context_info info = info_of(create(linkrank_context_create, &wanted));
  return info;
}

std::vector<std::string> usable_gpus(std::uint32_t most, linkrank_context_info* end) {
  std::vector<std::string> names;
  for (linkrank_context_options wanted = context_options(); wanted.gpu < most; ++wanted.gpu) {
    const linkrank_context_info info = info_of(create(linkrank_context_create, &wanted));
    if (end != nullptr) *end = info;
    if (info.device != LINKRANK_GPU) break;
    names.emplace_back(info.gpu_name);
  }
  return names;
}

}  // namespace linkrank::cli
