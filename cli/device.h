#pragma once

#include "capi/linkrank.hpp"
#include "cli/options.h"

namespace linkrank::cli {

// For the readers. It comes before anything is read.
void limit_memory(const DeviceOptions& options);

ContextHandle make_context(const DeviceOptions& options);

}  // namespace linkrank::cli
