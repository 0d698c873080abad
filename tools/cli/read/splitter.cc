#include "tools/cli/read/splitter.h"

#include <algorithm>

#include "tools/cli/read/error.h"
#include "tools/cli/read/text.h"

namespace linkrank::cli {
namespace {

constexpr auto kLoneReturn = "a carriage return without a line feed; lines must end in LF or CRLF";

}  // namespace

std::size_t after_line(std::string_view text, std::size_t offset) {
  const std::string_view line = text.substr(offset, text.find('\n', offset) - offset);
  if (line.find_first_not_of('\r', line.find('\r')) != std::string_view::npos) {
    fail_at(offset, kLoneReturn);
  }
  return std::min(offset + line.size() + 1, text.size());
}

Splitter::Splitter(std::string_view text, Dialect dialect, std::size_t offset)
    : text_(text), dialect_(dialect), start_(offset), position_(offset) {
  std::fill(quoted_stops_.begin() + 0x80, quoted_stops_.end(), true);
  quoted_stops_[0] = quoted_stops_['"'] = true;
  bare_stops_ = quoted_stops_;
  bare_stops_['\t'] = dialect.delimiter == ' ';
  for (const unsigned char stop : {'\n', '\r', dialect.delimiter}) bare_stops_[stop] = true;
}

bool Splitter::next(std::size_t limit) {
  while (position_ < std::min(limit, text_.size())) {
    start_ = position_;
    const std::string_view rest = text_.substr(start_);
    if (rest.starts_with(dialect_.comment)) {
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
  const bool spaced = dialect_.delimiter == ' ';
  fields_.clear();
  only_ascii_ = true;
  skip_blanks();
  for (;;) {
    fields_.push_back(at('"') ? quoted_field() : bare_field());
    const std::size_t field_end = position_;
    skip_blanks();
    if (take_line_end()) break;
    if (spaced ? position_ == field_end : !at(dialect_.delimiter)) {
      fail_at(start_, "a stray quote in field ", fields_.size(),
              "; put the whole field in quotes, and double the quotes inside it");
    }
    if (!spaced) ++position_;
    skip_blanks();
  }
  if (only_ascii_) return;
  for (const std::string_view field : fields_) {
    if (!is_utf8(field)) fail_at(start_, in_quotes(field), " is not UTF-8; save the file as UTF-8");
  }
}

std::string_view Splitter::bare_field() {
  const std::size_t begin = position_;
  scan_to(bare_stops_);
  std::size_t end = position_;
  while (end > begin && is_blank(text_[end - 1])) --end;
  return text_.substr(begin, end - begin);
}

std::string_view Splitter::quoted_field() {
  std::string* joined = nullptr;
  for (++position_;; ++position_) {
    const std::size_t begin = position_;
    scan_to(quoted_stops_);
    if (!at('"'))
      fail_at(start_, "the quote that opens field ", fields_.size() + 1, " never closes");
    const std::string_view part = text_.substr(begin, position_++ - begin);
    if (!at('"')) return joined ? joined->append(part) : part;
    if (!joined) joined = &unescaped_.emplace_front();
    joined->append(part).push_back('"');
  }
}

// Bytes beyond ASCII stop the inner loop too, so that only their records are checked for UTF-8.
void Splitter::scan_to(const Stops& stops) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(text_.data());
  const std::size_t size = text_.size();
  std::size_t place = position_;
  for (;; ++place) {
    while (place < size && !stops[bytes[place]]) ++place;
    if (place == size || bytes[place] < 0x80) break;
    only_ascii_ = false;
  }
  position_ = place;
  if (at('\0')) fail_at(start_, "a zero byte: this is not UTF-8 text");
}

void Splitter::skip_blanks() {
  while (position_ < text_.size() && is_blank(text_[position_])) ++position_;
}

bool Splitter::take_line_end() {
  const bool after_return = at('\r');
  while (at('\r')) ++position_;
  if (position_ == text_.size()) return true;
  if (at('\n')) {
    ++position_;
    return true;
  }
  if (after_return) fail_at(start_, kLoneReturn);
  return false;
}

}  // namespace linkrank::cli
