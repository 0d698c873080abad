// Ids that differ only in case, as an address does with and without its checksum.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "cli/numbering.h"

namespace linkrank::cli {

// The first id that has an earlier twin, after that twin.
std::optional<std::pair<std::string, std::string>> find_case_twins(const Numbering& numbering,
                                                                   unsigned threads);

}  // namespace linkrank::cli
