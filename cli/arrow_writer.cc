// Ranks as Parquet or Arrow.
#include <arrow/array.h>
#include <arrow/compute/cast.h>
#include <arrow/compute/exec.h>
#include <arrow/ipc/writer.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/writer.h>

#include "cli/rank_writer.h"
#include "cli/read/arrow_calls.h"

namespace linkrank::cli {
namespace {

std::shared_ptr<arrow::Array> as_array(const Strings& texts,
                                       const std::shared_ptr<arrow::DataType>& type) {
  const arrow::LargeStringArray borrowed(
      std::ssize(texts), arrow::Buffer::Wrap(texts.offsets.data(), texts.offsets.size()),
      arrow::Buffer::Wrap(texts.bytes.data(), texts.bytes.size()));
  arrow::compute::ExecContext context(arrow::system_memory_pool());
  return value_of(
      arrow::compute::Cast(borrowed, type, arrow::compute::CastOptions::Safe(), &context));
}

std::shared_ptr<arrow::Schema> schema_of(const RankColumns& columns) {
  arrow::FieldVector fields;
  if (columns.has_users) fields.push_back(arrow::field("user", arrow::utf8()));
  fields.push_back(arrow::field("id", columns.integer_ids ? arrow::int64() : arrow::utf8()));
  fields.push_back(arrow::field("rank", arrow::float64()));
  return arrow::schema(fields);
}

// Both of Arrow's writers take batches by the same calls.
template <class Writer>
class BatchWriter final : public RankWriter {
 public:
  BatchWriter(Sink sink, std::shared_ptr<arrow::Schema> schema, std::shared_ptr<Writer> writer)
      : sink_(std::move(sink)), schema_(std::move(schema)), writer_(std::move(writer)) {}

  void write(const Strings& users, const Strings& ids, std::span<const double> ranks) override {
    if (ranks.empty()) return;
    arrow::ArrayVector arrays;
    if (users.size() > 0) arrays.push_back(as_array(users, arrow::utf8()));
    arrays.push_back(as_array(ids, schema_->GetFieldByName("id")->type()));
    arrays.push_back(std::make_shared<arrow::DoubleArray>(
        std::ssize(ranks), arrow::Buffer::Wrap(ranks.data(), ranks.size())));
    check(writer_->WriteRecordBatch(*arrow::RecordBatch::Make(schema_, std::ssize(ranks), arrays)));
  }

  void finish() override {
    check(writer_->Close());
    check(sink_->Close());
  }

 private:
  Sink sink_;
  std::shared_ptr<arrow::Schema> schema_;
  std::shared_ptr<Writer> writer_;
};

}  // namespace

std::unique_ptr<RankWriter> open_arrow_writer(const Sink& sink, ArrowFormat format,
                                              const RankColumns& columns) {
  const auto schema = schema_of(columns);
  arrow::MemoryPool* pool = arrow::system_memory_pool();
  if (format == ArrowFormat::kParquet) {
    parquet::WriterProperties::Builder properties;
    properties.memory_pool(pool)->compression(arrow::Compression::SNAPPY)->disable_dictionary();
    return std::make_unique<BatchWriter<parquet::arrow::FileWriter>>(
        sink, schema,
        value_of(parquet::arrow::FileWriter::Open(*schema, pool, sink, properties.build())));
  }
  arrow::ipc::IpcWriteOptions options;
  options.memory_pool = pool;
  return std::make_unique<BatchWriter<arrow::ipc::RecordBatchWriter>>(
      sink, schema,
      value_of(format == ArrowFormat::kFile ? arrow::ipc::MakeFileWriter(sink, schema, options)
                                            : arrow::ipc::MakeStreamWriter(sink, schema, options)));
}

}  // namespace linkrank::cli
