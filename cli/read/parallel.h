#pragma once

#include <cstddef>
#include <functional>

namespace linkrank::cli {

// Runs task(0) to task(count - 1) on up to `threads` threads, and rethrows a task's exception.
void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t)>& task);

}  // namespace linkrank::cli
