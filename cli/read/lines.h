// Lines of text, and their limits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "cli/read/input.h"

namespace linkrank::cli {

inline constexpr std::size_t kLongestRow = std::size_t{16} << 20;
inline constexpr std::size_t kMostFields = 65536;
inline constexpr auto kRowTooLong = "the row is longer than the limit of 16 MiB";
inline constexpr auto kTooManyFields = "the row has more than the limit of 65536 fields";

// The length of the line end that `text` starts with, or 0. Python on Windows can write CR CR LF.
inline std::size_t line_end_at(std::string_view text) {
  if (text.starts_with('\n')) return 1;
  if (!text.starts_with('\r')) return 0;
  return text.starts_with("\r\n") ? 2 : text.starts_with("\r\r\n") ? 3 : 1;
}

// The first line, with its end.
std::string_view first_line_of(std::string_view text);

// Of text that more may follow, the lines that are sure to be complete.
std::string_view whole_lines(std::string_view text);

// Peeks at whole lines: those within `bytes`, or at least one. `line` is the first one's number.
std::string_view peek_lines(Input& input, std::size_t bytes, std::uint64_t line);

inline std::string_view peek_line(Input& input, std::uint64_t line) {
  return first_line_of(peek_lines(input, 256, line));
}

}  // namespace linkrank::cli
