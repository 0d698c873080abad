#include "cli/formulas.h"

#include "cli/read/text.h"

namespace linkrank::cli {

// Looks past apostrophes too, so that "=a" and "'=a" stay apart once both have one more.
bool looks_like_formula(std::string_view id) {
  const std::size_t first = id.find_first_not_of("' ");
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n").find(id[first]) != std::string_view::npos &&
         !parse_canonical_integer(id);
}

Strings without_formula_escapes(const Strings& ids) {
  bool escaped = true;
  for (std::size_t row = 0; row < ids.size(); ++row) {
    escaped &= !looks_like_formula(ids[row]) || ids[row].starts_with('\'');
  }
  Strings plain;
  for (std::size_t row = 0; row < ids.size(); ++row) {
    plain.push_back(ids[row].substr(escaped && looks_like_formula(ids[row]) ? 1 : 0));
  }
  return plain;
}

}  // namespace linkrank::cli
