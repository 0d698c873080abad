// Files of links, in any of the formats we read.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "cli/read/columns.h"
#include "cli/read/input.h"

namespace linkrank::cli {

class Table;

struct NamedEnds {
  Ids sources, targets;  // of one type
};

// From a file that brings its own numbering.
struct NumberedEnds {
  Buffer<std::uint32_t> sources, targets;
  std::uint64_t vertices = 0;
  std::optional<Strings> ids;  // without them, a vertex's id is its number plus 1
};

struct Links {
  std::variant<NamedEnds, NumberedEnds> ends;
  std::optional<Ids> accounts;
  std::optional<Weights> weights;  // never with accounts
};

// Tells the format from the content.
Links read_links(Input input, const TableOptions& options, const Reader& reader);

// Adds the links of another file, which must be of the same kind.
void append(Links& links, Links& more);

Links read_link_table(Table& table, const TableOptions& options, const Reader& reader);
Links read_matrix_market(Input& input, std::optional<bool> undirected, const Reader& reader);
Links read_cyber_export(Input& input, const Reader& reader);

}  // namespace linkrank::cli
