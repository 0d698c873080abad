// Cells as weights and stakes, in the notation that their file uses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "cli/read/columns.h"
#include "cli/read/table.h"

namespace linkrank::cli {

inline constexpr auto kHugeWeight = "this weight is 2^64 or more, so all weights are doubles";

// In any notation that --decimal allows.
bool is_number(std::string_view text);

// What --decimal says, or else the mark without which the column's first numbers make no sense.
std::optional<char> decimal_mark(const Table& table, std::size_t column, const Reader& reader);

// Without a mark, a point is decimal and nothing separates thousands.
class NumberParser {
 public:
  NumberParser() = default;
  explicit NumberParser(std::optional<char> mark) : mark_(mark) {}

  // Finite, and 0 or more. `role` is what messages call it.
  Weight weight(const Cell& cell, std::uint64_t line, std::string_view role = "weight");
  std::uint64_t stake(const Cell& cell, std::uint64_t line) const;

  // Adds what another has seen of later rows.
  void merge(const NumberParser& later, std::uint64_t first_line);
  void warn_of_thousands(const Table& table, Listener& listener) const;
  const Sighting& huge_integer() const { return huge_integer_; }

 private:
  void watch_points(std::string_view text, std::uint64_t line);

  std::optional<char> mark_;
  Sighting huge_integer_, maybe_thousands_;
  bool seen_fraction_ = false, seen_whole_ = false, seen_last_zero_ = false;
};

}  // namespace linkrank::cli
