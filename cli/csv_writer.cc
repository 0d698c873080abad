// Ranks as delimited text. Arrow's writer puts every id in quotes or none, and 1.0 did neither.
#include <arrow/io/interfaces.h>

#include <algorithm>
#include <iomanip>

#include "cli/formulas.h"
#include "cli/rank_writer.h"
#include "cli/read/arrow_calls.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

// Also whatever would be misread if the file came back to us, or were opened with semicolons.
bool needs_quotes(std::string_view id) {
  const auto special = [](char c) {
    return c == ',' || c == '"' || c == ';' || c == '\t' || c == '\n' || c == '\r';
  };
  return id.starts_with(' ') || id.ends_with(' ') || id.starts_with('#') ||
         id.starts_with("\xef\xbb\xbf") || std::ranges::any_of(id, special);
}

class CsvWriter final : public RankWriter {
 public:
  CsvWriter(Sink sink, char delimiter, bool terminal, const RankColumns& columns,
            Listener& listener)
      : sink_(std::move(sink)),
        delimiter_(delimiter),
        terminal_(terminal),
        columns_(columns),
        listener_(listener) {
    check(sink_->Write(
        concat(columns.has_users ? concat("user", delimiter) : "", "id", delimiter, "rank\n")));
  }

  void write(const Strings& users, const Strings& ids, std::span<const double> ranks) override {
    std::string text;
    for (std::size_t row = 0; row < ranks.size(); ++row) {
      if (columns_.has_users) append_field(text, users[row]);
      append_field(text, ids[row]);
      text.append(exact_text(ranks[row])).append("\n");
    }
    check(sink_->Write(text));
  }

  void finish() override {
    check(sink_->Close());
    if (escaped_ == 0) return;
    listener_.warn(concat("put ' before ", counted(escaped_, "id"),
                          " that a spreadsheet would run as ",
                          "a formula; --no-formula-escape turns this off"));
  }

 private:
  void append_field(std::string& text, std::string_view id) {
    std::string changed;
    if (columns_.escape_formulas && looks_like_formula(id)) {
      id = changed.append("'").append(id);
      ++escaped_;
    }
    if (terminal_) id = changed = printable(id);
    if (needs_quotes(id)) id = changed = concat(std::quoted(id, '"', '"'));
    text.append(id) += delimiter_;
  }

  const Sink sink_;
  const char delimiter_;
  const bool terminal_;
  const RankColumns columns_;
  Listener& listener_;
  std::uint64_t escaped_ = 0;
};

}  // namespace

std::unique_ptr<RankWriter> open_csv_writer(Sink sink, char delimiter, bool terminal,
                                            const RankColumns& columns, Listener& listener) {
  return std::make_unique<CsvWriter>(std::move(sink), delimiter, terminal, columns, listener);
}

}  // namespace linkrank::cli
