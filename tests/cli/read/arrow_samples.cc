#include "tests/cli/read/arrow_samples.h"

#include <arrow/array/builder_binary.h>
#include <arrow/compute/cast.h>
#include <arrow/io/compressed.h>
#include <arrow/io/memory.h>
#include <arrow/ipc/writer.h>
#include <arrow/table.h>
#include <arrow/util/compression.h>
#include <parquet/arrow/writer.h>

#include "cli/read/arrow_calls.h"

namespace linkrank::test {
namespace {

using cli::check;
using cli::value_of;

std::string written_by(const auto& write) {
  const auto sink = value_of(arrow::io::BufferOutputStream::Create());
  write(sink);
  return value_of(sink->Finish())->ToString();
}

std::string as_arrow(const SampleColumns& columns, std::int64_t rows, bool indexed) {
  return written_by([&](const auto& sink) {
    const auto table = table_of(columns);
    const auto writer = value_of(indexed ? arrow::ipc::MakeFileWriter(sink, table->schema())
                                         : arrow::ipc::MakeStreamWriter(sink, table->schema()));
    check(writer->WriteTable(*table, rows));
    check(writer->Close());
  });
}

}  // namespace

Array texts(std::initializer_list<const char*> values) {
  arrow::StringBuilder builder;
  for (const char* value : values) check(value ? builder.Append(value) : builder.AppendNull());
  return value_of(builder.Finish());
}

Array cast(const Array& array, const std::shared_ptr<arrow::DataType>& type) {
  return value_of(arrow::compute::Cast(*array, type));
}

std::shared_ptr<arrow::Table> table_of(const SampleColumns& columns) {
  arrow::FieldVector fields;
  arrow::ArrayVector arrays;
  for (const auto& [name, array] : columns) {
    fields.push_back(arrow::field(name, array->type()));
    arrays.push_back(array);
  }
  return arrow::Table::Make(arrow::schema(fields), arrays);
}

std::string as_parquet(const SampleColumns& columns, std::int64_t rows) {
  return written_by([&](const auto& sink) {
    check(parquet::arrow::WriteTable(
        *table_of(columns), arrow::default_memory_pool(), sink, rows,
        parquet::default_writer_properties(),
        parquet::ArrowWriterProperties::Builder().store_schema()->build()));
  });
}

std::string as_arrow_file(const SampleColumns& columns, std::int64_t rows) {
  return as_arrow(columns, rows, true);
}

std::string as_arrow_stream(const SampleColumns& columns, std::int64_t rows) {
  return as_arrow(columns, rows, false);
}

std::string zstd_packed(const std::string& bytes) {
  return written_by([&](const auto& sink) {
    const auto codec = value_of(arrow::util::Codec::Create(arrow::Compression::ZSTD));
    const auto stream = value_of(arrow::io::CompressedOutputStream::Make(codec.get(), sink));
    check(stream->Write(bytes));
    check(stream->Close());
  });
}

}  // namespace linkrank::test
