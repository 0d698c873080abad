// Delimited text as cells, through Arrow's CSV parser.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cli/read/tidy.h"

namespace linkrank::cli {

struct Split {
  Rows rows;
  Extent extent;
};

// `width` is how many fields a record should have. One that has not is read too: see its shape.
Split split(std::string_view text, const Dialect& dialect, std::size_t width,
            const Columns& columns, std::size_t most_records = SIZE_MAX);

using Fields = std::vector<std::string>;

struct Record {
  Fields fields;
  std::vector<bool> quoted;
  RecordShape shape;
};

// The first records, for working out how to read a file. They end early at a fault.
struct Sample {
  std::vector<Record> records;
  Extent extent;
};

Sample sample_of(std::string_view text, const Dialect& dialect, std::size_t most_records);

// None if there is no record, or it has a fault.
Fields first_fields(std::string_view text, const Dialect& dialect);

}  // namespace linkrank::cli
