// Matrices to and from a caller's arrays.
#include "impl/exec/rows.h"
#include "impl/toolkit/csr.h"
#include "impl/toolkit/permutation.h"

namespace linkrank {
namespace {

template <class Index>
void require_size(Shape shape, u64 entries) {
  require_countable<Index>(shape.rows, "rows");
  require_countable<Index>(shape.columns, "columns");
  require_countable<Index>(entries, "entries");
}

// Negative ids are refused, since -1 is the answer for a cell without an entry.
template <class Index, class Exec>
Buffer<Index> import_entry_ids(Exec& exec, const Array& ids, u64 entries) {
  if (ids.given()) require_length(ids, entries, "one for each entry");
  const Buffer<Index> result = exec.template allocate<Index>(ids.length);
  if (const u64 at = exec.convert(ids, array_of(result)); at != kNotFound) {
    fail(Status::kInvalidArgument, describe_element(exec.host(), ids, at),
         " but must not be negative");
  }
  return result;
}

template <class Index, class Exec>
Buffer<Index> import_offsets(Exec& exec, const Array& indptr, u64 entries) {
  // Negative values stay in, and are caught below as too high.
  const Buffer<Index> offsets = exec.template allocate<Index>(indptr.length);
  exec.convert(indptr, array_of(as_signed(offsets)));
  const u64 last = offsets.size() - 1;
  const u64 at = find_first(exec, offsets.size(), [=] LINKRANK_KERNEL(u64 i) {
    if (i == 0 ? offsets[0] != 0 : offsets[i] < offsets[i - 1]) return true;
    return i == last ? offsets[i] != entries : offsets[i] > entries;
  });
  if (at == kNotFound) return offsets;
  const std::string element = describe_element(exec.host(), indptr, at);
  const i64 value = read(exec, as_signed(offsets), at);
  require(at > 0 || value == 0, element, " but must be 0");
  require(at == 0 || value >= read(exec, as_signed(offsets), at - 1), element,
          ", below the offset before it");
  fail(Status::kInvalidArgument, element, " but indices has ", entries, " elements");
}

}  // namespace

template <class Index, class Exec>
Csr<Index> import_csr(Exec& exec, Shape shape, const Array& indptr, const Array& indices,
                      const Array& ids) {
  require_size<Index>(shape, indices.length);
  require_length(indptr, shape.rows + 1, "one more than there are rows");
  Csr<Index> csr{shape, import_offsets<Index>(exec, indptr, indices.length),
                 import_indexes<Index>(exec, indices, shape.columns, "columns"),
                 import_entry_ids<Index>(exec, ids, indices.length)};
  csr.sorted = has_sorted_rows(exec, csr);
  return csr;
}

template <class Index, class Exec>
Csr<Index> import_coo(Exec& exec, Shape shape, const Array& rows, const Array& columns,
                      const Array& ids) {
  require_size<Index>(shape, rows.length);
  require_length(columns, rows.length, "as many as rows has");
  const Buffer<Index> given_rows = import_indexes<Index>(exec, rows, shape.rows, "rows");
  const Buffer<Index> given_columns =
      import_indexes<Index>(exec, columns, shape.columns, "columns");
  const Buffer<Index> given_ids = import_entry_ids<Index>(exec, ids, rows.length);
  Buffer<Index> order = sequence<Index>(exec, rows.length);
  const Buffer<Index> indptr = group_by_key<Index>(exec, given_rows, shape.rows, order);
  Csr<Index> csr{shape, indptr, gather(exec, given_columns, order),
                 given_ids.empty() ? order : gather(exec, given_ids, order)};
  csr.sorted = has_sorted_rows(exec, csr);
  return csr;
}

template <class Index, class Exec>
void export_entries(Exec& exec, const Csr<Index>& csr, u64 first, u64 count, const Array& columns,
                    const Array& ids) {
  export_values(exec, as_signed(csr.indices.slice(first, count)), columns);
  if (!ids.given()) return;
  const auto id_of = [=] LINKRANK_KERNEL(u64 i) { return csr.id(first + i); };
  export_values(exec, as_signed(tabulate<Index>(exec, count, id_of)), ids);
}

template <class Index, class Exec>
CooOrder export_coo(Exec& exec, const Csr<Index>& csr, bool by_id, const Array& rows,
                    const Array& columns, const Array& ids) {
  const u64 count = csr.entries();
  const Buffer<Index> stored_rows = expand_rows<Index>(exec, csr.indptr, count);
  if (!by_id || csr.ids.empty()) {
    export_values(exec, as_signed(stored_rows), rows);
    export_entries(exec, csr, 0, count, columns, ids);
    return {true, csr.sorted};
  }

  const Buffer<Index> order = invert_permutation(
      exec, import_indexes<Index>(exec, array_of(csr.ids, "csr.ids"), count, "entries"), "csr.ids");
  const Buffer<Index> row = gather(exec, stored_rows, order);
  const Buffer<Index> column = gather(exec, csr.indices, order);
  export_values(exec, as_signed(row), rows);
  export_values(exec, as_signed(column), columns);
  if (ids.given()) export_values(exec, as_signed(sequence<Index>(exec, count)), ids);

  constexpr u64 kColumnFalls = 1;
  constexpr u64 kRowFalls = 2;
  const u64 worst = exec.template reduce<Max>(count - 1, [=] LINKRANK_KERNEL(u64 i) -> u64 {
    if (row[i + 1] < row[i]) return kRowFalls;
    return row[i + 1] == row[i] && column[i + 1] < column[i] ? kColumnFalls : 0;
  });
  return {worst < kRowFalls, worst < kColumnFalls};
}

LINKRANK_INSTANTIATE_CSR(import_csr);
LINKRANK_INSTANTIATE_CSR(import_coo);
LINKRANK_INSTANTIATE_CSR(export_entries);
LINKRANK_INSTANTIATE_CSR(export_coo);

}  // namespace linkrank
