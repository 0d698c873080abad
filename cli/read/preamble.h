// The lines above a text's first record, and what they say about it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "cli/read/input.h"
#include "cli/read/rows.h"

namespace linkrank::cli {

// KONECT's first line, as in "% sym unweighted".
struct KonectBanner {
  std::string links, weights;
};

struct Preamble {
  std::uint64_t lines = 0, comments = 0;
  std::optional<std::string> delimiter;
  std::optional<KonectBanner> konect;
  Sighting says_undirected;  // in words, as SNAP's files do
  Sighting last_comment;
};

// Passes over `skip` lines, and then over comments and blank lines.
Preamble read_preamble(Input& input, std::uint64_t skip);

}  // namespace linkrank::cli
