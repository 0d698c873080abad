// Streams that are made from other streams.
#pragma once

#include <arrow/util/type_fwd.h>

#include <string>

#include "cli/read/input.h"

namespace linkrank::cli {

Input decompressed(Input packed, arrow::Compression::type compression);

// Fails unless iconv knows the name.
void check_encoding(const std::string& encoding);

Input as_utf8(Input encoded, const std::string& encoding);

}  // namespace linkrank::cli
