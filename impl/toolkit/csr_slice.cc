// Matrices made of another's rows and columns. Entries of a row keep their storage order.
#include "impl/exec/rows.h"
#include "impl/toolkit/csr.h"
#include "impl/toolkit/permutation.h"

namespace linkrank {
namespace {

// New rows: where each starts, and the old position of each entry.
template <class Index>
struct Selection {
  Buffer<u64> offsets;
  Buffer<Index> positions;
};

template <class Exec, class Index>
Selection<Index> take_rows(Exec& exec, const Csr<Index>& csr, const Buffer<Index>& rows) {
  require_countable<Index>(rows.size(), "rows");
  const Buffer<u64> offsets = offsets_of(exec, rows.size(), [=] LINKRANK_KERNEL(u64 row) {
    return csr.indptr[rows[row] + 1] - csr.indptr[rows[row]];
  });
  const u64 count = read_last(exec, offsets);
  require_countable<Index>(count, "entries");
  const Buffer<Index> positions = exec.template allocate<Index>(count);
  for_each_entry(exec, offsets, positions.size(), [=] LINKRANK_KERNEL(u64 row, u64 entry) {
    positions[entry] = static_cast<Index>(csr.indptr[rows[row]] + (entry - offsets[row]));
  });
  return {offsets, positions};
}

// The matrix of some of another's entries, with these columns.
template <class Exec, class Index>
Csr<Index> assemble(Exec& exec, const Csr<Index>& csr, const Selection<Index>& rows,
                    u64 column_count, const Buffer<Index>& columns) {
  Csr<Index> result{{rows.offsets.size() - 1, column_count},
                    import_integers<Index>(exec, array_of(rows.offsets)),
                    columns,
                    csr.ids.empty() ? rows.positions : gather(exec, csr.ids, rows.positions)};
  result.sorted = has_sorted_rows(exec, result);
  return result;
}

// A list of distinct columns, sorted so that it takes no memory for the columns it leaves out.
template <class Index>
struct ColumnList {
  static constexpr Index kAbsent = ~Index{0};

  Buffer<Index> columns;
  Buffer<Index> places;  // in the list as it was given

  LINKRANK_HOST_DEVICE Index place_of(Index column) const {
    const u64 i = lower_bound(columns, 0, columns.size(), column);
    return i < columns.size() && columns[i] == column ? places[i] : kAbsent;
  }
};

template <class Index, class Exec>
ColumnList<Index> import_column_list(Exec& exec, const Array& columns, u64 column_count) {
  require_countable<Index>(columns.length, "columns");
  ColumnList<Index> list{import_indexes<Index>(exec, columns, column_count, "columns"),
                         sequence<Index>(exec, columns.length)};
  exec.sort(list.columns, list.places, 0, bits_below(column_count));
  const u64 at = exec.template reduce<Min>(columns.length, [=] LINKRANK_KERNEL(u64 i) {
    return i > 0 && list.columns[i] == list.columns[i - 1] ? u64{list.places[i]} : kNotFound;
  });
  if (at != kNotFound) {
    fail(Status::kInvalidArgument, describe_element(exec.host(), columns, at),
         ", which repeats an earlier one");
  }
  return list;
}

}  // namespace

template <class Index, class Exec>
Csr<Index> slice_range(Exec& exec, const Csr<Index>& csr, u64 begin, u64 end) {
  require(end <= csr.shape.rows, "end is ", end, ", beyond the ", csr.shape.rows, " rows");
  require(begin <= end, "begin is ", begin, ", after end, which is ", end);
  const Index first = read(exec, csr.indptr, begin);
  const u64 count = read(exec, csr.indptr, end) - first;
  Csr<Index> result{
      {end - begin, csr.shape.columns},
      tabulate<Index>(exec, end - begin + 1,
                      [=] LINKRANK_KERNEL(u64 i) { return csr.indptr[begin + i] - first; }),
      clone(exec, csr.indices.slice(first, count)),
      tabulate<Index>(exec, count, [=] LINKRANK_KERNEL(u64 i) { return csr.id(first + i); })};
  result.sorted = csr.sorted || has_sorted_rows(exec, result);
  return result;
}

template <class Index, class Exec>
Csr<Index> slice_rows(Exec& exec, const Csr<Index>& csr, const Array& rows) {
  const Selection<Index> taken =
      take_rows(exec, csr, import_indexes<Index>(exec, rows, csr.shape.rows, "rows"));
  return assemble(exec, csr, taken, csr.shape.columns, gather(exec, csr.indices, taken.positions));
}

template <class Index, class Exec>
Csr<Index> slice_matrix(Exec& exec, const Csr<Index>& csr, const Array& rows,
                        const Array& columns) {
  const Selection<Index> taken =
      take_rows(exec, csr, import_indexes<Index>(exec, rows, csr.shape.rows, "rows"));
  const ColumnList<Index> list = import_column_list<Index>(exec, columns, csr.shape.columns);
  const Buffer<Index> new_columns = tabulate<Index>(
      exec, taken.positions.size(),
      [=] LINKRANK_KERNEL(u64 i) { return list.place_of(csr.indices[taken.positions[i]]); });
  const Buffer<u64> kept = select_indexes<u64>(
      exec, new_columns.size(),
      [=] LINKRANK_KERNEL(u64 i) { return new_columns[i] != ColumnList<Index>::kAbsent; });
  const Buffer<u64> offsets = tabulate<u64>(exec, rows.length + 1, [=] LINKRANK_KERNEL(u64 row) {
    return lower_bound(kept, 0, kept.size(), taken.offsets[row]);
  });
  return assemble(exec, csr, {offsets, gather(exec, taken.positions, kept)}, columns.length,
                  gather(exec, new_columns, kept));
}

template <class Index, class Exec>
Csr<Index> reorder(Exec& exec, const Csr<Index>& csr, const Array& new_rows,
                   const Array& new_columns) {
  require_length(new_rows, csr.shape.rows, "one for each row");
  require_length(new_columns, csr.shape.columns, "one for each column");
  const Buffer<Index> old_rows = invert_permutation(
      exec, import_indexes<Index>(exec, new_rows, csr.shape.rows, "rows"), new_rows.name);
  const Buffer<Index> relabel =
      import_indexes<Index>(exec, new_columns, csr.shape.columns, "columns");
  invert_permutation(exec, relabel, new_columns.name);
  const Selection<Index> taken = take_rows(exec, csr, old_rows);
  return assemble(exec, csr, taken, csr.shape.columns,
                  gather(exec, relabel, gather(exec, csr.indices, taken.positions)));
}

LINKRANK_INSTANTIATE_CSR(slice_range);
LINKRANK_INSTANTIATE_CSR(slice_rows);
LINKRANK_INSTANTIATE_CSR(slice_matrix);
LINKRANK_INSTANTIATE_CSR(reorder);

}  // namespace linkrank
