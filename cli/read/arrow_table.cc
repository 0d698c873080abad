// Parquet and Arrow files as tables.
#include <arrow/buffer.h>
#include <arrow/io/file.h>
#include <arrow/io/memory.h>
#include <arrow/ipc/reader.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/file_reader.h>
#include <unistd.h>

#include <set>

#include "cli/read/arrow_calls.h"
#include "cli/read/arrow_cells.h"
#include "cli/read/parallel.h"
#include "cli/read/table.h"

namespace linkrank::cli {
namespace {

using Batch = std::shared_ptr<arrow::RecordBatch>;
using File = std::shared_ptr<arrow::io::RandomAccessFile>;

// Batches that follow one another, and then none.
using Batches = std::function<Batch()>;

class Stream final : public arrow::io::InputStream {
 public:
  explicit Stream(Input& input) : input_(input) {}

  arrow::Status Close() override { return arrow::Status::OK(); }
  bool closed() const override { return false; }
  arrow::Result<std::int64_t> Tell() const override { return position_; }

  arrow::Result<std::int64_t> Read(std::int64_t count, void* place) override {
    const auto done = static_cast<std::int64_t>(input_.read(static_cast<char*>(place), count));
    position_ += done;
    return done;
  }

  arrow::Result<std::shared_ptr<arrow::Buffer>> Read(std::int64_t count) override {
    ARROW_ASSIGN_OR_RAISE(auto bytes, arrow::AllocateResizableBuffer(count, counted_pool()));
    ARROW_RETURN_NOT_OK(bytes->Resize(value_of(Read(count, bytes->mutable_data())), false));
    return bytes;
  }

 private:
  Input& input_;
  std::int64_t position_ = 0;
};

class ArrowTable : public Table {
 public:
  void scan(const Selection& selection, const Prepare& prepare) final {
    std::set<int> distinct;
    for (const std::size_t column : selection.columns) {
      if (column == kAbsent) continue;
      const arrow::Field& field = *schema_->field(static_cast<int>(column));
      if (holds_cells(*field.type())) {
        distinct.insert(static_cast<int>(column));
      } else if (!selection.passes_over(column)) {
        fail("the column ", in_quotes(field.name()), " holds ", field.type()->name(),
             ", and not numbers or text; cast it, or pick another");
      }
    }
    fields_.assign(distinct.begin(), distinct.end());
    Columns columns;
    for (const std::size_t column : selection.columns) {
      const auto found = std::ranges::find(fields_, static_cast<int>(column));
      columns.push_back(found == fields_.end() ? kAbsent : found - fields_.begin());
    }
    run_in_order(reader_.threads, [&]() -> Task {
      const Batches batches = next_part();
      if (!batches) return {};
      return [&, batches](const Turn& turn) { read_part(batches, columns, prepare, turn); };
    });
  }

 protected:
  ArrowTable(Input& input, const Reader& reader) : input_(input), reader_(reader) {
    name = input.name;
  }

  void set_schema(std::shared_ptr<arrow::Schema> schema) {
    schema_ = std::move(schema);
    first = schema_->field_names();
  }

  // Both formats have their index at the end, so what cannot be sought in is held in memory.
  File open_to_seek() {
    if (input_.descriptor) {
      return value_of(arrow::io::ReadableFile::Open(dup(*input_.descriptor), counted_pool()));
    }
    constexpr std::size_t kStep = 64 << 10;
    for (std::size_t added = kStep; added == kStep;) {
      added = input_.read(held_.extend(kStep), kStep);
      held_.resize(held_.size() - kStep + added);
    }
    return std::make_shared<arrow::io::BufferReader>(
        std::make_shared<arrow::Buffer>(text_of(held_)));
  }

  // A part that one thread can read alone, with only `fields_`; none at the end.
  virtual Batches next_part() = 0;

  std::int64_t batch_rows() const {
    return std::max<std::int64_t>(static_cast<std::int64_t>(reader_.block_bytes / 16), 1);
  }

  Input& input_;
  const Reader& reader_;
  std::vector<int> fields_;

 private:
  void read_part(const Batches& batches, const Columns& columns, const Prepare& prepare,
                 const Turn& turn) {
    std::vector<std::pair<Commit, std::size_t>> waiting;
    const auto commit_waiting = [&] {
      turn.wait();
      for (auto& [commit, count] : waiting)
        std::exchange(commit, {})(std::exchange(row_, row_ + count));
      waiting.clear();
    };
    while (const Batch batch = batches()) {
      const Rows rows = rows_of(*batch, columns);
      try {
        waiting.emplace_back(prepare(rows), rows.count);
      } catch (const BadLine& fault) {
        commit_waiting();
        fail("row ", row_ + fault.line, ": ", fault.what());
      }
      if (turn.has_come()) commit_waiting();
    }
    commit_waiting();
  }

  std::shared_ptr<arrow::Schema> schema_;
  Buffer<char> held_;
  std::uint64_t row_ = 1;
};

class ParquetTable final : public ArrowTable {
 public:
  ParquetTable(Input& input, const Reader& reader)
      : ArrowTable(input, reader), file_(open_to_seek()) {
    const auto whole = open(nullptr);
    metadata_ = whole->parquet_reader()->metadata();
    for (const auto& field : whole->manifest().schema_fields) leaves_.push_back(field.column_index);
    std::shared_ptr<arrow::Schema> schema;
    check(whole->GetSchema(&schema));
    set_schema(schema);
  }

 private:
  std::shared_ptr<parquet::arrow::FileReader> open(
      std::shared_ptr<parquet::FileMetaData> metadata) const {
    parquet::ReaderProperties pages(counted_pool());
    pages.enable_buffered_stream();
    pages.set_page_checksum_verification(true);
    parquet::ArrowReaderProperties batches;
    batches.set_pre_buffer(false);
    batches.set_batch_size(batch_rows());
    parquet::arrow::FileReaderBuilder builder;
    check(builder.Open(file_, pages, std::move(metadata)));
    return value_of(builder.memory_pool(counted_pool())->properties(batches)->Build());
  }

  Batches next_part() override {
    if (group_ == metadata_->num_row_groups()) return {};
    reader_.listener.advance(static_cast<double>(group_) / metadata_->num_row_groups());
    std::vector<int> leaves(fields_.size());
    std::ranges::transform(fields_, leaves.begin(), [&](int field) { return leaves_[field]; });
    return [leaves, group = group_++, file = open(metadata_),
            batches = std::shared_ptr<arrow::RecordBatchReader>()]() mutable {
      if (!batches) batches = value_of(file->GetRecordBatchReader({group}, leaves));
      const Batch batch = value_of(batches->Next());
      if (batch) check(batch->ValidateFull());
      return batch;
    };
  }

  File file_;
  std::shared_ptr<parquet::FileMetaData> metadata_;
  std::vector<int> leaves_;  // each field's column in the file, where nested fields take several
  int group_ = 0;
};

// A file holds a stream, but only its index tells that none of it is missing.
class IpcTable final : public ArrowTable {
 public:
  IpcTable(Input& input, bool indexed, const Reader& reader) : ArrowTable(input, reader) {
    options_.memory_pool = counted_pool();
    options_.use_threads = false;
    if (indexed) {
      file_ = open_to_seek();
      set_schema(value_of(arrow::ipc::RecordBatchFileReader::Open(file_, options_))->schema());
    } else {
      stream_ = value_of(
          arrow::ipc::RecordBatchStreamReader::Open(std::make_shared<Stream>(input), options_));
      set_schema(stream_->schema());
    }
  }

 private:
  Batch next_batch() {
    if (stream_) {
      const Batch batch = value_of(stream_->Next());
      if (!batch && !input_.peek(1).empty()) fail("more follows the end of the Arrow stream");
      return batch ? value_of(batch->SelectColumns(fields_)) : nullptr;
    }
    if (!index_) {
      options_.included_fields = fields_;
      index_ = value_of(arrow::ipc::RecordBatchFileReader::Open(file_, options_));
    }
    if (batch_ == index_->num_record_batches()) return nullptr;
    reader_.listener.advance(static_cast<double>(batch_) / index_->num_record_batches());
    return value_of(index_->ReadRecordBatch(batch_++));
  }

  Batches next_part() override {
    const Batch whole = next_batch();
    if (!whole) return {};
    return [whole, step = batch_rows(), row = std::int64_t{0}]() mutable -> Batch {
      if (row == 0) check(whole->ValidateFull());
      return row < whole->num_rows() ? whole->Slice(std::exchange(row, row + step), step) : nullptr;
    };
  }

  arrow::ipc::IpcReadOptions options_;
  File file_;
  std::shared_ptr<arrow::ipc::RecordBatchFileReader> index_;
  std::shared_ptr<arrow::RecordBatchReader> stream_;
  int batch_ = 0;
};

}  // namespace

std::unique_ptr<Table> open_arrow_table(Input& input, Format format, const Reader& reader) {
  if (format == Format::kParquet) return std::make_unique<ParquetTable>(input, reader);
  return std::make_unique<IpcTable>(input, format == Format::kArrowFile, reader);
}

}  // namespace linkrank::cli
