// Some rows of a table, as every format hands them over.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/read/buffer.h"
#include "cli/read/text.h"

namespace linkrank::cli {

// A null is empty text.
struct Cell {
  enum Kind : std::uint8_t { kBare, kQuoted, kInteger, kReal };

  union {
    const char* data;
    std::int64_t integer;
    double real;
  };
  std::uint32_t size;
  Kind kind;

  bool is_text() const { return kind <= kQuoted; }
  bool empty() const { return is_text() && size == 0; }
  std::string_view text() const { return {data, size}; }
  std::string spelled() const {
    if (is_text()) return std::string(text());
    return kind == kInteger ? std::to_string(integer) : exact_text(real);
  }
};

// How a record stood in its text.
struct RecordShape {
  std::uint32_t line;
  std::uint32_t fields;
  std::uint32_t filled;  // fields, up to the last that is not empty
  bool has_bare_quote;   // in a field that is not quoted; only told of a record that is measured
  bool joins_rows;       // its quotes enclose lines that would be records without them
};

// Positions in a table, of which some may be absent.
using Columns = std::vector<std::size_t>;
inline constexpr std::size_t kAbsent = SIZE_MAX;

struct Rows {
  std::size_t count = 0;
  std::vector<Buffer<Cell>> columns;  // those asked for
  Buffer<RecordShape> shapes;         // none if each line is a whole record, without quotes
  std::shared_ptr<void> storage;      // of the cells' text

  // From 0.
  std::uint64_t line(std::size_t row) const { return shapes.empty() ? row : shapes[row].line; }
};

// Rows are prepared on many threads. What that makes is then committed in the file's order, and
// learns on which line the rows started. It may also be dropped, so only a commit has effects.
using Commit = std::function<void(std::uint64_t first_line)>;
using Prepare = std::function<Commit(const Rows&)>;

// The first place where something was seen.
class Sighting {
 public:
  explicit operator bool() const { return line_.has_value(); }
  std::uint64_t line() const { return line_.value_or(0); }
  const std::string& text() const { return text_; }

  void see(std::uint64_t line, std::string_view text = {}) {
    if (line_) return;
    line_ = line;
    text_ = text;
  }
  void merge(const Sighting& later, std::uint64_t first_line) {
    if (later) see(first_line + later.line(), later.text());
  }

 private:
  std::optional<std::uint64_t> line_;
  std::string text_;
};

}  // namespace linkrank::cli
