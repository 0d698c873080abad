// Makes people's delimited text fit for Arrow's parser, which knows no comments, no blanks around
// a field and no runs of spaces, counts no lines, and takes a stray or unclosed quote in silence.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "cli/read/error.h"
#include "cli/read/rows.h"

namespace linkrank::cli {

struct Dialect {
  std::string delimiter = ",";  // one character; a space stands for any run of spaces and tabs
  bool quotes = true;
  std::string_view comment = "# ";  // blanks may come before a comment that starts with %
};

// How far a text was read.
struct Extent {
  std::size_t bytes = 0, lines = 0, comments = 0;
  std::optional<BadLine> fault;  // of the record that comes next
  bool inside_quotes = false;    // so that more text might mend the fault
};

struct Tidied {
  Buffer<char> text;
  Buffer<RecordShape> shapes;
  Extent extent;
};

// Rewrites up to `most_records` as RFC 4180, each cut or padded to `width` fields. A width of 0
// only measures them.
Tidied tidy(std::string_view text, const Dialect& dialect, std::size_t width,
            std::size_t most_records);

// The number of lines, if the text has no quotes and would need tidying only for its widths.
std::optional<std::size_t> count_plain_lines(std::string_view text, const Dialect& dialect);

}  // namespace linkrank::cli
