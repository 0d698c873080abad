// Fields as numbers, and as text that is safe to show.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace linkrank::cli {

// Only the one way that printing gives: not "007", "+7" or "-0".
inline std::optional<std::int64_t> parse_canonical_integer(std::string_view text) {
  if ((text.starts_with('0') && text.size() > 1) || text.starts_with("-0")) return {};
  std::int64_t value = 0;
  const char *begin = text.data(), *end = begin + text.size();
  const auto result = std::from_chars(begin, end, value);
  return result.ec == std::errc() && result.ptr == end ? std::optional(value) : std::nullopt;
}

std::optional<std::uint64_t> parse_unsigned(std::string_view text);

// Correctly rounded. Nothing for NaN, an infinity, or a number that is too large or too small.
std::optional<double> parse_finite(std::string_view text);

// A whole number in any decimal notation, such as 1.500E+03. Never rounded.
std::optional<std::uint64_t> parse_exact(std::string_view text);

// A whole number with or without a unit, as in 8G, in bytes. Units are powers of 1024.
std::optional<std::uint64_t> parse_size(std::string_view text);

// Rewrites a number whose decimal mark is a point or a comma, and whose thousands the other may
// separate, for the parsers above. Nothing if the other mark stands elsewhere.
std::optional<std::string> with_decimal_point(std::string_view text, char mark);

// As 1.200 does, which is 1200 in much of the world.
bool point_may_group_thousands(std::string_view text);

// The shortest text that reads back as the same double.
std::string exact_text(double value);

bool is_utf8(std::string_view text);
bool is_one_character(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

// Only A to Z, so that no version of Unicode changes a numbering.
inline char lower_letter(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
std::string lower_case(std::string_view text);

// Spells out the characters that would steer a terminal or reorder its line, as in \u001b.
std::string printable(std::string_view text);

// For a message: in quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

}  // namespace linkrank::cli
