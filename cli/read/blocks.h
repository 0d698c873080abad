// Reads delimited text as a stream of blocks, which many threads split.
#pragma once

#include <cstdint>

#include "cli/read/input.h"
#include "cli/read/splitter.h"

namespace linkrank::cli {

struct TextScan {
  Dialect dialect;
  std::size_t width;
  Columns columns;
  std::uint64_t first_line;
};

// Reads the rest of the input, and returns how many comments it held. `prepare` may shorten the
// rows.
std::uint64_t scan_text(Input& input, const TextScan& scan, const Reader& reader,
                        const std::function<Commit(Rows&)>& prepare);

}  // namespace linkrank::cli
