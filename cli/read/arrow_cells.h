// Arrow's typed columns as cells.
#pragma once

#include <arrow/type_fwd.h>

#include "cli/read/rows.h"

namespace linkrank::cli {

// Numbers and text do.
bool holds_cells(const arrow::DataType& type);

// `columns` are positions in the batch.
Rows rows_of(const arrow::RecordBatch& batch, const Columns& columns);

}  // namespace linkrank::cli
