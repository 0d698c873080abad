#include "cli/read/tidy.h"

#include <array>

#include "cli/read/lines.h"

namespace linkrank::cli {
namespace {

constexpr auto kQuotingAdvice = "; if quotes are ordinary characters here, give --no-quotes";

class Tidier {
 public:
  Tidier(std::string_view text, const Dialect& dialect, std::size_t width)
      : rest_(text), dialect_(dialect), width_(width), spaced_(dialect.delimiter == " ") {
    for (const char c : {'\n', '\r', '\0', dialect.delimiter[0], spaced_ ? '\t' : '\n'}) {
      may_end_field_[static_cast<unsigned char>(c)] = true;
    }
    result_.text.reserve(width > 0 ? text.size() + 1 : 0);
  }

  Tidied run(std::size_t most_records) && {
    Extent& extent = result_.extent;
    while (!rest_.empty() && result_.shapes.size() < most_records) {
      const std::size_t left = rest_.size(), written = result_.text.size();
      const std::size_t records = result_.shapes.size();
      try {
        extent.lines += take_comment() ? 1 : take_record();
      } catch (const BadLine& fault) {
        extent.fault = fault;
      }
      if (result_.shapes.size() == records) result_.text.resize(written);
      if (extent.fault) break;
      extent.bytes += left - rest_.size();
    }
    return std::move(result_);
  }

 private:
  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    fail_at(result_.extent.lines, parts...);
  }

  bool is_blank(char c) const { return c == ' ' || (c == '\t' && dialect_.delimiter[0] != '\t'); }
  bool at_line_end() const { return rest_.empty() || rest_[0] == '\n' || rest_[0] == '\r'; }
  bool at_delimiter() const {
    if (spaced_) return is_blank(rest_[0]);
    return rest_[0] == dialect_.delimiter[0] && rest_.starts_with(dialect_.delimiter);
  }
  void skip_blanks() {
    while (!rest_.empty() && is_blank(rest_[0])) rest_.remove_prefix(1);
  }
  std::string_view take(std::size_t count) {
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  bool take_comment() {
    if (dialect_.comment == "%") skip_blanks();
    if (!rest_.starts_with(dialect_.comment)) return false;
    take(first_line_of(rest_).size());
    ++result_.extent.comments;
    return true;
  }

  std::string_view take_bare_field() {
    const char* begin = rest_.begin();
    for (;; rest_.remove_prefix(1)) {
      const auto may_end = [&](unsigned char c) { return may_end_field_[c]; };
      take(std::ranges::find_if(rest_, may_end) - rest_.begin());
      if (at_line_end() || at_delimiter()) break;
      has_zero_ |= rest_[0] == '\0';
    }
    std::string_view field(begin, rest_.begin());
    while (!field.empty() && is_blank(field.back())) field.remove_suffix(1);
    return field;
  }

  // With its quotes.
  std::string_view take_quoted_field(std::size_t number) {
    std::size_t end = 0;
    do {
      end = rest_.find('"', end + 1) + 1;
      if (end == 0) {
        result_.extent.inside_quotes = true;
        refuse("the quote that opens field ", number, " never closes", kQuotingAdvice);
      }
    } while (rest_.substr(end).starts_with('"'));
    const std::string_view field = take(end);
    if (!spaced_) skip_blanks();
    if (!at_line_end() && !at_delimiter()) {
      refuse("a stray quote in field ", number,
             "; put the whole field in quotes, and double the quotes inside it", kQuotingAdvice);
    }
    unsigned char lowest = UINT8_MAX;
    for (const unsigned char c : field) lowest = std::min(lowest, c);
    has_zero_ |= lowest == 0;
    may_span_lines_ |= lowest <= '\r';
    return field;
  }

  void write_field(std::string_view field, std::size_t index) {
    if (index > 0) result_.text.append(dialect_.delimiter);
    result_.text.append(field);
  }

  void take_fields(RecordShape& shape) {
    for (skip_blanks(); !(spaced_ && at_line_end()); skip_blanks()) {
      if (++shape.fields > kMostFields) refuse(kTooManyFields);
      const bool quoted = dialect_.quotes && rest_.starts_with('"');
      const std::string_view field = quoted ? take_quoted_field(shape.fields) : take_bare_field();
      shape.has_bare_quote |= width_ == 0 && !quoted && field.find('"') != std::string_view::npos;
      if (field.size() > (quoted ? 2 : 0)) shape.filled = shape.fields;
      if (shape.fields <= width_) write_field(field, shape.fields - 1);
      if (at_line_end()) return;
      take(dialect_.delimiter.size());
    }
  }

  // Returns its number of lines.
  std::size_t take_record() {
    if (rest_.starts_with("\xef\xbb\xbf")) {
      refuse("a byte-order mark inside the file, as when files are joined; give them one by one");
    }
    const char* begin = rest_.begin();
    RecordShape shape{.line = static_cast<std::uint32_t>(result_.extent.lines)};
    may_span_lines_ = false;
    take_fields(shape);
    std::string_view record(begin, rest_.begin());
    take(line_end_at(rest_));
    if (record.size() > kLongestRow) refuse(kRowTooLong);
    if (has_zero_) refuse("a zero byte: this is binary, or text that needs an --encoding");
    if (shape.filled == 0) return 1;

    std::size_t lines = 0, like_records = 0;
    for (; may_span_lines_ && !record.empty(); ++lines) {
      const std::string_view line = first_line_of(record);
      like_records += std::ranges::count(line, dialect_.delimiter[0]) + 1 >= shape.fields;
      record.remove_prefix(line.size());
    }
    shape.joins_rows = like_records >= 2 && shape.fields > 1;
    for (std::size_t index = shape.fields; index < width_; ++index) write_field("", index);
    result_.text.push_back('\n');
    result_.shapes.push_back(shape);
    return std::max<std::size_t>(lines, 1);
  }

  std::string_view rest_;
  const Dialect& dialect_;
  const std::size_t width_;
  const bool spaced_;
  std::array<bool, 256> may_end_field_{};
  bool has_zero_ = false, may_span_lines_ = false;
  Tidied result_;
};

}  // namespace

Tidied tidy(std::string_view text, const Dialect& dialect, std::size_t width,
            std::size_t most_records) {
  return Tidier(text, dialect, width).run(most_records);
}

// Without branches, and in runs whose count fits a byte, so that it is vectorised.
std::optional<std::size_t> count_plain_lines(std::string_view text, const Dialect& dialect) {
  if (!text.ends_with('\n') || text.size() > kLongestRow || dialect.delimiter.size() > 1) return {};
  const char delimiter = dialect.delimiter[0], comment = dialect.comment[0];
  const char quote = dialect.quotes ? '"' : '\0', tab = delimiter == '\t' ? '\0' : '\t';
  using Flag = std::uint8_t;
  const auto is_untidy = [=](char before, char c) -> Flag {
    const Flag starts_line = before == '\n', starts_field = starts_line | (before == delimiter);
    const Flag ends_field = (c == delimiter) | (c == '\n') | (c == '\r');
    return (c == quote) | (c == tab) | (c == '\0') | ((before == '\r') & (c != '\n')) |
           (starts_line & (ends_field | (c == comment) | (c == '\xef'))) |
           (starts_field & (c == ' ')) | ((before == ' ') & ends_field);
  };
  Flag untidy = is_untidy('\n', text[0]);
  std::size_t lines = 0;
  for (std::size_t start = 1; start < text.size() && untidy == 0; start += 240) {
    const char* run = text.data() + start;
    const auto length =
        static_cast<std::ptrdiff_t>(std::min<std::size_t>(240, text.size() - start));
    std::uint8_t feeds = 0;
    for (std::ptrdiff_t index = 0; index < length; ++index) {
      untidy |= is_untidy(run[index - 1], run[index]);
      feeds += run[index] == '\n';
    }
    lines += feeds;
  }
  return untidy == 0 ? std::optional(lines) : std::nullopt;
}

}  // namespace linkrank::cli
