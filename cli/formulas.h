// Ids that a spreadsheet would run as formulas. In text, we write an apostrophe before them.
#pragma once

#include <string_view>

#include "cli/read/columns.h"

namespace linkrank::cli {

bool looks_like_formula(std::string_view id);

// The ids of a text that we wrote. If one formula has no apostrophe, none was given any.
Strings without_formula_escapes(const Strings& ids);

}  // namespace linkrank::cli
