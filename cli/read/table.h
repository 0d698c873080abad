// A file of rows and columns: delimited text, Parquet or Arrow.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "cli/read/delimiter.h"
#include "cli/read/format.h"
#include "cli/read/names.h"
#include "cli/read/preamble.h"

namespace linkrank::cli {

// Where the columns that are to be read stand.
struct Selection {
  Columns columns;  // by role, and then any that a row may lack
  Roles roles;
  bool has_header = false;

  bool has(std::size_t role) const { return columns[role] != kAbsent; }
  bool passes_over(std::size_t column) const {
    return std::count(columns.begin(), columns.begin() + std::ssize(roles), column) == 0;
  }
};

class Table {
 public:
  virtual ~Table() = default;

  // Reads the rows, once.
  virtual void scan(const Selection& selection, const Prepare& prepare) = 0;

  // Fails if the header may stand below the first record.
  virtual void refuse_later_header(Roles) const {}

  std::string place(std::uint64_t line) const { return place_in(name, is_text, line); }
  std::string first_place() const { return is_text ? place(first_line) : name + ": "; }

  template <class... Parts>
  [[noreturn]] void refuse_first(const Parts&... parts) const {
    if (is_text) fail_at(first_line, parts...);
    fail(parts...);
  }

  std::string name;
  bool is_text = false;
  Fields first;  // the first record of a text, if it has one; otherwise the names of the columns

  // Only of text.
  Preamble preamble;
  Dialect dialect;
  std::uint64_t first_line = 0;
  std::vector<Record> sample;  // some records from the first on, at least as wide as that
};

// `input` and the rest must outlive the table.
std::unique_ptr<Table> open_text_table(Input& input, const TableOptions& options,
                                       const HeaderTest& is_header, const Reader& reader);
std::unique_ptr<Table> open_arrow_table(Input& input, Format format, const Reader& reader);

}  // namespace linkrank::cli
