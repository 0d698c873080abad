#include "cli/read/splitter.h"

#include <csv.h>

#include <algorithm>

#include "cli/read/error.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

constexpr auto kLoneReturn = "a carriage return without a line feed; lines must end in LF or CRLF";

void free_parser(csv_parser* parser) {
  csv_free(parser);
  delete parser;
}

// libcsv has no runs of delimiters, but passes over runs of row ends. So each field of a spaced
// record is a row to it, and its delimiter is a byte that no text holds.
void separate_by_blanks(csv_parser* parser) {
  csv_set_delim(parser, '\0');
  csv_set_space_func(parser, [](unsigned char) { return 0; });
  csv_set_term_func(parser, [](unsigned char c) {
    return static_cast<int>(c == ' ' || c == '\t' || c == '\r' || c == '\n');
  });
}

}  // namespace

std::size_t after_line(std::string_view text, std::size_t offset) {
  const std::string_view line = text.substr(offset, text.find('\n', offset) - offset);
  if (line.find_first_not_of('\r', line.find('\r')) != std::string_view::npos) {
    fail_at(offset, kLoneReturn);
  }
  return std::min(offset + line.size() + 1, text.size());
}

Splitter::Splitter(std::string_view text, Dialect dialect, std::size_t offset)
    : parser_(new csv_parser, free_parser),
      text_(text),
      comment_(dialect.comment),
      start_(offset),
      position_(offset) {
  csv_init(parser_.get(), CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  csv_set_delim(parser_.get(), dialect.delimiter);
  if (dialect.delimiter == ' ') separate_by_blanks(parser_.get());
}

bool Splitter::next(std::size_t limit) {
  while (position_ < std::min(limit, text_.size())) {
    start_ = position_;
    const std::string_view rest = text_.substr(start_);
    if (rest.starts_with(comment_)) {
      position_ = after_line(text_, start_);
      ++comments_;
      continue;
    }
    if (rest.starts_with("\xef\xbb\xbf")) {
      fail_at(start_, "a byte-order mark inside the file, as when files are joined; remove it");
    }
    split();
    if (!std::ranges::all_of(fields_, &std::string_view::empty)) return true;
  }
  return false;
}

void Splitter::split() {
  fields_.clear();
  searched_ = start_;
  after_return_ = complete_ = false;
  while (!complete_ && position_ < text_.size()) parse_line();
  if (!complete_ && csv_fini(parser_.get(), add_field, end_row, this) != 0) {
    fail_at(start_, "the quote that opens field ", fields_.size() + 1, " never closes");
  }
  check_encoding();
}

void Splitter::parse_line() {
  const std::size_t end = std::min(text_.find('\n', position_), text_.size() - 1) + 1;
  const std::string_view line = text_.substr(position_, end - position_);
  if (line.find('\0') != std::string_view::npos) {
    fail_at(start_, "a zero byte: this is not UTF-8 text");
  }
  // By default its buffer grows in small steps, which takes a long field quadratic time.
  csv_set_blk_size(parser_.get(), csv_get_buffer_size(parser_.get()) + line.size());
  position_ += csv_parse(parser_.get(), line.data(), line.size(), add_field, end_row, this);
  if (position_ == end) return;
  if (csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
  fail_at(start_, "a stray quote in field ", fields_.size() + 1,
          "; put the whole field in quotes, and double the quotes inside it");
}

void Splitter::check_encoding() const {
  for (const std::string_view field : fields_) {
    if (!is_utf8(field)) fail_at(start_, in_quotes(field), " is not UTF-8; save the file as UTF-8");
  }
}

// libcsv reuses its buffer. A field without quotes in it is in the text too, which saves a copy.
void Splitter::add_field(void* bytes, std::size_t size, void* splitter) {
  Splitter& self = *static_cast<Splitter*>(splitter);
  if (self.after_return_) fail_at(self.start_, kLoneReturn);
  const std::string_view field(static_cast<const char*>(bytes), size);
  if (field.find('"') == std::string_view::npos) {
    self.searched_ = self.text_.find(field, self.searched_);
    self.fields_.push_back(self.text_.substr(self.searched_, size));
  } else {
    self.fields_.emplace_back(self.unescaped_.emplace_front(field));
  }
  self.searched_ += size;
}

void Splitter::end_row(int terminator, void* splitter) {
  Splitter& self = *static_cast<Splitter*>(splitter);
  self.after_return_ |= terminator == '\r';
  self.complete_ = terminator == '\n';
}

}  // namespace linkrank::cli
