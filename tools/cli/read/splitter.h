// Splits text into records and fields, as RFC 4180 says; blanks around a field are dropped.
//
// It is our own because conda-forge, our one source of libraries, has no CSV reader that links
// statically, and because a file must be split from many places at once (see chunks.h).
#pragma once

#include <array>
#include <cstddef>
#include <forward_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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
  using Stops = std::array<bool, 256>;

  void split();
  std::string_view bare_field();
  std::string_view quoted_field();
  void scan_to(const Stops& stops);
  void skip_blanks();
  bool take_line_end();
  bool is_blank(char c) const { return c == ' ' || (c == '\t' && dialect_.delimiter != '\t'); }
  bool at(char c) const { return position_ < text_.size() && text_[position_] == c; }

  std::string_view text_;
  Dialect dialect_;
  Stops bare_stops_{}, quoted_stops_{};
  std::size_t start_, position_, comments_ = 0;
  bool only_ascii_ = true;
  std::vector<std::string_view> fields_;
  std::forward_list<std::string> unescaped_;
};

}  // namespace linkrank::cli
