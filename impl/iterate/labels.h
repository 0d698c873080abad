#pragma once

#include "impl/core/buffer.h"

namespace linkrank {

// Where each column's rank lies while it is iterated. The rows have consecutive labels, in an order
// of the arrangement's choosing. The last label, `shared`, stands for all vertices that have no row
// because they always have the same rank.
struct Labels {
  Buffer<u32> of_columns;  // empty if each column is its own label
  Buffer<u32> columns;     // by label; likewise
  u32 first_row = 0;
  u32 rows = 0;
  u32 shared = 0;

  LINKRANK_HOST_DEVICE u32 of(u64 column) const {
    return of_columns.empty() ? static_cast<u32>(column) : lesser(of_columns[column], shared);
  }

  LINKRANK_HOST_DEVICE u64 column(u64 label) const {
    return columns.empty() ? label : columns[label];
  }

  LINKRANK_HOST_DEVICE u64 count() const { return u64{shared} + 1; }
};

}  // namespace linkrank
