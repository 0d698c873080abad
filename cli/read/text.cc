#include "cli/read/text.h"

#include <arrow/util/utf8.h>
#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>
#include <cstdio>
#include <regex>

#include "cli/read/arrow_calls.h"

namespace linkrank::cli {
namespace {

// fast_float reads integers too, but wraps some of 20 digits without reporting it.
template <class Number>
std::optional<Number> parse_whole(std::string_view text) {
  Number value{};
  const char *begin = text.data(), *end = begin + text.size();
  const auto read_all = [end](auto result) {
    return result.ec == std::errc() && result.ptr == end;
  };
  if constexpr (std::is_integral_v<Number>) {
    if (read_all(std::from_chars(begin, end, value))) return value;
  } else {
    if (read_all(fast_float::from_chars(begin, end, value))) return value;
  }
  return {};
}

std::string_view without_plus(std::string_view text) {
  return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

constexpr std::string_view kDigits = "0123456789";

struct Character {
  char32_t code;
  std::size_t bytes;  // 0 if the text does not start with UTF-8
};

Character first_character(std::string_view text) {
  if (static_cast<unsigned char>(text[0]) < 0x80) return {static_cast<char32_t>(text[0]), 1};
  for (std::size_t bytes = 2; bytes <= std::min<std::size_t>(text.size(), 4); ++bytes) {
    const std::string_view start = text.substr(0, bytes);
    if (!is_utf8(start)) continue;
    return {static_cast<char32_t>(value_of(arrow::util::UTF8ToWideString(start))[0]), bytes};
  }
  return {0, 0};
}

bool steers_terminal(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::optional<std::uint64_t> parse_unsigned(std::string_view text) {
  return parse_whole<std::uint64_t>(without_plus(text));
}

std::optional<double> parse_finite(std::string_view text) {
  const auto value = parse_whole<double>(without_plus(text));
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::uint64_t> parse_exact(std::string_view text) {
  const auto rounded = parse_finite(text);
  if (!rounded) return {};
  if (*rounded == 0) return 0;

  // Being a double bounds the exponent. What is left is to move the point among the digits.
  const std::size_t e = std::min(text.find_first_of("eE"), text.size());
  std::string digits(text.substr(0, e));
  const std::size_t point = std::min(digits.find('.'), e);
  digits.erase(point, 1);
  const auto exponent = e < text.size() ? parse_whole<int>(without_plus(text.substr(e + 1))) : 0;
  const std::ptrdiff_t whole = static_cast<std::ptrdiff_t>(point) + exponent.value_or(INT_MIN);
  if (whole <= 0 || digits.find_first_not_of('0', whole) != std::string::npos) return {};
  digits.resize(whole, '0');
  return parse_unsigned(digits);
}

std::optional<std::uint64_t> parse_size(std::string_view text) {
  static const std::regex kSize(R"(\s*(\+?\d+)\s*(?:([kmgtpe])i?)?b?\s*)", std::regex::icase);
  std::match_results<std::string_view::iterator> parts;
  if (text.size() > 100 || !std::regex_match(text.begin(), text.end(), parts, kSize)) return {};
  const std::size_t shift = 10 * std::string_view("bkmgtpe").find(lower_case(parts.str(2)));
  const auto count = parse_unsigned(parts.str(1));
  return count && *count <= UINT64_MAX >> shift ? std::optional(*count << shift) : std::nullopt;
}

std::optional<std::string> with_decimal_point(std::string_view text, char mark) {
  const char separator = mark == '.' ? ',' : '.';
  const std::size_t whole = std::min(text.find(mark), text.size());
  const bool grouped = text.find(separator) != std::string_view::npos;
  std::string plain;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const bool between_groups = grouped && index < whole && (whole - index) % 4 == 0;
    if (between_groups != (text[index] == separator)) return {};
    if (!between_groups) plain += index == whole ? '.' : text[index];
  }
  if (grouped && (text[0] == separator || text[0] == '0')) return {};
  return plain;
}

bool point_may_group_thousands(std::string_view text) {
  const std::size_t point = text.find_first_not_of(kDigits);
  return point >= 1 && point <= 3 && text.size() == point + 4 && text[0] != '0' &&
         text[point] == '.' && text.find_first_not_of(kDigits, point + 1) == std::string_view::npos;
}

std::string exact_text(double value) {
  char text[32];
  return {text, std::to_chars(text, text + sizeof text, value, std::chars_format::general).ptr};
}

bool is_utf8(std::string_view text) {
  [[maybe_unused]] static const bool ready = (arrow::util::InitializeUTF8(), true);
  return arrow::util::ValidateUTF8(text);
}

bool is_one_character(std::string_view text) {
  return !text.empty() && first_character(text).bytes == text.size();
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower_letter, lower_letter);
}

std::string lower_case(std::string_view text) {
  std::string folded(text);
  for (char& c : folded) c = lower_letter(c);
  return folded;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    char escape[16];
    if (bytes == 0) {
      std::snprintf(escape, sizeof escape, "\\x%02x", static_cast<unsigned char>(text[0]));
      shown += escape;
    } else if (steers_terminal(code)) {
      std::snprintf(escape, sizeof escape, "\\u%04x", static_cast<unsigned>(code));
      shown += escape;
    } else {
      shown += text.substr(0, bytes);
    }
    text.remove_prefix(bytes == 0 ? 1 : bytes);
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 120;
  return '"' + printable(text.substr(0, kLongest)) + (text.size() > kLongest ? "...\"" : "\"");
}

}  // namespace linkrank::cli
