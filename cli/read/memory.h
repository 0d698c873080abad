// The command line's own memory. All that grows with a file is counted here, against one limit.
#pragma once

#include <cstddef>
#include <cstdint>

namespace linkrank::cli {

void set_memory_limit(std::uint64_t bytes);
std::uint64_t memory_limit();
std::uint64_t memory_held();

// Counts something that held `before` bytes and will hold `after`, or fails if they do not fit.
void count_memory(std::uint64_t before, std::uint64_t after);

// Resizes a counted allocation, to 0 to free it. A large one grows without being copied.
void* reallocate(void* data, std::size_t before, std::size_t after);

// The size to grow to, to hold at least `bytes` and some more.
std::size_t with_room_to_grow(std::size_t bytes);

}  // namespace linkrank::cli
