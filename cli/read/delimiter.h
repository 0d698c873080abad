// Tells what separates a text's fields.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "cli/read/splitter.h"

namespace linkrank::cli {

using HeaderTest = std::function<bool(const Fields&)>;

inline constexpr const char* kUsualDelimiters[] = {"\t", ",", ";", " ", "|"};

// `head` starts at the first record. Nothing if commas and semicolons fit equally well.
std::optional<std::string> find_delimiter(std::string_view head, bool quotes,
                                          const HeaderTest& is_header);

// Whether the first records all have one number of fields, above 1.
bool splits_evenly(std::string_view head, const Dialect& dialect);

// As in "separated by commas".
std::string delimiter_name(const std::string& delimiter);

}  // namespace linkrank::cli
