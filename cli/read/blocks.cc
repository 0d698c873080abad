// A block starts after a line end, on the guess that a record starts there. The guess is wrong only
// inside a quoted field, and then the block before leaves a record open: the two are read again.
#include "cli/read/blocks.h"

#include "cli/read/lines.h"
#include "cli/read/parallel.h"

namespace linkrank::cli {
namespace {

struct Prepared {
  Extent extent;
  Commit commit;
};

class Scanner {
 public:
  Scanner(Input& input, const TextScan& scan, const Reader& reader,
          const std::function<Commit(Rows&)>& prepare)
      : input_(input), scan_(scan), reader_(reader), prepare_(prepare), line_(scan.first_line) {}

  std::uint64_t run() {
    run_in_order(reader_.threads, [&]() -> Task {
      const auto block = std::make_shared<Buffer<char>>();
      if (!read_block(*block)) {
        return [this](const Turn& turn) {
          turn.wait();
          fail_at(line_, kRowTooLong);
        };
      }
      if (block->empty()) return {};
      return [this, block](const Turn& turn) {
        Prepared prepared = prepare(text_of(*block));
        turn.wait();
        commit(std::move(prepared), std::move(*block));
      };
    });
    if (!open_.empty()) fail_at(line_, unclosed_);
    return comments_;
  }

 private:
  // False if no line ends within the limit.
  bool read_block(Buffer<char>& block) {
    block = std::move(carried_);
    for (std::size_t step = reader_.block_bytes; block.size() < kLongestRow + 2; step *= 2) {
      step = std::min(step, kLongestRow + 2 - block.size());
      block.reserve(block.size() + step);
      const std::size_t added = input_.read(block.extend(step), step);
      block.resize(block.size() - step + added);
      if (added < step) return true;
      if (const std::size_t whole = whole_lines(text_of(block)).size(); whole > 0) {
        carried_.append(text_of(block).substr(whole));
        block.resize(whole);
        return true;
      }
    }
    return false;
  }

  Prepared prepare(std::string_view text) const {
    Split block = split(text, scan_.dialect, scan_.width, scan_.columns);
    try {
      return {block.extent, prepare_(block.rows)};
    } catch (const BadLine& fault) {
      return {{.fault = fault}};
    }
  }

  void commit(Prepared prepared, Buffer<char> block) {
    if (!open_.empty()) {
      open_.append(block);
      if (text_of(block).find('"') == std::string_view::npos) return limit_open_record();
      block = std::move(open_);
      prepared = prepare(text_of(block));
    }
    const Extent& extent = prepared.extent;
    if (extent.fault && !extent.inside_quotes) {
      fail_at(line_ + extent.fault->line, extent.fault->what());
    }
    prepared.commit(line_);
    line_ += extent.lines;
    comments_ += extent.comments;
    if (extent.fault) {
      unclosed_ = extent.fault->what();
      open_.append(text_of(block).substr(extent.bytes));
      limit_open_record();
    }
  }

  void limit_open_record() const {
    if (open_.size() > kLongestRow) fail_at(line_, kRowTooLong, ", or ", unclosed_);
  }

  Input& input_;
  const TextScan& scan_;
  const Reader& reader_;
  const std::function<Commit(Rows&)>& prepare_;
  Buffer<char> carried_;  // the start of a line that the last block cut

  // Used only in turn.
  std::uint64_t line_, comments_ = 0;
  Buffer<char> open_;  // the start of a record whose quote is still open
  std::string unclosed_;
};

}  // namespace

std::uint64_t scan_text(Input& input, const TextScan& scan, const Reader& reader,
                        const std::function<Commit(Rows&)>& prepare) {
  return Scanner(input, scan, reader, prepare).run();
}

}  // namespace linkrank::cli
