// Makes the binary files that the command line reads.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

namespace linkrank::test {

std::string gzipped(std::string bytes);

// As little-endian uint64.
std::string words(std::initializer_list<std::uint64_t> values);

// The first half of a go-cyber export: ids with their numbers.
std::string exported_ids(const std::vector<std::pair<std::string, std::uint64_t>>& ids);

}  // namespace linkrank::test
