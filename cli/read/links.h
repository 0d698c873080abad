// A file of links, in any of the formats we read.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cli/read/columns.h"
#include "cli/read/input.h"

namespace linkrank::cli {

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
Links read_links(const Input& input, const TableOptions& options, const Reader& reader);

Links read_link_table(const Input& input, const TableOptions& options, const Reader& reader);
Links read_matrix_market(const Input& input, const Reader& reader);
Links read_cyber_export(const Input& input, const Reader& reader);

// Fails unless this is a valid list for --columns.
void check_link_columns(const std::vector<std::string>& columns);

}  // namespace linkrank::cli
