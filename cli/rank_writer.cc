#include "cli/rank_writer.h"

#include <arrow/io/compressed.h>
#include <arrow/io/interfaces.h>
#include <arrow/memory_pool.h>
#include <arrow/util/compression.h>

#include <filesystem>
#include <set>

#include "cli/read/arrow_calls.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

// Arrow's writers write from their destructors too, so a failure is returned and not thrown.
class FileSink final : public arrow::io::OutputStream {
 public:
  explicit FileSink(OutputFile& output) : output_(output) {}

  arrow::Status Close() override {
    closed_ = true;
    return arrow::Status::OK();
  }
  bool closed() const override { return closed_; }
  arrow::Result<std::int64_t> Tell() const override { return position_; }

  using OutputStream::Write;
  arrow::Status Write(const void* bytes, std::int64_t count) override {
    try {
      output_.write({static_cast<const char*>(bytes), static_cast<std::size_t>(count)});
    } catch (const Failure& failure) {
      return arrow::Status::IOError(failure.what());
    }
    position_ += count;
    return arrow::Status::OK();
  }

 private:
  OutputFile& output_;
  std::int64_t position_ = 0;
  bool closed_ = false;
};

Sink compressed(const Sink& sink, arrow::Compression::type compression) {
  constexpr int kQuickLevel = 3;
  const auto codec = value_of(arrow::util::Codec::Create(compression, kQuickLevel));
  return value_of(
      arrow::io::CompressedOutputStream::Make(codec.get(), sink, arrow::system_memory_pool()));
}

}  // namespace

std::unique_ptr<RankWriter> open_rank_writer(OutputFile& output, const std::string& path,
                                             const RankColumns& columns, Listener& listener) {
  Sink sink = std::make_shared<FileSink>(output);
  std::filesystem::path name = lower_case(path);
  if (name.extension() == ".gz" || name.extension() == ".zst") {
    sink = compressed(
        sink, name.extension() == ".gz" ? arrow::Compression::GZIP : arrow::Compression::ZSTD);
    name = name.stem();
  }
  const std::string extension = name.extension();
  if (extension == ".parquet" || extension == ".pq") {
    return open_arrow_writer(sink, ArrowFormat::kParquet, columns);
  }
  if (extension == ".arrow" || extension == ".feather" || extension == ".ipc") {
    return open_arrow_writer(sink, ArrowFormat::kFile, columns);
  }
  if (extension == ".arrows") return open_arrow_writer(sink, ArrowFormat::kStream, columns);

  const std::set<std::string> others = {".json",   ".jsonl", ".ndjson", ".xls",  ".xlsx",
                                        ".xml",    ".npy",   ".orc",    ".avro", ".db",
                                        ".sqlite", ".zip",   ".xz",     ".bz2",  ".lz4"};
  if (others.contains(extension)) {
    listener.warn(concat(path,
                         ": this is written as CSV, whatever its name says; the extensions "
                         "that we write are .csv, .tsv, .parquet, .arrow, .gz and .zst"));
  }
  return open_csv_writer(sink, extension == ".tsv" ? '\t' : ',', output.is_terminal(), columns,
                         listener);
}

}  // namespace linkrank::cli
