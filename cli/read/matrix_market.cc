// Matrix Market coordinate files. The entry in row i and column j is a link from i to j.
#include <algorithm>
#include <bit>

#include "capi/linkrank.h"
#include "cli/read/blocks.h"
#include "cli/read/lines.h"
#include "cli/read/links.h"
#include "cli/read/numbers.h"

namespace linkrank::cli {
namespace {

const Dialect kDialect{" ", true, "%"};

struct Header {
  bool weighted = false, integers = false, symmetric = false, both_ways = false;
  std::uint64_t vertices = 0, entries = 0;
  std::uint64_t size_line = 0;

  std::size_t width() const { return weighted ? 3 : 2; }
};

struct Entries {
  NumberedEnds ends;
  Weights weights;
  NumberParser numbers;
  std::uint64_t count = 0;
  bool above = false, below = false;  // the diagonal
};

std::uint64_t number_in(std::string_view field, std::uint64_t line, const char* what,
                        std::uint64_t lowest, std::uint64_t highest) {
  const auto number = parse_unsigned(field);
  if (!number || *number < lowest || *number > highest) {
    fail_at(line, "the ", what, " is ", in_quotes(field), ", but must be a whole number from ",
            lowest, " to ", highest);
  }
  return *number;
}

// Counts the lines that it takes.
Fields take_record(Input& input, const Dialect& dialect, std::uint64_t& line) {
  for (std::string_view text; !(text = peek_line(input, line + 1)).empty();) {
    const Sample sample = sample_of(text, dialect, 1);
    ++line;
    if (sample.extent.fault) fail_at(line, sample.extent.fault->what());
    input.skip(text.size());
    if (!sample.records.empty()) return sample.records[0].fields;
  }
  return {};
}

Header read_header(Input& input) {
  std::uint64_t line = 0;
  const Fields banner = take_record(input, {" "}, line);
  if (banner.size() != 5) {
    fail_at(line, "expected a banner such as %%MatrixMarket matrix coordinate real general");
  }
  const auto choice = [&](std::size_t field, std::initializer_list<std::string_view> known) {
    std::string listed;
    for (const std::string_view word : known) {
      if (equal_ignoring_case(word, banner[field])) return word;
      listed += concat(listed.empty() ? "" : " or ", word);
    }
    fail_at(line, "the banner says ", in_quotes(banner[field]), ", but links need ", listed);
  };
  choice(1, {"matrix"});
  choice(2, {"coordinate"});
  const auto values = choice(3, {"pattern", "integer", "unsigned-integer", "real", "double"});
  Header header{.weighted = values != "pattern",
                .integers = values.ends_with("integer"),
                .symmetric = choice(4, {"general", "symmetric"}) == "symmetric"};

  const Fields sizes = take_record(input, kDialect, line);
  if (sizes.size() != 3) fail_at(line, "expected the numbers of rows, columns and entries");
  header.vertices = number_in(sizes[0], line, "number of rows", 0, LINKRANK_MAX_VERTICES);
  const auto columns = number_in(sizes[1], line, "number of columns", 0, LINKRANK_MAX_VERTICES);
  if (columns != header.vertices) {
    fail_at(line, "the matrix is ", header.vertices, " by ", columns, ", but a graph's is square");
  }
  header.entries = number_in(sizes[2], line, "number of entries", 0, LINKRANK_MAX_LINKS);
  header.size_line = line;
  return header;
}

void add_entry(const Header& header, const Rows& rows, std::size_t index, Entries& entries) {
  const std::uint64_t line = rows.line(index);
  if (!rows.shapes.empty() && rows.shapes[index].fields != header.width()) {
    fail_at(line, counted(rows.shapes[index].fields, "field"), ", but the banner calls for ",
            header.width());
  }
  const auto row = number_in(rows.columns[0][index].text(), line, "row", 1, header.vertices);
  const auto column = number_in(rows.columns[1][index].text(), line, "column", 1, header.vertices);
  const Weight weight =
      header.weighted ? entries.numbers.weight(rows.columns[2][index], line) : Weight();
  if (header.integers && std::holds_alternative<double>(weight)) {
    const std::string_view text = rows.columns[2][index].text();
    if (text.find_first_of(".eE") != std::string_view::npos) {
      fail_at(line, "the weight is ", in_quotes(text), ", but the banner calls for integers");
    }
  }
  const auto add_link = [&](std::uint64_t source, std::uint64_t target) {
    entries.ends.sources.push_back(source - 1);
    entries.ends.targets.push_back(target - 1);
    if (header.weighted) entries.weights.push_back(weight);
  };
  add_link(row, column);
  if (header.both_ways && row != column) add_link(column, row);
  entries.above |= row < column;
  entries.below |= row > column;
  ++entries.count;
}

// Each entry off the diagonal is followed by its mirror image.
void refuse_pairs_listed_twice(const NumberedEnds& ends) {
  Buffer<std::uint64_t> listed;
  for (std::size_t link = 0; link < ends.sources.size(); ++link) {
    if (ends.sources[link] == ends.targets[link]) continue;
    listed.push_back(std::uint64_t{ends.sources[link]} << 32 | ends.targets[link]);
    ++link;
  }
  std::ranges::sort(listed);
  for (const std::uint64_t pair : listed) {
    if (!std::ranges::binary_search(listed, std::rotl(pair, 32))) continue;
    fail("a symmetric matrix lists each pair once, and for ", (pair >> 32) + 1, " and ",
         (pair & UINT32_MAX) + 1,
         " this one has entries in both triangles; if it lists every link, give --directed");
  }
}

}  // namespace

Links read_matrix_market(Input& input, std::optional<bool> undirected, const Reader& reader) {
  Header header = read_header(input);
  header.both_ways = undirected.value_or(header.symmetric);
  Entries all{.ends = {.vertices = header.vertices}};
  const TextScan scan{
      kDialect, header.width(), {0, 1, header.weighted ? 2 : kAbsent}, header.size_line + 1};
  scan_text(input, scan, reader, [&](const Rows& rows) -> Commit {
    const auto part = std::make_shared<Entries>();
    for (std::size_t index = 0; index < rows.count; ++index) add_entry(header, rows, index, *part);
    return [&all, part](std::uint64_t first_line) {
      all.ends.sources.append(part->ends.sources);
      all.ends.targets.append(part->ends.targets);
      all.weights.append(part->weights);
      all.numbers.merge(part->numbers, first_line);
      all.count += part->count;
      all.above |= part->above;
      all.below |= part->below;
    };
  });
  if (all.count != header.entries) {
    fail_at(header.size_line, "the number of entries is given as ", header.entries,
            ", but the file holds ", all.count);
  }
  if (header.symmetric && header.both_ways && all.above && all.below) {
    refuse_pairs_listed_twice(all.ends);
  }
  if (const Sighting& huge = all.numbers.huge_integer()) {
    reader.listener.note(place_in(input.name, true, huge.line()) + kHugeWeight);
  }
  Links links{std::move(all.ends)};
  if (header.weighted) links.weights = std::move(all.weights);
  return links;
}

}  // namespace linkrank::cli
