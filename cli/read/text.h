// Fields as numbers, and as text that is safe to show.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace linkrank::cli {

// Only the one way that printing gives: not "007", "+7" or "-0".
std::optional<std::int64_t> parse_canonical_integer(std::string_view text);
std::optional<std::uint64_t> parse_unsigned(std::string_view text);

// Correctly rounded. Nothing for NaN, an infinity, or a number that is too large or too small.
std::optional<double> parse_finite(std::string_view text);

// The shortest text that reads back as the same double.
std::string exact_text(double value);

bool is_utf8(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

// Spells out the characters that would steer a terminal or reorder its line, as in \u001b.
std::string printable(std::string_view text);

// For a message: in quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

}  // namespace linkrank::cli
