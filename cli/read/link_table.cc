// Links as the rows of a table.
#include <algorithm>

#include "cli/read/doubts.h"
#include "cli/read/id_cells.h"
#include "cli/read/link_columns.h"
#include "cli/read/numbers.h"
#include "cli/read/selection.h"

namespace linkrank::cli {
namespace {

// Gephi marks each edge as directed or not in a column named Type.
constexpr std::size_t kType = std::size(kLinkRoles);

// What programs write for a value that they do not have.
bool is_placeholder(std::string_view id) {
  constexpr std::string_view kWords[] = {"na",   "n/a", "#n/a", "<na>",      "nan", "null",
                                         "none", "nil", "\\n",  "undefined", "-",   "?"};
  return id.size() <= 9 &&
         std::ranges::any_of(kWords, [&](auto word) { return equal_ignoring_case(word, id); });
}

// The links of some rows, and what was noticed about them.
struct Part {
  NamedEnds ends;
  Ids accounts;
  Weights weights;
  NumberParser numbers;
  std::uint64_t rows = 0, skipped = 0;
  Sighting first_skipped, broken_id, placeholder, quoted_missing, undirected;
  Sighting text_id, later_text_id;  // in the first two rows whose ends are not both integers

  void append(Part& later, std::uint64_t first_line) {
    ends.sources.append(later.ends.sources);
    ends.targets.append(later.ends.targets);
    accounts.append(later.accounts);
    weights.append(later.weights);
    numbers.merge(later.numbers, first_line);
    rows += later.rows;
    skipped += later.skipped;
    later_text_id.merge(text_id ? later.text_id : later.later_text_id, first_line);
    for (Sighting Part::* seen : {&Part::first_skipped, &Part::broken_id, &Part::placeholder,
                                  &Part::quoted_missing, &Part::undirected, &Part::text_id}) {
      (this->*seen).merge(later.*seen, first_line);
    }
  }
};

class LinkTable {
 public:
  LinkTable(Table& table, const TableOptions& options, const Reader& reader)
      : table_(table),
        options_(options),
        reader_(reader),
        selection_(select_link_columns(table, options, reader.listener)),
        doubts_(table, selection_, options, reader.listener),
        both_ways_(options.undirected.value_or(table.preamble.konect &&
                                               table.preamble.konect->links == "sym")),
        folds_(reader.text.fold_case == true),
        ids_are_quoted_(doubts_.ids_are_quoted()),
        mark_(decimal_mark(table, selection_.columns[kWeight], reader)) {
    const auto type = std::ranges::find_if(
        table.first, [](const std::string& name) { return is_same_name(name, "type"); });
    const bool has_type = selection_.has_header && type != table.first.end() && !options.undirected;
    selection_.columns.push_back(has_type ? type - table.first.begin() : kAbsent);
  }

  Links read() && {
    refuse_odd_first_record();
    doubts_.about_columns();
    Part all;
    table_.scan(selection_, [&](const Rows& rows) -> Commit {
      return [&all, part = std::make_shared<Part>(part_of(rows))](std::uint64_t first_line) {
        all.append(*part, first_line);
      };
    });
    match_types(all.ends.sources, all.ends.targets);
    check_text_ids(all);
    report_columns();
    doubts_.about_first_record(all.ends, both_ways_);
    report_rows(all);

    Links links{std::move(all.ends)};
    if (selection_.has(kAccount)) links.accounts = std::move(all.accounts);
    if (selection_.has(kWeight)) links.weights = std::move(all.weights);
    return links;
  }

 private:
  std::string advice_on_header() const {
    return concat("if this is a header, give ", doubts_.flags_to_skip_first(),
                  ", or name its columns with --from NAME --to NAME");
  }

  void refuse_odd_first_record() const {
    if (selection_.has_header || options_.no_header) return;
    const Fields& first = table_.first;
    for (const std::size_t role : {kSource, kTarget}) {
      if (!first[selection_.columns[role]].empty()) continue;
      // pandas and R leave the column of row numbers without a name.
      const bool numbered = first.size() > 2 && first[0].empty() && !first[1].empty();
      table_.refuse_first(
          "the \"", kLinkRoles[role][0], "\" field is empty; ",
          numbered ? "if this is a header over row numbers, give --skip 1 --columns _,from,to"
                   : "if this line is a title, start it with #",
          "; if it is a link, give --no-header --skip-missing");
    }
    if (!selection_.has(kWeight)) return;
    const std::string& weight = first[selection_.columns[kWeight]];
    if (!is_number(weight) && !weight.empty() && weight != options_.missing) {
      table_.refuse_first("the weight ", in_quotes(weight), " is not a finite number; ",
                          advice_on_header());
    }
  }

  // Quotes make the word an id, as they do for R and PostgreSQL.
  bool is_missing(const Cell& cell, std::uint64_t line, Part& part) const {
    if (cell.empty()) return true;
    if (!options_.missing) return false;
    if (cell.is_text() ? cell.text() != *options_.missing : cell.spelled() != *options_.missing) {
      return false;
    }
    if (cell.kind == Cell::kQuoted) part.quoted_missing.see(line);
    return cell.kind != Cell::kQuoted;
  }

  bool is_complete(const Rows& rows, std::size_t row, Part& part) const {
    for (std::size_t role = 0; role < std::size(kLinkRoles); ++role) {
      if (!selection_.has(role) || !is_missing(rows.columns[role][row], rows.line(row), part)) {
        continue;
      }
      if (!options_.skip_missing) {
        fail_at(rows.line(row),
                role == kWeight ? "the weight" : concat("the \"", kLinkRoles[role][0], "\" field"),
                " is empty; --skip-missing passes over such rows");
      }
      part.first_skipped.see(rows.line(row));
      ++part.skipped;
      return false;
    }
    return true;
  }

  void add_text_id(const Cell& cell, std::uint64_t line, Ids& ids, Part& part) const {
    const std::string_view id = text_id(cell, line);
    if (cell.kind == Cell::kQuoted) {
      if (id.find_first_of("\r\n") != std::string_view::npos) part.broken_id.see(line);
    } else if (!options_.missing && (is_placeholder(id) || (ids_are_quoted_ && !is_number(id)))) {
      part.placeholder.see(line, id);
    }
    ids.push_back(id);
  }

  // False if it is text.
  bool add_id(const Cell& cell, std::uint64_t line, Ids& ids, Part& part) const {
    const auto integer = integer_id(cell);
    if (integer) {
      ids.push_back(*integer);
    } else {
      add_text_id(cell, line, ids, part);
    }
    return integer.has_value();
  }

  static Weight weight_in(const Cell& cell, std::uint64_t line, Part& part) {
    try {
      return part.numbers.weight(cell, line);
    } catch (const BadLine& fault) {
      if (cell.kind != Cell::kBare || !is_placeholder(cell.text())) throw;
      fail_at(line, fault.what(), ", or pass over such rows with --missing ",
              as_argument(cell.text()), " --skip-missing");
    }
  }

  bool is_loop(const Cell& source, const Cell& target) const {
    if (const auto integer = integer_id(source)) return integer == integer_id(target);
    return target.is_text() && (folds_ ? equal_ignoring_case(source.text(), target.text())
                                       : source.text() == target.text());
  }

  void add_row(const Rows& rows, std::size_t row, Part& part) const {
    const std::uint64_t line = rows.line(row);
    const Cell &source = rows.columns[kSource][row], &target = rows.columns[kTarget][row];
    const auto add_value = [&] {
      if (selection_.has(kAccount)) add_id(rows.columns[kAccount][row], line, part.accounts, part);
      if (selection_.has(kWeight)) {
        part.weights.push_back(weight_in(rows.columns[kWeight][row], line, part));
      }
    };
    const bool integer_source = add_id(source, line, part.ends.sources, part);
    const bool integer_target = add_id(target, line, part.ends.targets, part);
    if (!integer_source || !integer_target) {
      (part.text_id ? part.later_text_id : part.text_id)
          .see(line, (integer_source ? target : source).text());
    }
    add_value();
    if (both_ways_ && !is_loop(source, target)) {
      add_id(target, line, part.ends.sources, part);
      add_id(source, line, part.ends.targets, part);
      add_value();
    }
    ++part.rows;
  }

  Part part_of(const Rows& rows) const {
    Part part{.numbers = NumberParser(mark_)};
    const Buffer<Cell>& types = rows.columns[kType];
    for (std::size_t row = 0; row < rows.count; ++row) {
      if (!is_complete(rows, row, part)) continue;
      add_row(rows, row, part);
      if (!types.empty() && types[row].is_text() &&
          equal_ignoring_case(types[row].text(), "undirected")) {
        part.undirected.see(rows.line(row));
      }
    }
    if (folds_) {
      for (Ids* ids : {&part.ends.sources, &part.ends.targets, &part.accounts}) ids->fold_case();
    }
    return part;
  }

  // Text among numbers is either a header that we do not know, or worth a warning: it changes the
  // numbering, and with it the bits.
  void check_text_ids(const Part& all) const {
    if (!all.text_id) return;
    const auto first_id = [](const Ids& ids) { return std::get<Strings>(ids.values())[0]; };
    const std::string_view source = first_id(all.ends.sources), target = first_id(all.ends.targets);
    if (!selection_.has_header && !options_.no_header && all.rows > 1 && !all.later_text_id &&
        !(parse_finite(source) && parse_finite(target))) {
      table_.refuse_first("unknown header: only ", in_quotes(source), " and ", in_quotes(target),
                          " are not integers; ", advice_on_header(),
                          "; if it is a link, give --no-header");
    }
    if (!parse_finite(source) && !parse_finite(target)) return;
    reader_.listener.warn(concat(table_.place(all.text_id.line()), in_quotes(all.text_id.text()),
                                 " is not a plain integer, so all ids are text, numbered by their "
                                 "bytes"));
  }

  void report_columns() const {
    const Columns unused = passed_over(table_, selection_);
    const bool may_miss_a_column = options_.columns.empty() && !options_.weight &&
                                   !unused.empty() && !selection_.has(kWeight) &&
                                   !selection_.has(kAccount);
    if (!selection_.has_header) {
      report_assumptions(table_, selection_, may_miss_a_column ? " (see --columns)" : "",
                         reader_.listener);
    } else if (may_miss_a_column) {
      reader_.listener.note(concat(table_.name, ": every link weighs 1; passed over ",
                                   counted(unused.size(), "column"), ", starting with ",
                                   in_quotes(table_.first[unused[0]]), " (see --weight)"));
    }
    if (both_ways_ && !options_.undirected) {
      reader_.listener.note(table_.name + ": it says sym, so each link is read both ways");
    }
  }

  void report_rows(const Part& all) const {
    Listener& listener = reader_.listener;
    const auto warn = [&](const Sighting& seen, const auto&... parts) {
      if (seen) listener.warn(concat(table_.place(seen.line()), parts...));
    };
    if (all.first_skipped) {
      listener.note(concat(table_.place(all.first_skipped.line()), "passed over ",
                           counted(all.skipped, "row"), " with a missing field, starting here"));
    }
    if (all.quoted_missing) {
      listener.note(table_.place(all.quoted_missing.line()) +
                    "the word of --missing is in quotes here, so it is not missing");
    }
    if (!reader_.text.quotes) {
      warn(all.broken_id,
           "a quoted id runs over several lines; give --no-quotes if those are "
           "links, or else --quotes");
    }
    warn(all.placeholder, in_quotes(all.placeholder.text()), " is read as an id, but ",
         ids_are_quoted_ ? "it is unquoted among quoted ids, and " : "",
         "may stand for a missing one; give --missing ", as_argument(all.placeholder.text()),
         " --skip-missing if so, or else --missing ''");
    if (!options_.undirected && !table_.preamble.konect) {
      warn(all.undirected ? all.undirected : table_.preamble.says_undirected,
           "an undirected edge is read as one link, from source to target; give --undirected to "
           "read every row both ways, or else --directed");
    }
    all.numbers.warn_of_thousands(table_, listener);
    if (const Sighting& huge = all.numbers.huge_integer()) {
      listener.note(table_.place(huge.line()) + kHugeWeight);
    }
  }

  Table& table_;
  const TableOptions& options_;
  const Reader& reader_;
  Selection selection_;
  const Doubts doubts_;
  const bool both_ways_, folds_, ids_are_quoted_;
  const std::optional<char> mark_;
};

}  // namespace

Links read_link_table(Table& table, const TableOptions& options, const Reader& reader) {
  if (table.preamble.konect && table.preamble.konect->links == "bip") {
    fail(
        "its first line says bip, so the same number means one vertex in the first column and "
        "another in the second; tell them apart, as with awk '!/^%/ { $1 = \"u\" $1; print }', and "
        "give --undirected");
  }
  return table.first.empty() ? Links{} : LinkTable(table, options, reader).read();
}

}  // namespace linkrank::cli
