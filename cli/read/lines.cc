#include "cli/read/lines.h"

#include "cli/read/error.h"

namespace linkrank::cli {
namespace {

bool ends_line(char c) { return c == '\n' || c == '\r'; }

}  // namespace

std::string_view first_line_of(std::string_view text) {
  const std::size_t end = std::ranges::find_if(text, ends_line) - text.begin();
  return text.substr(0, end + line_end_at(text.substr(end)));
}

std::string_view whole_lines(std::string_view text) {
  while (text.ends_with('\r')) text.remove_suffix(1);
  return {text.begin(), std::find_if(text.rbegin(), text.rend(), ends_line).base()};
}

std::string_view peek_lines(Input& input, std::size_t bytes, std::uint64_t line) {
  constexpr std::size_t kEnough = kLongestRow + 2;
  for (;; bytes = std::min(2 * bytes, kEnough)) {
    const std::string_view text = input.peek(bytes);
    if (text.size() < bytes) return text;
    if (const std::string_view lines = whole_lines(text); !lines.empty()) return lines;
    if (bytes == kEnough) fail_at(line, kRowTooLong);
  }
}

}  // namespace linkrank::cli
