// The order of entries. Sorting and transposing are stable radix sorts of all entries at once, so
// the lengths of rows do not matter.
#include <functional>

#include "impl/exec/rows.h"
#include "impl/toolkit/csr.h"

namespace linkrank {
namespace {

template <class Exec, class Index>
Buffer<Index> copy_of_ids(Exec& exec, const Csr<Index>& csr) {
  return tabulate<Index>(exec, csr.entries(), [=] LINKRANK_KERNEL(u64 i) { return csr.id(i); });
}

// Both halves of an entry ride through the sort in one word, which is faster than fetching them.
template <class Exec>
Csr<u32> transposed(Exec& exec, const Csr<u32>& csr) {
  const u64 count = csr.entries();
  Buffer<u64> packed = exec.template allocate<u64>(count);
  Buffer<u32> keys = exec.template allocate<u32>(count);
  for_each_entry(exec, csr.indptr, count, [=] LINKRANK_KERNEL(u64 row, u64 entry) {
    const u32 column = csr.indices[entry];
    packed[entry] = row << 32 | csr.id(entry);
    keys[entry] = column;
  });
  const Buffer<u32> indptr = group_by_key<u32>(exec, std::move(keys), csr.shape.columns, packed);
  const Buffer<u32> rows = exec.template allocate<u32>(count);
  const Buffer<u32> ids = exec.template allocate<u32>(count);
  exec.for_each(count, [=] LINKRANK_KERNEL(u64 i) {
    const u64 entry = packed[i];
    rows[i] = static_cast<u32>(entry >> 32);
    ids[i] = static_cast<u32>(entry);
  });
  return {{csr.shape.columns, csr.shape.rows}, indptr, rows, ids, true};
}

template <class Exec>
Csr<u64> transposed(Exec& exec, const Csr<u64>& csr) {
  Buffer<u64> order = sequence<u64>(exec, csr.entries());
  const Buffer<u64> indptr =
      group_by_key<u64>(exec, clone(exec, csr.indices), csr.shape.columns, order);
  return {{csr.shape.columns, csr.shape.rows},
          indptr,
          gather(exec, expand_rows<u64>(exec, csr.indptr, csr.entries()), order),
          csr.ids.empty() ? order : gather(exec, csr.ids, order),
          true};
}

// For shapes whose rows and columns do not fit one key.
template <class Exec, class Index>
Csr<Index> sort_rows_in_two_steps(Exec& exec, const Csr<Index>& csr) {
  Buffer<Index> order = sequence<Index>(exec, csr.entries());
  Buffer<Index> keys = clone(exec, csr.indices);
  exec.sort(keys, order, 0, bits_below(csr.shape.columns));
  keys = gather(exec, expand_rows<Index>(exec, csr.indptr, csr.entries()), order);
  exec.sort(keys, order, 0, bits_below(csr.shape.rows));
  return {csr.shape, csr.indptr, gather(exec, csr.indices, order),
          csr.ids.empty() ? order : gather(exec, csr.ids, order), true};
}

}  // namespace

template <class Index, class Exec>
bool has_sorted_rows(Exec& exec, const Csr<Index>& csr) {
  return count_neighbours(exec, csr.indptr, csr.indices, std::greater<Index>()) == 0;
}

template <class Index, class Exec>
bool has_duplicate(Exec& exec, const Csr<Index>& csr) {
  const Csr<Index> sorted = sort_rows(exec, csr);
  return count_neighbours(exec, sorted.indptr, sorted.indices, std::equal_to<Index>()) > 0;
}

template <class Index, class Exec>
Csr<Index> sort_rows(Exec& exec, const Csr<Index>& csr) {
  if (csr.sorted) return csr;
  const int column_bits = bits_below(csr.shape.columns);
  const int bits = column_bits + bits_below(csr.shape.rows);
  if (bits > 64) return sort_rows_in_two_steps(exec, csr);

  Buffer<u64> keys = exec.template allocate<u64>(csr.entries());
  for_each_entry(exec, csr.indptr, csr.entries(), [=] LINKRANK_KERNEL(u64 row, u64 entry) {
    keys[entry] = row << column_bits | csr.indices[entry];
  });
  Buffer<Index> ids = copy_of_ids(exec, csr);
  exec.sort(keys, ids, 0, bits);
  const u64 mask = (u64{1} << column_bits) - 1;
  const auto column_of = [=] LINKRANK_KERNEL(u64 i) { return keys[i] & mask; };
  return {csr.shape, csr.indptr, tabulate<Index>(exec, csr.entries(), column_of), ids, true};
}

template <class Index, class Exec>
Csr<Index> transpose(Exec& exec, const Csr<Index>& csr) {
  return transposed(exec, csr);
}

LINKRANK_INSTANTIATE_CSR(has_sorted_rows);
LINKRANK_INSTANTIATE_CSR(has_duplicate);
LINKRANK_INSTANTIATE_CSR(sort_rows);
LINKRANK_INSTANTIATE_CSR(transpose);

}  // namespace linkrank
