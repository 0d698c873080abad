#include "cli/read/numbers.h"

#include <algorithm>
#include <cmath>
#include <iomanip>

namespace linkrank::cli {
namespace {

bool is_number_with(std::string_view text, char mark) {
  const auto plain = with_decimal_point(text, mark);
  return plain && parse_finite(*plain);
}

const char* advice_on_marks(std::string_view text) {
  return is_number(text) ? ", or give --decimal point or --decimal comma to say which is its "
                           "decimal mark"
                         : "";
}

}  // namespace

bool is_number(std::string_view text) {
  return is_number_with(text, '.') || is_number_with(text, ',');
}

std::optional<char> decimal_mark(const Table& table, std::size_t column, const Reader& reader) {
  if (!table.is_text || column == kAbsent) return {};
  if (reader.text.decimal) return reader.text.decimal;
  bool needs_mark = false, needs_point = false, needs_comma = false;
  for (const Record& record : table.sample) {
    const std::string& text = record.fields[column];
    if (!is_number(text)) continue;
    needs_mark |= !parse_finite(text);
    needs_point |= !is_number_with(text, ',');
    needs_comma |= !is_number_with(text, '.');
  }
  if (!needs_mark || needs_point == needs_comma) return {};
  reader.listener.note(concat(table.name, ": numbers are read as with --decimal ",
                              needs_comma ? "comma" : "point", ", since only that fits"));
  return needs_comma ? ',' : '.';
}

Weight NumberParser::weight(const Cell& cell, std::uint64_t line, std::string_view role) {
  if (cell.kind == Cell::kInteger && cell.integer >= 0) {
    return static_cast<std::uint64_t>(cell.integer);
  }
  if (cell.kind == Cell::kReal && cell.real >= 0 && std::isfinite(cell.real)) return cell.real;
  if (cell.empty()) fail_at(line, "the ", role, " is empty");
  std::string rewritten;
  if (!cell.is_text()) rewritten = cell.spelled();
  if (cell.is_text() && mark_) rewritten = with_decimal_point(cell.text(), *mark_).value_or("");
  const std::string_view text = cell.is_text() && !mark_ ? cell.text() : rewritten;

  if (const auto integer = parse_unsigned(text)) {
    seen_whole_ = true;
    return *integer;
  }
  const auto real = parse_finite(text);
  if (!real) {
    fail_at(line, "the ", role, ' ', in_quotes(cell.spelled()),
            " is not a finite number in the range of a double; write it like ",
            mark_ == ',' ? "1234,5 or 1,2e-3" : "1234.5 or 1.2e-3",
            advice_on_marks(cell.spelled()));
  }
  if (*real < 0) {
    fail_at(line, "the ", role, ' ', in_quotes(cell.spelled()),
            " is negative; take such rows out, or leave the column unread");
  }
  if (*real >= 0x1p64 && text.find_first_of(".eE") == std::string_view::npos) {
    huge_integer_.see(line);
  }
  if (!mark_ && !seen_fraction_) watch_points(text, line);
  return *real;
}

std::uint64_t NumberParser::stake(const Cell& cell, std::uint64_t line) const {
  if (cell.kind == Cell::kReal && cell.real >= 0x1p53) {
    fail_at(line, "the stake \"", std::fixed, std::setprecision(0), cell.real,
            "\" is a double, too large to be exact; store stakes as integers, decimals or text");
  }
  const std::string text = cell.spelled();
  if (cell.is_text() && !mark_ && point_may_group_thousands(text)) {
    fail_at(
        line, "in the stake ", in_quotes(text),
        " the point may separate thousands; give --decimal comma if so, or else --decimal point");
  }
  const auto stake = parse_exact(mark_ ? with_decimal_point(text, *mark_).value_or("") : text);
  if (!stake) {
    fail_at(line, "the stake ", in_quotes(text), " is not a whole number from 0 to ", UINT64_MAX,
            parse_finite(text) ? "; write all stakes in a unit that makes them so"
                               : advice_on_marks(text));
  }
  return *stake;
}

void NumberParser::watch_points(std::string_view text, std::uint64_t line) {
  if (point_may_group_thousands(text)) {
    maybe_thousands_.see(line, text);
    seen_last_zero_ |= text.ends_with('0');
  } else {
    seen_fraction_ = text.find('.') != std::string_view::npos;
  }
}

void NumberParser::merge(const NumberParser& later, std::uint64_t first_line) {
  huge_integer_.merge(later.huge_integer_, first_line);
  maybe_thousands_.merge(later.maybe_thousands_, first_line);
  seen_fraction_ |= later.seen_fraction_;
  seen_whole_ |= later.seen_whole_;
  seen_last_zero_ |= later.seen_last_zero_;
}

// Semicolons go with decimal commas. And what pads 1.2 to 1.200 would pad 300 too.
void NumberParser::warn_of_thousands(const Table& table, Listener& listener) const {
  if (!table.is_text || !maybe_thousands_ || seen_fraction_) return;
  if (table.dialect.delimiter != ";" && !(seen_whole_ && seen_last_zero_)) return;
  const std::string& text = maybe_thousands_.text();
  listener.warn(concat(table.place(maybe_thousands_.line()), in_quotes(text), " is read as ",
                       exact_text(parse_finite(text).value_or(0)), ", but may be ",
                       with_decimal_point(text, ',').value_or(""),
                       "; give --decimal comma if so, or else --decimal point"));
}

}  // namespace linkrank::cli
