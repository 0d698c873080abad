// Cells as ids.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

#include "cli/read/error.h"
#include "cli/read/rows.h"

namespace linkrank::cli {

// pandas stores integers as doubles when one is missing.
inline std::optional<std::int64_t> integer_id(const Cell& cell) {
  if (cell.is_text()) return parse_canonical_integer(cell.text());
  if (cell.kind == Cell::kInteger) return cell.integer;
  if (std::abs(cell.real) >= 0x1p53 || cell.real != std::trunc(cell.real)) return {};
  return static_cast<std::int64_t>(cell.real);
}

// Of a cell that is no integer.
inline std::string_view text_id(const Cell& cell, std::uint64_t line) {
  if (!cell.is_text()) {
    fail_at(line, "the id ", in_quotes(cell.spelled()),
            " is a double and no exact integer; store ids as integers or text");
  }
  if (!is_utf8(cell.text())) {
    fail_at(line, in_quotes(cell.text()),
            " is not UTF-8; for a text file, say what it is, as in --encoding windows-1252");
  }
  return cell.text();
}

}  // namespace linkrank::cli
