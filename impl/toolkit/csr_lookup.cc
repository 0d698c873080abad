// Lookups are binary searches. If the matrix is unsorted, the rows asked for are sorted first, each
// once: scanning would cost a long row's length for every cell in it.
#include "impl/exec/rows.h"
#include "impl/toolkit/csr.h"

namespace linkrank {
namespace {

// A checked list, or a single value that stands for a list of them.
template <class Index>
struct Broadcast {
  Buffer<Index> values;

  LINKRANK_HOST_DEVICE Index operator[](u64 i) const { return values[values.size() == 1 ? 0 : i]; }
};

// Each cell's entries, as a range of those of `sorted`. Sorting is stable, so it is in storage
// order.
template <class Index>
struct Matches {
  Broadcast<Index> rows;
  Broadcast<Index> columns;
  Csr<Index> sorted;
  Broadcast<Index> sorted_rows;

  LINKRANK_HOST_DEVICE u64 row_end(u64 cell) const { return sorted.indptr[sorted_rows[cell] + 1]; }
  LINKRANK_HOST_DEVICE u64 begin(u64 cell) const {
    return lower_bound(sorted.indices, sorted.indptr[sorted_rows[cell]], row_end(cell),
                       columns[cell]);
  }
};

template <class Exec, class Index>
Matches<Index> match(Exec& exec, const Csr<Index>& csr, const Cells& cells) {
  const Buffer<Index> rows = import_indexes<Index>(exec, cells.rows, csr.shape.rows, "rows");
  const Buffer<Index> columns =
      import_indexes<Index>(exec, cells.columns, csr.shape.columns, "columns");
  if (csr.sorted) return {{rows}, {columns}, csr, {rows}};

  Buffer<Index> ascending = clone(exec, rows);
  Buffer<Index> no_values;
  exec.sort(ascending, no_values, 0, bits_below(csr.shape.rows));
  const Buffer<Index> distinct =
      gather(exec, ascending, select_indexes<u64>(exec, rows.size(), [=] LINKRANK_KERNEL(u64 i) {
               return i == 0 || ascending[i] != ascending[i - 1];
             }));
  const Buffer<Index> places = tabulate<Index>(exec, rows.size(), [=] LINKRANK_KERNEL(u64 i) {
    return lower_bound(distinct, 0, distinct.size(), rows[i]);
  });
  return {{rows}, {columns}, sort_rows(exec, slice_rows(exec, csr, array_of(distinct))), {places}};
}

}  // namespace

template <class Index, class Exec>
void write_row_counts(Exec& exec, const Csr<Index>& csr, const Array& rows, const Array& counts) {
  const Buffer<Index> asked = import_indexes<Index>(exec, rows, csr.shape.rows, "rows");
  const Buffer<Index> lengths = tabulate<Index>(exec, asked.size(), [=] LINKRANK_KERNEL(u64 i) {
    return csr.indptr[asked[i] + 1] - csr.indptr[asked[i]];
  });
  export_values(exec, as_signed(lengths), counts);
}

template <class Index, class Exec>
void find_first_entries(Exec& exec, const Csr<Index>& csr, const Cells& cells, const Array& found,
                        const Array& ids) {
  constexpr Index kNone = ~Index{0};
  const Matches<Index> matches = match(exec, csr, cells);
  const Buffer<Index> first_ids =
      tabulate<Index>(exec, cells.count(), [=] LINKRANK_KERNEL(u64 cell) {
        const u64 entry = matches.begin(cell);
        const bool exists =
            entry < matches.row_end(cell) && matches.sorted.indices[entry] == matches.columns[cell];
        return exists ? matches.sorted.id(entry) : kNone;
      });
  export_values(exec, as_signed(first_ids), ids);
  const auto exists = [=] LINKRANK_KERNEL(u64 cell) { return first_ids[cell] != kNone; };
  if (found.given()) export_values(exec, tabulate<u8>(exec, cells.count(), exists), found);
}

template <class Index, class Exec>
Table find_all_entries(Exec& exec, const Csr<Index>& csr, const Cells& cells) {
  const Matches<Index> matches = match(exec, csr, cells);
  const Buffer<Index> begins = tabulate<Index>(
      exec, cells.count(), [=] LINKRANK_KERNEL(u64 cell) { return matches.begin(cell); });
  const Buffer<u64> offsets = offsets_of(exec, cells.count(), [=] LINKRANK_KERNEL(u64 cell) {
    return upper_bound(matches.sorted.indices, begins[cell], matches.row_end(cell),
                       matches.columns[cell]) -
           begins[cell];
  });
  const u64 count = read_last(exec, offsets);
  const Buffer<Index> rows = exec.template allocate<Index>(count);
  const Buffer<Index> columns = exec.template allocate<Index>(count);
  const Buffer<Index> ids = exec.template allocate<Index>(count);
  for_each_entry(exec, offsets, count, [=] LINKRANK_KERNEL(u64 cell, u64 i) {
    rows[i] = matches.rows[cell];
    columns[i] = matches.columns[cell];
    ids[i] = matches.sorted.id(begins[cell] + (i - offsets[cell]));
  });
  return {TableColumn(as_signed(rows)), TableColumn(as_signed(columns)),
          TableColumn(as_signed(ids))};
}

LINKRANK_INSTANTIATE_CSR(write_row_counts);
LINKRANK_INSTANTIATE_CSR(find_first_entries);
LINKRANK_INSTANTIATE_CSR(find_all_entries);

}  // namespace linkrank
