#pragma once

#include "capi/linkrank.hpp"
#include "cli/options.h"

namespace linkrank::cli {

// For the readers. It comes before anything is read.
void limit_memory(const DeviceOptions& options);

ContextHandle make_context(const DeviceOptions& options);

// The threads and memory that the library takes by default, which mind a container's limits.
const linkrank_context_info& machine();

// The names of the first GPUs, up to `most`, that pass the self-test. `end` describes the context
// that found no more.
std::vector<std::string> usable_gpus(std::uint32_t most, linkrank_context_info* end = nullptr);

}  // namespace linkrank::cli
