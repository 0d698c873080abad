// Numbers integer ids that lie close together, as most files' do, without a second copy of the
// links.
#pragma once

#include <cstdint>
#include <optional>

#include "cli/read/buffer.h"

namespace linkrank::cli {

// Overwrites each id with its place among the distinct ones, which it returns in ascending order.
// If they span more than twice the number of links, it changes nothing and returns none.
std::optional<Buffer<std::int32_t>> number_dense_ids(std::span<std::int32_t> sources,
                                                     std::span<std::int32_t> targets,
                                                     unsigned threads);

}  // namespace linkrank::cli
