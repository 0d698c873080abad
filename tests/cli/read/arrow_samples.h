// Makes files with Arrow's own writers.
#pragma once

#include <arrow/type.h>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace linkrank::test {

using Array = std::shared_ptr<arrow::Array>;
using SampleColumns = std::vector<std::pair<std::string, Array>>;

// A null pointer gives a null.
Array texts(std::initializer_list<const char*> values);
Array cast(const Array& array, const std::shared_ptr<arrow::DataType>& type);

// In row groups or batches of `rows`.
std::string as_parquet(const SampleColumns& columns, std::int64_t rows);
std::string as_arrow_file(const SampleColumns& columns, std::int64_t rows);
std::string as_arrow_stream(const SampleColumns& columns, std::int64_t rows);

std::shared_ptr<arrow::Table> table_of(const SampleColumns& columns);
std::string zstd_packed(const std::string& bytes);

}  // namespace linkrank::test
