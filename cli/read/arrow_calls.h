// What every call into Apache Arrow shares.
#pragma once

#include <arrow/result.h>
#include <arrow/type_fwd.h>

#include "cli/read/error.h"

namespace linkrank::cli {

// Counts against the memory limit. It throws when it has no more, since Arrow's CSV parser aborts
// on a pool that returns an error.
arrow::MemoryPool* counted_pool();

inline void check(const arrow::Status& status) {
  if (!status.ok()) fail(status.message());
}

template <class T>
T value_of(arrow::Result<T> result) {
  check(result.status());
  return result.MoveValueUnsafe();
}

}  // namespace linkrank::cli
