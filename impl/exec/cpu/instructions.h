// Which optional CPU instructions may be used. Every choice gives the same bits, and tests hold
// each to that by withholding the others. The shared library does not export this.
#pragma once

#include <atomic>

#include "impl/core/base.h"

namespace linkrank {

enum Instructions : u32 { kAvx2 = 1, kAvx512 = 2, kShaExtensions = 4 };

inline std::atomic<u32> withheld_instructions{0};

bool may_use(Instructions wanted);

}  // namespace linkrank
