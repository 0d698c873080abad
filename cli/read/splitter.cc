#include "cli/read/splitter.h"

#include <arrow/csv/parser.h>

#include <numeric>

#include "cli/read/arrow_calls.h"

namespace linkrank::cli {
namespace {

// Fails if a record has another width.
arrow::Status parse(std::string_view text, const Dialect& dialect, std::size_t width,
                    const Columns& columns, Rows& rows) {
  rows.columns.resize(columns.size());
  if (rows.count == 0) return arrow::Status::OK();
  arrow::csv::ParseOptions options;
  options.delimiter = dialect.delimiter[0];
  if (dialect.delimiter.size() > 1) options.delimiter_string = dialect.delimiter;
  options.quoting = dialect.quotes;
  options.newlines_in_values = true;
  options.ignore_empty_lines = false;
  const auto parser =
      std::make_shared<arrow::csv::BlockParser>(counted_pool(), options, width, -1, rows.count);
  std::uint32_t parsed = 0;
  ARROW_RETURN_NOT_OK(parser->ParseFinal(text, &parsed));
  if (parsed != text.size() || std::cmp_not_equal(parser->num_rows(), rows.count)) {
    return arrow::Status::Invalid("the CSV parser found other rows than there are lines");
  }

  rows.storage = parser;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (columns[index] == kAbsent) continue;
    Cell* cell = (rows.columns[index] = Buffer<Cell>(rows.count)).data();
    const auto keep = [&](const std::uint8_t* data, std::uint32_t size, bool quoted, bool) {
      *cell++ = {{reinterpret_cast<const char*>(data)}, size, quoted ? Cell::kQuoted : Cell::kBare};
      return arrow::Status::OK();
    };
    ARROW_RETURN_NOT_OK(parser->VisitColumn(static_cast<std::int32_t>(columns[index]), keep));
  }
  return arrow::Status::OK();
}

}  // namespace

Split split(std::string_view text, const Dialect& dialect, std::size_t width,
            const Columns& columns, std::size_t most_records) {
  Rows rows;
  if (const auto lines = count_plain_lines(text, dialect); lines && *lines <= most_records) {
    rows.count = *lines;
    if (parse(text, dialect, width, columns, rows).ok()) {
      return {std::move(rows), {text.size(), *lines}};
    }
  }
  std::size_t needed = 1;
  for (const std::size_t column : columns) {
    if (column != kAbsent) needed = std::max(needed, column + 1);
  }
  Tidied tidied = tidy(text, dialect, needed, most_records);
  rows.count = tidied.shapes.size();
  rows.shapes = std::move(tidied.shapes);
  check(parse(text_of(tidied.text), dialect, needed, columns, rows));
  return {std::move(rows), tidied.extent};
}

Sample sample_of(std::string_view text, const Dialect& dialect, std::size_t most_records) {
  // Bounds on what is kept. No name or number is this long, and an id is only shown or compared.
  constexpr std::size_t kLongestField = 1024, kMostCells = 1 << 14;
  const Tidied measured = tidy(text, dialect, 0, most_records);
  Sample sample{.extent = measured.extent};
  if (measured.shapes.empty()) return sample;
  std::uint32_t width = 0;
  for (const RecordShape& shape : measured.shapes) width = std::max(width, shape.fields);
  Columns all(width);
  std::iota(all.begin(), all.end(), 0);
  const Rows rows = split(text.substr(0, sample.extent.bytes), dialect, width, all,
                          std::max<std::size_t>(kMostCells / width, 3))
                        .rows;
  for (std::size_t row = 0; row < rows.count; ++row) {
    Record& record = sample.records.emplace_back(Record{.shape = measured.shapes[row]});
    for (std::size_t column = 0; column < record.shape.fields; ++column) {
      const Cell& cell = rows.columns[column][row];
      record.fields.emplace_back(cell.text().substr(0, kLongestField));
      record.quoted.push_back(cell.kind == Cell::kQuoted);
    }
  }
  return sample;
}

Fields first_fields(std::string_view text, const Dialect& dialect) {
  Sample sample = sample_of(text, dialect, 1);
  return sample.records.empty() ? Fields() : std::move(sample.records[0].fields);
}

}  // namespace linkrank::cli
