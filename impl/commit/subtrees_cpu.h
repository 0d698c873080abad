#pragma once

#include "impl/commit/sha256.h"

namespace linkrank {

// The roots of `count` adjacent subtrees of 2^height leaves, in host memory. They are low: the
// height is at most 10.
void hash_subtrees(const u64* leaves, u32 height, u64 count, Hash* roots);

}  // namespace linkrank
