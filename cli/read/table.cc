#include "cli/read/table.h"

#include <algorithm>

#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

using Fields = std::vector<std::string>;

constexpr std::string_view kDelimiters = "\t,; ";
constexpr int kRecordsSampled = 50;

const char* delimiter_name(char delimiter) {
  constexpr const char* kNames[] = {"tabs", "commas", "semicolons", "spaces"};
  return kNames[kDelimiters.find(delimiter)];
}

// The record at `offset`, or nothing if it cannot be split so.
Fields try_split(std::string_view text, char delimiter, std::size_t offset) {
  try {
    Splitter splitter(text, {delimiter}, offset);
    if (!splitter.next(offset + 1)) return {};
    return {splitter.record().fields.begin(), splitter.record().fields.end()};
  } catch (const BadLine&) {
    return {};
  }
}

bool names_role(const Fields& fields, Role role, std::size_t shortest) {
  return std::ranges::any_of(fields, [&](const std::string& field) {
    return field.size() >= shortest && is_name_of(role, field);
  });
}

bool is_header(const Fields& fields, std::span<const Role> roles) {
  if (fields.size() == 1) return names_role(fields, roles[0], 2);
  return names_role(fields, roles[0], 1) && names_role(fields, roles[1], 1);
}

// Letters such as i and j are likely ids too, so it takes three of them, or two words.
bool is_unlike_data(const Fields& fields, std::span<const Role> roles) {
  const auto named = [&](std::size_t shortest) {
    return std::ranges::count_if(roles,
                                 [&](Role role) { return names_role(fields, role, shortest); });
  };
  return named(2) >= 2 || named(1) >= 3;
}

bool splits_evenly(std::string_view text, char delimiter, std::size_t offset, std::size_t width) {
  try {
    Splitter splitter(text, {delimiter}, offset);
    for (int seen = 0; seen < kRecordsSampled && splitter.next(); ++seen) {
      if (splitter.record().fields.size() != width) return false;
    }
    return true;
  } catch (const BadLine&) {
    return false;
  }
}

// As in "a,<tab>b", where the tab only lines up the columns.
bool tabs_are_padding(const Fields& between_tabs) {
  return between_tabs[0].empty() || between_tabs[1].empty() || between_tabs[0].ends_with(',') ||
         between_tabs[0].ends_with(';');
}

// Ids hold spaces most often and tabs least, so that is the order of doubt.
char find_delimiter(std::string_view text, std::size_t offset, std::span<const Role> roles) {
  const Fields spaced = try_split(text, ' ', offset);
  // NetworkX ends a line with a dictionary, whose commas separate nothing.
  if (spaced.size() > 2 && spaced[2].starts_with("{'")) return ' ';
  std::string found, even;
  for (const char delimiter : kDelimiters) {
    const Fields fields = try_split(text, delimiter, offset);
    if (fields.size() < 2) continue;
    if (is_header(fields, roles)) return delimiter;
    if (delimiter == ' ') continue;
    if (delimiter == '\t' && tabs_are_padding(fields) &&
        try_split(text, ',', offset).size() + try_split(text, ';', offset).size() > 2) {
      continue;
    }
    found += delimiter;
    if (splits_evenly(text, delimiter, offset, fields.size())) even += delimiter;
  }
  if (even == ",;") {
    fail_at(offset,
            "both commas and semicolons could separate the fields; add a header, or for "
            "the links give --delimiter");
  }
  // In a file of one column, spaces belong to the ids.
  return (even + found + (spaced.size() == 1 ? ',' : ' '))[0];
}

// A title above the header would make the header a record.
void refuse_later_header(std::string_view text, std::size_t offset, std::span<const Role> roles) {
  for (int seen = 0; seen < kRecordsSampled; ++seen) {
    const std::size_t feed = text.find('\n', offset);
    if (feed == std::string_view::npos) return;
    offset = feed + 1;
    for (const char delimiter : kDelimiters) {
      const Fields fields = try_split(text, delimiter, offset);
      if (is_header(fields, roles) && is_unlike_data(fields, roles)) {
        fail_at(offset,
                "this looks like the header, but other lines come first; start them with "
                "#, or for the links give --skip ",
                std::ranges::count(text.substr(0, offset), '\n'),
                " (or --columns, if it is a link)");
      }
    }
  }
}

// pandas and R leave the column of row numbers without a name.
const char* advice_on_gap(const Fields& first) {
  return first.size() > 2 && first[0].empty() && !first[1].empty()
             ? "; if this is a header over row numbers, give --skip 1 --columns _,from,to"
             : "; if this line is a title, start it with #";
}

}  // namespace

// "Particle From" is a way to write particle_from.
bool is_name_of(Role role, std::string_view name) {
  std::string spelled(name);
  std::ranges::replace_if(spelled, [](char c) { return c == ' ' || c == '-'; }, '_');
  return std::ranges::any_of(role, [&](auto known) { return equal_ignoring_case(known, spelled); });
}

Table::Table(const Input& input, std::span<const Role> roles, const TableOptions& options)
    : roles_(roles), column_of_(roles.size(), kAbsent) {
  const std::string_view text = input.bytes;
  std::size_t offset = 0;
  for (std::uint64_t skipped = 0; skipped < options.skip; ++skipped) {
    if (offset == text.size()) {
      fail(input.name, ": it has ", counted(skipped, "line"), ", but --skip is ", options.skip);
    }
    offset = after_line(text, offset);
  }
  while (offset < text.size()) {
    const std::size_t next = after_line(text, offset);
    const std::string_view line = text.substr(offset, next - offset);
    if (line.starts_with('#') || line.starts_with('%')) {
      ++comments_;
    } else if (line.find_first_not_of(" \t,;\r\n") != std::string_view::npos) {
      break;
    }
    offset = next;
  }

  dialect_.delimiter = options.delimiter ? *options.delimiter : find_delimiter(text, offset, roles);
  Splitter splitter(text, dialect_, offset);
  first_offset_ = body_offset_ = offset;
  if (!splitter.next()) return;
  first_offset_ = splitter.record().offset;
  first_.assign(splitter.record().fields.begin(), splitter.record().fields.end());
  has_header_ = is_header(first_, roles);
  header_is_unlike_data_ = has_header_ && is_unlike_data(first_, roles);
  if (has_header_) body_offset_ = splitter.position();

  if (!options.columns.empty()) {
    assign_columns(options.columns);
  } else if (has_header_) {
    assign_roles(first_);
  } else {
    refuse_later_header(text, first_offset_, roles);
    if (is_unlike_data(first_, roles)) {
      fail_at(first_offset_, "this looks like a header, but it names no \"",
              roles[names_role(first_, roles[0], 1) ? 1 : 0][0],
              "\" column; rename one, or give --skip N and --columns");
    }
    column_of_[0] = 0;
    if (first_.size() > 1) column_of_[1] = 1;
  }
}

void Table::assign_roles(const std::vector<std::string>& names) {
  for (std::size_t column = 0; column < names.size(); ++column) {
    for (std::size_t role = 0; role < roles_.size(); ++role) {
      if (!is_name_of(roles_[role], names[column])) continue;
      if (has(role)) {
        fail_at(first_offset_, "both ", in_quotes(names[column_of_[role]]), " and ",
                in_quotes(names[column]), " name the \"", roles_[role][0],
                "\" column; rename one, or for the links give --columns");
      }
      column_of_[role] = column;
    }
  }
}

void Table::assign_columns(const std::vector<std::string>& columns) {
  if (columns.size() > first_.size()) {
    fail_at(first_offset_, "--columns lists ", columns.size(), ", but this record has ",
            counted(first_.size(), "field"));
  }
  assign_roles(columns);
}

void Table::check(const Record& record) const {
  if (record.fields.size() != first_.size()) {
    fail_at(record.offset, counted(record.fields.size(), "field"), ", but the first record has ",
            first_.size(), " (separated by ", delimiter_name(dialect_.delimiter), ")");
  }
  if (header_is_unlike_data_ && std::ranges::equal(record.fields, first_)) {
    fail_at(record.offset, "the header comes again, as when files are joined; remove this line");
  }
}

std::string_view Table::field(const Record& record, std::size_t role) const {
  const std::string_view text = record.fields[column_of_[role]];
  if (text.empty()) {
    fail_at(record.offset, "the \"", roles_[role][0], "\" field is empty",
            record.offset == first_offset_ ? advice_on_gap(first_) : "");
  }
  return text;
}

void Table::report(const Input& input, std::size_t later_comments, std::string_view advice,
                   Listener& listener) const {
  if (has_header_ && later_comments > 0) {
    listener.note(concat(input.name, ": passed over ", counted(later_comments, "comment line"),
                         " below the header; an id that starts with \"# \" needs quotes"));
  }
  if (has_header_ || first_.empty()) return;

  std::string said =
      concat("no header, so column ", column_of_[0] + 1, " is \"", roles_[0][0], '"');
  if (has(1)) said += concat(" and column ", column_of_[1] + 1, " \"", roles_[1][0], '"');
  said += ", starting with " + in_quotes(first_[column_of_[0]]);
  if (has(1)) said += " and " + in_quotes(first_[column_of_[1]]);
  if (const std::size_t comments = comments_ + later_comments; comments > 0) {
    said += "; passed over " + counted(comments, "comment line");
  }
  if (const Fields unused = unused_fields(); !unused.empty()) {
    said += "; passed over " + counted(unused.size(), "further column");
  }
  listener.note(concat(input.name, ": ", said, advice));

  if (std::ranges::any_of(roles_, [&](Role role) { return names_role(first_, role, 2); })) {
    listener.warn(concat(input.place(first_offset_), "this is read as data; if it is a header, it ",
                         "must name \"", roles_[0][0], "\" and \"", roles_[1][0],
                         "\", or for the links give --skip N"));
  }
}

Fields Table::unused_fields() const {
  Fields unused;
  for (std::size_t column = 0; column < first_.size(); ++column) {
    if (std::ranges::count(column_of_, column) == 0) unused.push_back(first_[column]);
  }
  return unused;
}

}  // namespace linkrank::cli
