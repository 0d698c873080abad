#include "cli/read/delimiter.h"

#include <algorithm>

#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

constexpr std::size_t kRecordsCompared = 50;

// A quote inside a bare field speaks against a delimiter, as it does against the comma in a "b,c".
class Trial {
 public:
  Trial(std::string_view head, bool quotes, bool bare_quotes)
      : head_(head), quotes_(quotes), bare_quotes_(bare_quotes || !quotes) {}

  Fields first(const std::string& delimiter) const {
    Sample sample = sample_of(head_, {delimiter, quotes_}, 1);
    if (sample.records.empty() || !allows(sample.records[0].shape)) return {};
    return std::move(sample.records[0].fields);
  }

  bool is_even(const std::string& delimiter) const {
    const Tidied measured = tidy(head_, {delimiter, quotes_}, 0, kRecordsCompared);
    if (measured.shapes.empty() || (measured.extent.fault && !measured.extent.inside_quotes)) {
      return false;
    }
    return std::ranges::all_of(measured.shapes, [&](const RecordShape& shape) {
      return allows(shape) && shape.fields > 1 && shape.fields == measured.shapes[0].fields;
    });
  }

 private:
  bool allows(const RecordShape& shape) const { return bare_quotes_ || !shape.has_bare_quote; }

  std::string_view head_;
  bool quotes_, bare_quotes_;
};

// As in "a,<tab>b", where the tab only lines up the columns.
bool tabs_are_padding(const Fields& between_tabs, const Trial& trial) {
  return (between_tabs[0].empty() || between_tabs[1].empty() || between_tabs[0].ends_with(',') ||
          between_tabs[0].ends_with(';')) &&
         trial.first(",").size() + trial.first(";").size() > 2;
}

// The delimiters that fit best. Ids hold spaces most often and tabs least, so that is the order of
// doubt. Bars come last, since ids between spaces hold them too.
std::string best_delimiters(const Trial& trial, const HeaderTest& is_header) {
  const Fields spaced = trial.first(" ");
  // NetworkX ends a line with a dictionary, whose commas separate nothing.
  if (spaced.size() > 2 && spaced[2].starts_with("{'")) return " ";
  std::string found, even;
  for (const std::string delimiter : kUsualDelimiters) {
    const Fields fields = trial.first(delimiter);
    if (fields.size() < 2) continue;
    if (is_header(fields)) return delimiter;
    if (delimiter == "\t" && tabs_are_padding(fields, trial)) continue;
    found += delimiter;
    if (delimiter != " " && delimiter != "|" && trial.is_even(delimiter)) even += delimiter;
  }
  return even == ",;" ? even : (even + found).substr(0, 1);
}

}  // namespace

std::optional<std::string> find_delimiter(std::string_view head, bool quotes,
                                          const HeaderTest& is_header) {
  for (const bool bare_quotes : {false, true}) {
    const Trial trial(head, quotes, bare_quotes);
    std::string best = best_delimiters(trial, is_header);
    if (best.size() > 1) return {};
    if (!best.empty()) return best;
    // In a file of one column, spaces belong to the ids.
    if (trial.first(" ").size() == 1) return ",";
  }
  // The first record has a fault. With the likeliest delimiter, the message will name its field.
  const std::size_t first = head.find_first_of("\t,; ");
  return first == std::string_view::npos ? "," : std::string(1, head[first]);
}

bool splits_evenly(std::string_view head, const Dialect& dialect) {
  return Trial(head, dialect.quotes, false).is_even(dialect.delimiter);
}

std::string delimiter_name(const std::string& delimiter) {
  constexpr const char* kNames[] = {"tabs", "commas", "semicolons", "spaces"};
  const std::size_t known = std::string_view("\t,; ").find(delimiter);
  return known < std::size(kNames) ? kNames[known] : in_quotes(delimiter);
}

}  // namespace linkrank::cli
