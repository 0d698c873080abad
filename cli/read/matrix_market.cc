// Matrix Market coordinate files. The entry in row i and column j is a link from i to j.
#include <algorithm>

#include "capi/linkrank.h"
#include "cli/read/chunks.h"
#include "cli/read/links.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

constexpr Dialect kDialect{' ', "%"};

struct Header {
  bool weighted = false, integers = false, symmetric = false;
  std::uint64_t vertices = 0, entries = 0;
  std::size_t size_offset = 0, body_offset = 0;
};

struct Rows {
  NumberPart sources, targets;
  WeightPart weights;
  std::uint64_t entries = 0;
  std::size_t last_above = 0, last_below = 0;  // offsets of entries on each side of the diagonal
};

std::uint64_t number_in(const Record& record, std::size_t field, const char* what,
                        std::uint64_t lowest, std::uint64_t highest) {
  const auto number = parse_unsigned(record.fields[field]);
  if (!number || *number < lowest || *number > highest) {
    fail_at(record.offset, "the ", what, " is ", in_quotes(record.fields[field]),
            ", but must be a whole number from ", lowest, " to ", highest);
  }
  return *number;
}

Header read_header(std::string_view text) {
  Splitter banner(text, {' '}, 0);
  if (!banner.next() || banner.record().fields.size() != 5) {
    fail_at(0, "expected a banner such as %%MatrixMarket matrix coordinate real general");
  }
  const Record words = banner.record();
  const auto choice = [&](std::size_t field, std::initializer_list<std::string_view> known) {
    std::string listed;
    for (const std::string_view word : known) {
      if (equal_ignoring_case(word, words.fields[field])) return word;
      listed += concat(listed.empty() ? "" : " or ", word);
    }
    fail_at(words.offset, "the banner says ", in_quotes(words.fields[field]), ", but links need ",
            listed);
  };
  choice(1, {"matrix"});
  choice(2, {"coordinate"});
  const std::string_view values = choice(3, {"pattern", "integer", "real", "double"});
  Header header{.weighted = values != "pattern",
                .integers = values == "integer",
                .symmetric = choice(4, {"general", "symmetric"}) == "symmetric"};

  Splitter sizes(text, kDialect, banner.position());
  if (!sizes.next() || sizes.record().fields.size() != 3) {
    fail_at(sizes.record().offset, "expected the numbers of rows, columns and entries");
  }
  const Record size = sizes.record();
  header.vertices = number_in(size, 0, "number of rows", 0, LINKRANK_MAX_VERTICES);
  const std::uint64_t columns = number_in(size, 1, "number of columns", 0, LINKRANK_MAX_VERTICES);
  if (columns != header.vertices) {
    fail_at(size.offset, "the matrix is ", header.vertices, " by ", columns,
            ", but a graph's is square");
  }
  header.entries = number_in(size, 2, "number of entries", 0, LINKRANK_MAX_LINKS);
  header.size_offset = size.offset;
  header.body_offset = sizes.position();
  return header;
}

void add_entry(const Header& header, Rows& rows, const Record& record) {
  const std::size_t width = header.weighted ? 3 : 2;
  if (record.fields.size() != width) {
    fail_at(record.offset, counted(record.fields.size(), "field"), ", but the banner calls for ",
            width);
  }
  const auto add_link = [&](std::uint64_t source, std::uint64_t target) {
    rows.sources.push_back(source - 1);
    rows.targets.push_back(target - 1);
    if (header.weighted) rows.weights.add(record.fields[2], record.offset);
  };
  const std::uint64_t row = number_in(record, 0, "row", 1, header.vertices);
  const std::uint64_t column = number_in(record, 1, "column", 1, header.vertices);
  add_link(row, column);
  if (header.integers) number_in(record, 2, "weight", 0, UINT64_MAX);
  if (header.symmetric && row != column) {
    add_link(column, row);
    (row < column ? rows.last_above : rows.last_below) = record.offset;
  }
  ++rows.entries;
}

}  // namespace

Links read_matrix_market(const Input& input, const Reader& reader) {
  const Header header = read_header(input.bytes);
  const auto chunks =
      read_chunks<Rows>(input.bytes, kDialect, header.body_offset, reader,
                        [&](Rows& rows, const Record& record) { add_entry(header, rows, record); });

  std::uint64_t entries = 0;
  std::size_t above = 0, below = 0;
  for (const auto& chunk : chunks) {
    entries += chunk.rows.entries;
    above = std::max(above, chunk.rows.last_above);
    below = std::max(below, chunk.rows.last_below);
  }
  if (entries != header.entries) {
    fail_at(header.size_offset, "the number of entries is given as ", header.entries,
            ", but the file holds ", entries);
  }
  if (above > 0 && below > 0) {
    fail_at(above,
            "a symmetric matrix lists one triangle, and this one has entries in both; if it "
            "lists every link, the banner must say general");
  }

  Links links{NumberedEnds{join_numbers(parts_of(chunks, &Rows::sources), reader.threads),
                           join_numbers(parts_of(chunks, &Rows::targets), reader.threads),
                           header.vertices}};
  if (header.weighted) {
    links.weights = join_weights(parts_of(chunks, &Rows::weights), reader.threads);
  }
  return links;
}

}  // namespace linkrank::cli
