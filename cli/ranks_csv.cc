#include "cli/ranks_csv.h"

#include <csv.h>

#include <algorithm>
#include <numeric>

#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

constexpr std::uint64_t kRowsAtOnce = 1 << 18;

// Looks past apostrophes too, so that "=a" and "'=a" stay apart once both have one more.
bool looks_like_formula(std::string_view id) {
  const std::size_t first = id.find_first_not_of("' ");
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n").find(id[first]) != std::string_view::npos &&
         !parse_canonical_integer(id);
}

// Also whatever would be misread if the file came back to us, or were opened with semicolons.
bool needs_quotes(std::string_view id) {
  const auto special = [](char c) {
    return c == ',' || c == '"' || c == ';' || c == '\t' || c == '\n' || c == '\r';
  };
  return id.starts_with(' ') || id.ends_with(' ') || id.starts_with('#') ||
         id.starts_with("\xef\xbb\xbf") || std::ranges::any_of(id, special);
}

void append_field(std::string& text, std::string_view id) {
  if (!needs_quotes(id)) {
    text += id;
    return;
  }
  std::string quoted(csv_write(nullptr, 0, id.data(), id.size()), '\0');
  csv_write(quoted.data(), quoted.size(), id.data(), id.size());
  text += quoted;
}

}  // namespace

void write_ranks(OutputFile& output, const linkrank_ranking* ranking, const Numbering& vertices,
                 bool escape_formulas, Console& console) {
  const bool terminal = output.is_terminal();
  // A pipe may end on the terminal too, and then the bar would be drawn into the rows.
  console.stage(terminal || output.is_standard_output() ? "" : "writing the ranks");
  const Buffer<double> ranks(vertices.count());
  call(linkrank_ranking_copy, ranking, view(ranks));

  output.write("id,rank\n");
  std::uint64_t escaped = 0;
  std::vector<std::uint32_t> numbers;
  std::string text;
  for (std::uint64_t first = 0; first < ranks.size(); first += kRowsAtOnce) {
    numbers.resize(std::min(kRowsAtOnce, ranks.size() - first));
    std::iota(numbers.begin(), numbers.end(), first);
    const Strings ids = vertices.ids_of(numbers);
    text.clear();
    for (std::size_t row = 0; row < numbers.size(); ++row) {
      std::string changed;
      std::string_view id = ids[row];
      if (escape_formulas && looks_like_formula(id)) {
        id = changed.append("'").append(id);
        ++escaped;
      }
      if (terminal) id = changed = printable(id);
      append_field(text, id);
      text.append(",").append(exact_text(ranks[first + row])).append("\n");
    }
    output.write(text);
    console.advance(static_cast<double>(first + numbers.size()) /
                    static_cast<double>(ranks.size()));
  }
  output.finish();
  if (escaped > 0) {
    console.warn(concat("put ' before ", counted(escaped, "id"),
                        " that a spreadsheet would run as ",
                        "a formula; --no-formula-escape turns this off"));
  }
}

}  // namespace linkrank::cli
