// Records and fields, as libcsv reads them in strict mode: RFC 4180, less the blanks around a
// field.
#pragma once

#include <cstddef>
#include <forward_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace linkrank::cli {

struct Dialect {
  char delimiter = ',';  // a space stands for any run of spaces and tabs
  std::string_view comment = "# ";
};

// Fields point into the text, and stay valid while it and the splitter live.
struct Record {
  std::size_t offset = 0;
  std::span<const std::string_view> fields;
};

// Where the line after the one at `offset` starts, or the end of the text.
std::size_t after_line(std::string_view text, std::size_t offset);

class Splitter {
 public:
  Splitter(std::string_view text, Dialect dialect, std::size_t offset);

  // Moves to the next record that starts before `limit`, past comments and empty rows.
  bool next(std::size_t limit = std::string_view::npos);

  Record record() const { return {start_, fields_}; }
  std::size_t position() const { return position_; }
  std::size_t comments() const { return comments_; }

 private:
  void split();
  void parse_line();
  void check_encoding() const;

  // libcsv's callbacks. They may throw: it keeps all that it owns in the parser.
  static void add_field(void* bytes, std::size_t size, void* splitter);
  static void end_row(int terminator, void* splitter);

  std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
  std::string_view text_, comment_;
  std::size_t start_, position_, comments_ = 0;
  std::size_t searched_ = 0;  // the next field is at or after this offset
  bool after_return_ = false, complete_ = false;
  std::vector<std::string_view> fields_;
  std::forward_list<std::string> unescaped_;
};

}  // namespace linkrank::cli
