// Tells a file's format from its content.
#pragma once

#include "cli/read/input.h"

namespace linkrank::cli {

enum class Format { kText, kMatrixMarket, kCyberExport, kParquet, kArrowFile, kArrowStream };

// Leaves `input` uncompressed, and text as UTF-8 without a byte-order mark. Refuses by name the
// binary formats that we do not read.
Format unpack(Input& input, const TextOptions& options);

// Refuses by name text that describes a graph in another way than as a table.
void refuse_other_text(std::string_view start);

// Ends a message that refuses a format.
inline constexpr auto kWhatWeRead =
    "; linkrank reads one link a row, as in from,to, from CSV or other delimited text, Parquet or "
    "Arrow, and Matrix Market files";

}  // namespace linkrank::cli
