#include "cli/read/preamble.h"

#include <sstream>

#include "cli/read/error.h"
#include "cli/read/lines.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

constexpr std::size_t kLongestKept = 4096;

void read_comment(std::string_view line, Preamble& preamble) {
  const std::uint64_t number = preamble.lines + 1;
  preamble.last_comment = {};
  preamble.last_comment.see(number, line);
  const std::string text = lower_case(line.substr(1));
  if (text.find("undirected") != std::string::npos) preamble.says_undirected.see(number);
  if (preamble.comments++ > 0 || !line.starts_with('%')) return;

  KonectBanner banner;
  std::istringstream(text) >> banner.links >> banner.weights;
  if (banner.links == "sym" || banner.links == "asym" || banner.links == "bip") {
    preamble.konect = banner;
    preamble.delimiter = " ";
  }
}

}  // namespace

Preamble read_preamble(Input& input, std::uint64_t skip) {
  Preamble preamble;
  for (;; ++preamble.lines) {
    const std::string_view whole = peek_line(input, preamble.lines + 1);
    const std::string_view line = whole.substr(0, whole.find_last_not_of("\r\n") + 1);
    if (preamble.lines < skip) {
      if (whole.empty()) fail("it has ", counted(preamble.lines, "line"), ", but --skip is ", skip);
    } else if (line.starts_with('#') || line.starts_with('%')) {
      read_comment(line.substr(0, kLongestKept), preamble);
    } else if (line.size() == 5 && line.starts_with("sep=") && line[4] != '"') {
      preamble.delimiter = line.substr(4);  // as Excel reads it
    } else if (whole.empty() || line.find_first_not_of(" \t,;") != std::string_view::npos) {
      return preamble;
    } else if (line.size() >= kMostFields && line.find_first_of(",;") != std::string_view::npos) {
      fail_at(preamble.lines + 1, kTooManyFields);
    }
    input.skip(whole.size());
  }
}

}  // namespace linkrank::cli
