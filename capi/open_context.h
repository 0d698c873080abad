#pragma once

#include <memory>

#include "capi/linkrank.h"
#include "impl/exec/context.h"

namespace linkrank::capi {

constexpr u32 kMostThreads = 1024;

// Makes a context whose devices have passed the self-test.
std::shared_ptr<const Context> open_context(const linkrank_context_options& options);

}  // namespace linkrank::capi
