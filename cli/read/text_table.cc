// Delimited text as a table.
#include <algorithm>

#include "cli/read/blocks.h"
#include "cli/read/lines.h"
#include "cli/read/table.h"

namespace linkrank::cli {
namespace {

constexpr std::size_t kHeadBytes = 128 << 10, kRecordsSampled = 200, kLinesAboveHeader = 50;

// Records that are read, but may not mean what they are read as.
struct OddRecords {
  Sighting short_row, joined_rows;
};

class TextTable final : public Table {
 public:
  TextTable(Input& input, const TableOptions& options, const HeaderTest& is_header,
            const Reader& reader)
      : input_(input), options_(options), reader_(reader) {
    name = input.name;
    is_text = true;
    preamble = read_preamble(input, options.skip);
    first_line = preamble.lines + 1;
    dialect.quotes = reader.text.quotes.value_or(true);
    const Sample start = read_first_record(is_header);
    if (start.extent.fault) {
      fail_at(first_line + start.extent.fault->line, start.extent.fault->what());
    }
    if (start.records.empty()) return;
    first = start.records[0].fields;
    first_shape_ = start.records[0].shape;
    first_extent_ = start.extent;
    first_line += first_shape_.line;
    sample = sample_of(head_, dialect, kRecordsSampled).records;
    for (Record& record : sample) {
      record.fields.resize(std::max(record.fields.size(), first.size()));
      record.quoted.resize(record.fields.size());
    }
  }

  void refuse_later_header(Roles roles) const override {
    std::string_view rest = head_;
    for (std::uint64_t above = 1; above <= kLinesAboveHeader && !rest.empty(); ++above) {
      rest.remove_prefix(first_line_of(rest).size());
      for (const char* delimiter : kUsualDelimiters) {
        const Fields fields = first_fields(first_line_of(rest), {delimiter, dialect.quotes});
        if (!is_header(fields, roles) || !is_unlike_data(fields, roles)) continue;
        fail_at(preamble.lines + above + 1,
                "this looks like the header, but other lines come first; start them with #, or "
                "for the links give --skip ",
                preamble.lines + above, " (or --columns, if it is a link)");
      }
    }
  }

  void scan(const Selection& selection, const Prepare& prepare) override {
    TextScan text{dialect, first.size(), selection.columns, preamble.lines + 1};
    if (selection.has_header) {
      input_.skip(first_extent_.bytes);
      text.first_line += first_extent_.lines;
    } else {
      doubt_delimiter(selection);
    }
    // One more column tells a second header from a link between "from" and "to".
    const bool may_repeat = selection.has_header && is_unlike_data(first, selection.roles);
    for (std::size_t column = 0; may_repeat && column < first.size(); ++column) {
      if (!selection.passes_over(column)) continue;
      text.columns.push_back(column);
      break;
    }

    OddRecords odd;
    const std::uint64_t comments = scan_text(input_, text, reader_, [&](Rows& rows) -> Commit {
      OddRecords found;
      std::optional<BadLine> fault = cut_at_misfit(rows, selection, found);
      if (may_repeat) cut_at_header(rows, text.columns, fault);
      Commit commit = prepare(rows);
      if (fault) throw BadLine(*fault);
      return [&odd, found, commit = std::move(commit)](std::uint64_t line) {
        odd.short_row.merge(found.short_row, line);
        odd.joined_rows.merge(found.joined_rows, line);
        commit(line);
      };
    });
    preamble.comments += comments;
    report(odd, selection.has_header ? comments : 0);
  }

 private:
  Sample read_first_record(const HeaderTest& is_header) {
    for (std::size_t bytes = kHeadBytes;; bytes = std::min(2 * bytes, kLongestRow)) {
      const bool is_all = input_.peek(bytes).size() < bytes || bytes == kLongestRow;
      head_ = peek_lines(input_, bytes, first_line);
      auto delimiter = options_.delimiter ? options_.delimiter : preamble.delimiter;
      if (!delimiter) {
        if (!options_.picks_columns()) refuse_other_text(head_);
        delimiter = find_delimiter(head_, dialect.quotes, is_header);
      }
      if (!delimiter) {
        refuse_first(
            "both commas and semicolons could separate the fields; add a header, or for "
            "the links give --delimiter");
      }
      dialect.delimiter = *delimiter;
      Sample start = sample_of(head_, dialect, 1);
      if (is_all || (!start.records.empty() && !is_cut_in_quotes())) return start;
    }
  }

  // With any delimiter, since more text might make that one fit.
  bool is_cut_in_quotes() const {
    return std::ranges::any_of(kUsualDelimiters, [&](const char* delimiter) {
      return tidy(head_, {delimiter, dialect.quotes}, 0, 1).extent.inside_quotes;
    });
  }

  void doubt_delimiter(const Selection& selection) const {
    const auto holds_bar = [&](std::size_t column) {
      return column != kAbsent && first[column].find('|') != std::string::npos;
    };
    if (options_.delimiter || dialect.delimiter == "\t" ||
        std::ranges::count_if(selection.columns, holds_bar) != 1 ||
        !splits_evenly(head_, {"|", dialect.quotes})) {
      return;
    }
    reader_.listener.warn(concat(first_place(), "fields are taken to be separated by ",
                                 delimiter_name(dialect.delimiter),
                                 ", but bars fit too; give --delimiter '|' or --delimiter ",
                                 as_argument(dialect.delimiter)));
  }

  const char* advice_on_width(const RecordShape& shape, const Selection& selection) const {
    const bool rest_agree =
        sample.size() > 1 &&
        std::all_of(sample.begin() + 1, sample.end(),
                    [&](const Record& record) { return record.shape.fields == shape.fields; });
    if (rest_agree && selection.has_header && shape.fields == first.size() + 1) {
      return "; if rows start with their number, give --skip 1 --columns _,from,to";
    }
    if (rest_agree && !selection.has_header) {
      return "; if the first is a title or gives sizes, pass over it with --skip";
    }
    if (shape.fields > first.size()) {
      return "; quote any field that holds the delimiter, or give --ragged to pass over further "
             "fields (a row is one link, and not a list of targets)";
    }
    return lacks_role(shape, selection)
               ? "; --ragged --skip-missing passes over such rows of links"
               : "; give --ragged if that does no harm (a row is one link, and not a list of "
                 "targets)";
  }

  static bool lacks_role(const RecordShape& shape, const Selection& selection) {
    return std::ranges::any_of(
        std::span(selection.columns).first(selection.roles.size()),
        [&](auto column) { return column != kAbsent && column >= shape.fields; });
  }

  // Ends the rows before the first whose width cannot be right, and returns that fault.
  std::optional<BadLine> cut_at_misfit(Rows& rows, const Selection& selection,
                                       OddRecords& found) const {
    for (std::size_t row = 0; row < rows.shapes.size(); ++row) {
      const RecordShape& shape = rows.shapes[row];
      if (shape.joins_rows) found.joined_rows.see(shape.line);
      if (shape.fields == first.size() || options_.ragged) continue;
      if (shape.filled <= first.size() && !lacks_role(shape, selection)) {
        if (shape.fields >= first_shape_.filled) continue;
        found.short_row.see(shape.line);
        if (selection.has_header) continue;
      }
      rows.count = row;
      return BadLine(shape.line,
                     concat(counted(shape.fields, "field"), ", but the first record has ",
                            first.size(), " (separated by ", delimiter_name(dialect.delimiter), ")",
                            advice_on_width(shape, selection)));
    }
    return {};
  }

  void cut_at_header(Rows& rows, const Columns& columns, std::optional<BadLine>& fault) const {
    const auto repeats_header = [&](std::size_t row) {
      for (std::size_t index = 0; index < columns.size(); ++index) {
        if (columns[index] != kAbsent && rows.columns[index][row].text() != first[columns[index]]) {
          return false;
        }
      }
      return true;
    };
    const char initial = first[columns[0]][0];
    for (std::size_t row = 0; row < rows.count; ++row) {
      const std::string_view id = rows.columns[0][row].text();
      if (id.empty() || id[0] != initial || !repeats_header(row)) continue;
      rows.count = row;
      fault = BadLine(rows.line(row),
                      "the header comes again, as when files are joined; remove "
                      "this line, or give the files one by one");
    }
  }

  void report(const OddRecords& odd, std::uint64_t comments_below_header) const {
    Listener& listener = reader_.listener;
    if (comments_below_header > 0) {
      listener.note(concat(name, ": passed over ", counted(comments_below_header, "comment line"),
                           " below the header; an id that starts with \"# \" needs quotes"));
    }
    if (odd.short_row) {
      listener.warn(place(odd.short_row.line()) +
                    "fewer fields than the header; the last are taken to be missing, and they are "
                    "not read anyway (--ragged says that this is right)");
    }
    if (odd.joined_rows && !reader_.text.quotes) {
      listener.warn(place(odd.joined_rows.line()) +
                    "a quoted field takes in lines that look like rows; give --no-quotes if they "
                    "are, or else --quotes");
    }
  }

  Input& input_;
  const TableOptions& options_;
  const Reader& reader_;
  std::string_view head_;  // valid until the scan
  RecordShape first_shape_{};
  Extent first_extent_;
};

}  // namespace

std::unique_ptr<Table> open_text_table(Input& input, const TableOptions& options,
                                       const HeaderTest& is_header, const Reader& reader) {
  return std::make_unique<TextTable>(input, options, is_header, reader);
}

}  // namespace linkrank::cli
