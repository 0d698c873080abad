#include "cli/read/arrow_cells.h"

#include <arrow/array.h>
#include <arrow/compute/cast.h>
#include <arrow/compute/exec.h>
#include <arrow/record_batch.h>
#include <arrow/type_traits.h>

#include <cmath>

#include "cli/read/arrow_calls.h"
#include "cli/read/lines.h"

namespace linkrank::cli {
namespace {

using Storage = std::vector<std::shared_ptr<arrow::Array>>;

// The type that holds the same values exactly, among the few that become cells; or none.
std::shared_ptr<arrow::DataType> plain_type(const arrow::DataType& type) {
  const arrow::Type::type id = type.id();
  if (id == arrow::Type::DICTIONARY) {
    return plain_type(*static_cast<const arrow::DictionaryType&>(type).value_type());
  }
  if (id == arrow::Type::UINT64) return arrow::uint64();
  if (arrow::is_integer(id) || id == arrow::Type::NA) return arrow::int64();
  if (arrow::is_floating(id)) return arrow::float64();
  if (arrow::is_decimal(id)) return arrow::large_utf8();
  const bool bytes = arrow::is_base_binary_like(id) || arrow::is_binary_view_like(id) ||
                     id == arrow::Type::FIXED_SIZE_BINARY;
  return bytes ? arrow::large_binary() : nullptr;
}

std::shared_ptr<arrow::Array> cast(const std::shared_ptr<arrow::Array>& array,
                                   const std::shared_ptr<arrow::DataType>& type) {
  if (array->type()->Equals(type)) return array;
  arrow::compute::ExecContext context(counted_pool());
  return value_of(
      arrow::compute::Cast(*array, type, arrow::compute::CastOptions::Safe(), &context));
}

Cell text_cell(std::string_view text) {
  if (text.size() > kLongestRow) fail("a field is longer than the limit of 16 MiB");
  const char* begin = text.data();
  return {{begin}, static_cast<std::uint32_t>(text.size()), Cell::kBare};
}

// A decimal's scale pads whole numbers, as in 5.000000000.
std::string_view without_zero_fraction(std::string_view number) {
  const std::size_t last = number.find_last_not_of('0');
  return last != std::string_view::npos && number[last] == '.' ? number.substr(0, last) : number;
}

template <class Array, class Convert>
Buffer<Cell> each_cell(const arrow::Array& array, const Convert& convert) {
  const auto& typed = static_cast<const Array&>(array);
  const bool has_nulls = typed.null_count() > 0;
  Buffer<Cell> cells(typed.length());
  for (std::int64_t row = 0, count = typed.length(); row < count; ++row) {
    cells[row] = has_nulls && typed.IsNull(row) ? text_cell("") : convert(typed.GetView(row));
  }
  return cells;
}

Buffer<Cell> cells_of(std::shared_ptr<arrow::Array> array, Storage& storage) {
  array = storage.emplace_back(cast(array, plain_type(*array->type())));
  const auto integer_cell = [](std::int64_t value) {
    return Cell{{.integer = value}, 0, Cell::kInteger};
  };
  switch (array->type_id()) {
    case arrow::Type::INT64:
      return each_cell<arrow::Int64Array>(*array, integer_cell);
    case arrow::Type::UINT64: {
      bool fits = true;
      Buffer<Cell> cells = each_cell<arrow::UInt64Array>(*array, [&](std::uint64_t value) {
        fits &= value <= INT64_MAX;
        return integer_cell(static_cast<std::int64_t>(value));
      });
      return fits ? std::move(cells) : cells_of(cast(array, arrow::large_utf8()), storage);
    }
    case arrow::Type::DOUBLE:
      return each_cell<arrow::DoubleArray>(*array, [](double value) {
        return std::isnan(value) ? text_cell("") : Cell{{.real = value}, 0, Cell::kReal};
      });
    case arrow::Type::LARGE_STRING:
      return each_cell<arrow::LargeStringArray>(
          *array, [](std::string_view number) { return text_cell(without_zero_fraction(number)); });
    default:
      return each_cell<arrow::LargeBinaryArray>(*array, text_cell);
  }
}

}  // namespace

bool holds_cells(const arrow::DataType& type) { return plain_type(type) != nullptr; }

Rows rows_of(const arrow::RecordBatch& batch, const Columns& columns) {
  const auto storage = std::make_shared<Storage>();
  Rows rows{.count = static_cast<std::size_t>(batch.num_rows()), .storage = storage};
  rows.columns.resize(columns.size());
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (columns[index] == kAbsent) continue;
    rows.columns[index] = cells_of(batch.column(static_cast<int>(columns[index])), *storage);
  }
  return rows;
}

}  // namespace linkrank::cli
