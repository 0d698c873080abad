// Matrices in compressed sparse rows. Index is u32 or u64, and holds what callers see as int32 or
// int64. Operations take a matrix that is on their back end, and check the arrays they are given.
#pragma once

#include "impl/core/table.h"
#include "impl/exec/transfer.h"

namespace linkrank {

struct Shape {
  u64 rows;
  u64 columns;
};

template <class Index>
struct Csr {
  using Signed = std::make_signed_t<Index>;
  static constexpr u64 kLargest = std::numeric_limits<Signed>::max();

  Shape shape;
  Buffer<Index> indptr;
  Buffer<Index> indices;
  Buffer<Index> ids;  // empty if they are the entries' positions
  bool sorted;

  LINKRANK_HOST_DEVICE u64 entries() const { return indices.size(); }
  LINKRANK_HOST_DEVICE Index id(u64 entry) const {
    return ids.empty() ? static_cast<Index>(entry) : ids[entry];
  }
};

template <class Exec, class Index>
Csr<Index> local(Exec& exec, const Csr<Index>& csr) {
  return {csr.shape, local(exec, csr.indptr), local(exec, csr.indices), local(exec, csr.ids),
          csr.sorted};
}

// As the caller's type, so that a copy to an array of that type needs no check.
template <class Index>
Buffer<std::make_signed_t<Index>> as_signed(const Buffer<Index>& values) {
  return values.template as<std::make_signed_t<Index>>();
}

template <class Index>
void require_countable(u64 count, const char* counted) {
  if (count > Csr<Index>::kLargest) {
    fail(Status::kOverflow, count, " ", counted, " do not fit a matrix of ",
         name_of(kTypeOf<typename Csr<Index>::Signed>));
  }
}

// ---- csr_convert.cc

template <class Index, class Exec>
Csr<Index> import_csr(Exec& exec, Shape shape, const Array& indptr, const Array& indices,
                      const Array& ids);

template <class Index, class Exec>
Csr<Index> import_coo(Exec& exec, Shape shape, const Array& rows, const Array& columns,
                      const Array& ids);

// Writes the columns and ids of the entries from `first` on.
template <class Index, class Exec>
void export_entries(Exec& exec, const Csr<Index>& csr, u64 first, u64 count, const Array& columns,
                    const Array& ids);

struct CooOrder {
  bool rows_sorted;
  bool columns_sorted;
};

template <class Index, class Exec>
CooOrder export_coo(Exec& exec, const Csr<Index>& csr, bool by_id, const Array& rows,
                    const Array& columns, const Array& ids);

// ---- csr_order.cc

// Reads the arrays, whatever `sorted` says.
template <class Index, class Exec>
bool has_sorted_rows(Exec& exec, const Csr<Index>& csr);

template <class Index, class Exec>
bool has_duplicate(Exec& exec, const Csr<Index>& csr);

template <class Index, class Exec>
Csr<Index> sort_rows(Exec& exec, const Csr<Index>& csr);

template <class Index, class Exec>
Csr<Index> transpose(Exec& exec, const Csr<Index>& csr);

// ---- csr_slice.cc

template <class Index, class Exec>
Csr<Index> slice_range(Exec& exec, const Csr<Index>& csr, u64 begin, u64 end);

template <class Index, class Exec>
Csr<Index> slice_rows(Exec& exec, const Csr<Index>& csr, const Array& rows);

template <class Index, class Exec>
Csr<Index> slice_matrix(Exec& exec, const Csr<Index>& csr, const Array& rows, const Array& columns);

template <class Index, class Exec>
Csr<Index> reorder(Exec& exec, const Csr<Index>& csr, const Array& new_rows,
                   const Array& new_columns);

// ---- csr_lookup.cc

// Two lists of one length, or one list and a single value that goes with all of it.
struct Cells {
  Array rows;
  Array columns;

  u64 count() const { return rows.length == 1 ? columns.length : rows.length; }
};

template <class Index, class Exec>
void write_row_counts(Exec& exec, const Csr<Index>& csr, const Array& rows, const Array& counts);

// Writes whether each cell has an entry, and its first entry's id or -1.
template <class Index, class Exec>
void find_first_entries(Exec& exec, const Csr<Index>& csr, const Cells& cells, const Array& found,
                        const Array& ids);

// The row, column and id of every entry of the cells.
template <class Index, class Exec>
Table find_all_entries(Exec& exec, const Csr<Index>& csr, const Cells& cells);

}  // namespace linkrank

#define LINKRANK_INSTANTIATE_CSR(function) \
  LINKRANK_INSTANTIATE(function, u32);     \
  LINKRANK_INSTANTIATE(function, u64)
