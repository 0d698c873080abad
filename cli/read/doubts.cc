#include "cli/read/doubts.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "cli/read/link_columns.h"
#include "cli/read/numbers.h"
#include "cli/read/selection.h"

namespace linkrank::cli {
namespace {

using Values = std::set<std::string_view>;

Values values_in(std::span<const Record> records, std::size_t column) {
  Values values;
  for (const Record& record : records) values.insert(record.fields[column]);
  values.erase("");
  return values;
}

// What ids often have in common, and the name above them lacks; or the reverse.
using Trait = bool (*)(std::string_view);
constexpr Trait kTraits[] = {
    is_number,
    [](std::string_view text) { return text.find_first_of("0123456789") != text.npos; },
    [](std::string_view text) { return text.find_first_of("/@.") != text.npos; },
    [](std::string_view text) { return text.size() > 30; },
};

bool may_be_name(std::string_view field) {
  return !is_number(field) && field.find("://") == std::string_view::npos && field.size() <= 40;
}

std::size_t count_of(const Ids& ids, std::string_view id) {
  const auto* strings = std::get_if<Strings>(&ids.values());
  std::size_t count = 0;
  for (std::size_t row = 0; strings && row < strings->size(); ++row) count += (*strings)[row] == id;
  return count;
}

// As in "5 5 3" or "5 3" above three links between vertices up to 5.
bool gives_sizes(const Fields& first, const NamedEnds& ends, std::size_t rows) {
  const auto vertices = parse_canonical_integer(first[0]);
  if (!vertices || rows < 3 || first.size() > 3 || first.back() != std::to_string(rows - 1)) {
    return false;
  }
  return std::ranges::all_of(std::array{&ends.sources, &ends.targets}, [&](const Ids* ids) {
    const auto* numbers = std::get_if<Buffer<std::int32_t>>(&ids->values());
    return numbers && *std::max_element(numbers->begin() + 1, numbers->end()) <= *vertices;
  });
}

}  // namespace

Doubts::Doubts(const Table& table, const Selection& selection, const TableOptions& options,
               Listener& listener)
    : table_(table),
      selection_(selection),
      options_(options),
      listener_(listener),
      links_(std::span(table.sample).subspan(table.is_text && selection.has_header ? 1 : 0)),
      passed_over_(passed_over(table, selection)) {}

std::string Doubts::name_of_column(std::size_t column) const {
  return selection_.has_header ? "the column " + in_quotes(table_.first[column])
                               : concat("column ", column + 1);
}

// With kAbsent, the flag that leaves the role without a column.
std::string Doubts::flag_for(std::size_t role, std::size_t column) const {
  if (selection_.has_header) {
    return concat("--", kLinkRoles[role][0], ' ',
                  column == kAbsent ? "_" : as_argument(table_.first[column]));
  }
  Selection other = selection_;
  other.columns[role] = column;
  if (role == kSource && column > other.columns[kTarget]) {
    std::swap(other.columns[kSource], other.columns[kTarget]);
  }
  return columns_flag(other);
}

std::string Doubts::flags_to_skip_first() const {
  return concat("--skip ", table_.first_line, ' ', columns_flag(selection_));
}

bool Doubts::holds_numbers(std::size_t column) const {
  const Values values = values_in(links_, column);
  return 2 * std::ranges::count_if(values, is_number) >= std::ssize(values) && !values.empty();
}

// Ids come again at the other end of links, and are more varied than labels.
bool Doubts::fits_better(std::size_t column, std::size_t end) const {
  if (holds_numbers(column)) return false;
  const std::size_t chosen = selection_.columns[end], opposite = selection_.columns[1 - end];
  const Values opposites = values_in(links_, opposite);
  const auto meets_opposite = [&](std::size_t own) {
    return std::ranges::any_of(links_, [&](const Record& link) {
      return link.fields[own] != link.fields[opposite] && opposites.contains(link.fields[own]);
    });
  };
  if (meets_opposite(chosen)) return false;
  return meets_opposite(column) ||
         (!selection_.has_header &&
          2 * values_in(links_, chosen).size() <= values_in(links_, column).size());
}

bool Doubts::about_end(std::size_t end) const {
  if (end == kSource ? options_.from : options_.to) return false;
  const std::size_t chosen = selection_.columns[end];
  for (const std::size_t column : passed_over_) {
    const bool named = selection_.has_header && suggests_end(end, table_.first[column]);
    if (!named && !fits_better(column, end)) continue;
    listener_.warn(concat(table_.name, ": ", name_of_column(chosen), " is read as the ",
                          end == kSource ? "source" : "target", ", but ", name_of_column(column),
                          " could hold ids in its place; give ", flag_for(end, column), ", or ",
                          flag_for(end, chosen)));
    return true;
  }
  return false;
}

void Doubts::about_weight() const {
  if (options_.weight || selection_.has(kWeight) || selection_.has(kAccount)) return;
  for (const std::size_t column : passed_over_) {
    const std::string& first = table_.first[column];
    const bool numbers = !table_.is_text || holds_numbers(column);
    if (selection_.has_header ? numbers && suggests_weight(first) : numbers) {
      const bool square = !selection_.has_header && links_.size() == table_.first.size() &&
                          links_.size() > 2 && std::ranges::all_of(table_.first, is_number);
      return listener_.warn(concat(
          table_.name, ": every link weighs 1, and ", name_of_column(column),
          " was passed over; give ", flag_for(kWeight, column), " if it holds weights, or else ",
          flag_for(kWeight, kAbsent), square ? " (an adjacency matrix is not read)" : ""));
    }
    if (!selection_.has_header && first.find("weight") != std::string::npos) {
      return listener_.warn(concat(table_.first_place(), "every link weighs 1, and ",
                                   in_quotes(first),
                                   " was passed over; write weights as a column "
                                   "of numbers, or give ",
                                   flag_for(kWeight, kAbsent)));
    }
  }
}

bool Doubts::about_commented_header() const {
  const Fields names = commented_names(table_);
  if (selection_.has_header || options_.from || options_.to || names.empty()) return false;
  const std::string place = table_.place(table_.preamble.last_comment.line());
  Selection named{Columns(std::size(kLinkRoles), kAbsent), kLinkRoles};
  if (const auto ends = suggested_ends(names)) {
    std::tie(named.columns[kSource], named.columns[kTarget]) = *ends;
    if (*ends == std::pair(selection_.columns[kSource], selection_.columns[kTarget])) return false;
    listener_.warn(concat(place, "this comment names other columns than the first two; give ",
                          columns_flag(named), ", or ", columns_flag(selection_)));
    return true;
  }
  const std::string& comment = table_.preamble.last_comment.text();
  const bool like_links = !is_number(table_.first[0]) || is_number(names[1]);
  if (std::isalnum(static_cast<unsigned char>(comment[1])) && like_links &&
      !is_header(names, kLinkRoles)) {
    listener_.warn(concat(place,
                          "this is passed over as a comment; put the header from,to above "
                          "it if it is a link, or else give --skip ",
                          table_.preamble.last_comment.line()));
  }
  return false;
}

void Doubts::about_columns() const {
  if (!options_.columns.empty() || table_.preamble.konect || about_commented_header()) return;
  if (!about_end(kTarget)) about_end(kSource);
  about_weight();
}

bool Doubts::is_unlike_the_rest(std::size_t column) const {
  const Values rest = values_in(links_.subspan(1), column);
  return std::ranges::any_of(kTraits, [&](Trait has) {
    const bool own = has(table_.first[column]);
    return !rest.empty() &&
           std::ranges::none_of(rest, [&](auto value) { return has(value) == own; });
  });
}

void Doubts::about_first_record(const NamedEnds& ends, bool both_ways) const {
  if (selection_.has_header || options_.no_header || options_.from || options_.to) return;
  const Fields& first = table_.first;
  const std::string &source = first[selection_.columns[kSource]],
                    &target = first[selection_.columns[kTarget]];
  const auto stands_alone = [&] {
    return count_of(ends.sources, source) + count_of(ends.targets, source) +
               count_of(ends.sources, target) + count_of(ends.targets, target) <=
           (both_ways ? 4 : 2);
  };
  const auto others_come_again = [&] {
    Values ids = values_in(links_, selection_.columns[kSource]);
    ids.merge(values_in(links_, selection_.columns[kTarget]));
    return ids.size() < 2 * links_.size() && source != target;
  };
  const auto is_odd = [&] {
    for (std::size_t column = 0; column < first.size(); ++column) {
      if (is_unlike_the_rest(column)) return true;
    }
    return false;
  };
  const bool positions = source == "0" && target == "1";  // as pandas names columns
  const bool names = std::ranges::all_of(first, may_be_name);
  const bool text = std::holds_alternative<Strings>(ends.sources.values());

  const char* likeness = nullptr;
  if (std::ranges::any_of(kLinkRoles, [&](Role role) { return names_role(first, role, 2); }) ||
      (text && (names || positions) && (is_odd() || others_come_again()) && stands_alone())) {
    likeness = "a header";
  } else if (!both_ways && !table_.preamble.konect &&
             gives_sizes(first, ends, ends.sources.size())) {
    likeness = "the sizes of a graph";
  }
  if (!likeness) return;
  listener_.warn(concat(table_.first_place(), "this is read as data, but looks like ", likeness,
                        "; give ", flags_to_skip_first(), " if so, or else --no-header"));
}

bool Doubts::ids_are_quoted() const {
  std::size_t texts = 0, needless = 0;
  for (const Record& link : links_) {
    for (const std::size_t column : {selection_.columns[kSource], selection_.columns[kTarget]}) {
      const std::string& id = link.fields[column];
      texts += !id.empty() && (link.quoted[column] || !is_number(id));
      needless +=
          link.quoted[column] && !id.empty() && id.find_first_of(" \t\r\n\",;|#") == id.npos;
    }
  }
  return 2 * needless > texts;
}

}  // namespace linkrank::cli
