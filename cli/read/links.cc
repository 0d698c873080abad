#include "cli/read/links.h"

#include "cli/read/text.h"

namespace linkrank::cli {

Links read_links(const Input& input, const TableOptions& options, const Reader& reader) {
  // Some writers put a single % before the banner, which must not pass for a comment.
  const std::string_view start = input.bytes.substr(0, 32);
  const std::size_t banner = start.find_first_not_of("% \t\r\n");
  const bool matrix = banner != std::string_view::npos && start.find('%') < banner &&
                      equal_ignoring_case(start.substr(banner, 12), "MatrixMarket");
  const bool binary = start.substr(0, 8).find('\0') != std::string_view::npos;
  if ((matrix || binary) && options.given()) {
    fail(input.name, ": --columns, --delimiter and --skip are for delimited text, and this is ",
         matrix ? "a Matrix Market file" : "binary");
  }
  return input.locating_faults([&] {
    if (binary) return read_cyber_export(input, reader);
    return matrix ? read_matrix_market(input, reader) : read_link_table(input, options, reader);
  });
}

}  // namespace linkrank::cli
