#include "cli/read/text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <functional>
#include <locale>
#include <numeric>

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

struct Character {
  char32_t code;
  std::size_t bytes;  // 0 if the text does not start with UTF-8
};

Character first_character(std::string_view text) {
  if (static_cast<unsigned char>(text[0]) < 0x80) return {static_cast<char32_t>(text[0]), 1};
  static const auto& utf8 =
      std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const auto* begin = reinterpret_cast<const char8_t*>(text.data());
  const char8_t* next = begin;
  std::mbstate_t state{};
  char32_t code = 0;
  char32_t* written = nullptr;
  utf8.in(state, begin, begin + text.size(), next, &code, &code + 1, written);
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return {code, surrogate ? 0 : static_cast<std::size_t>(next - begin)};
}

bool steers_terminal(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::optional<std::int64_t> parse_canonical_integer(std::string_view text) {
  if ((text.starts_with('0') && text.size() > 1) || text.starts_with("-0")) return {};
  return parse_whole<std::int64_t>(text);
}

std::optional<std::uint64_t> parse_unsigned(std::string_view text) {
  return parse_whole<std::uint64_t>(without_plus(text));
}

std::optional<double> parse_finite(std::string_view text) {
  const auto value = parse_whole<double>(without_plus(text));
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::string exact_text(double value) {
  char text[32];
  return {text, std::to_chars(text, text + sizeof text, value, std::chars_format::general).ptr};
}

bool is_utf8(std::string_view text) {
  const bool ascii = (std::reduce(text.begin(), text.end(), 0, std::bit_or()) & 0x80) == 0;
  if (ascii) return true;
  while (!text.empty()) {
    const std::size_t bytes = first_character(text).bytes;
    if (bytes == 0) return false;
    text.remove_prefix(bytes);
  }
  return true;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  return std::ranges::equal(a, b, {}, lower, lower);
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
