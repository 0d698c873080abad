// Questions about a matrix's rows and cells.
#include "capi/table.h"
#include "capi/toolkit/csr.h"

using namespace linkrank;
using namespace linkrank::capi;

namespace {

Cells checked_cells(const linkrank_csr* csr, const linkrank_array& rows,
                    const linkrank_array& columns) {
  const Context* context = required(csr, "csr").context.get();
  const Cells cells{checked(context, rows, "rows"), checked(context, columns, "columns")};
  require(rows.length == columns.length || rows.length == 1 || columns.length == 1, "rows has ",
          rows.length, " elements and columns has ", columns.length,
          ": they need one length, or one of them a single element");
  return cells;
}

void find_first(const linkrank_csr* csr, const linkrank_array& rows, const linkrank_array& columns,
                const linkrank_array& found, const linkrank_array& ids) {
  const Cells cells = checked_cells(csr, rows, columns);
  const Array flags = checked(csr->context.get(), found, "found");
  const Array labels = checked(csr->context.get(), ids, "ids");
  require_apart({flags, labels}, {cells.rows, cells.columns});
  csr->run([&](auto& exec, const auto& matrix) {
    find_first_entries(exec, matrix, cells, flags, labels);
  });
}

}  // namespace

linkrank_status linkrank_csr_row_counts(const linkrank_csr* csr, linkrank_array rows,
                                        linkrank_array counts, linkrank_error* error) {
  return guard(error, [&] {
    const Context* context = required(csr, "csr").context.get();
    const Array asked = checked(context, rows, "rows");
    const Array output = checked(context, counts, "counts");
    require_apart({output}, {asked});
    csr->run(
        [&](auto& exec, const auto& matrix) { write_row_counts(exec, matrix, asked, output); });
  });
}

linkrank_status linkrank_csr_row(const linkrank_csr* csr, uint64_t row, linkrank_array columns,
                                 linkrank_array ids, linkrank_error* error) {
  return guard(error, [&] {
    const Context* context = required(csr, "csr").context.get();
    const Array column = checked(context, columns, "columns");
    const Array labels = checked(context, ids, "ids");
    require_apart({column, labels});
    csr->run([&](auto& exec, const auto& matrix) {
      require(row < matrix.shape.rows, "row is ", row, ", outside the ", matrix.shape.rows,
              " rows");
      const auto bounds = to_host(exec, matrix.indptr.slice(row, 2));
      export_entries(exec, matrix, bounds[0], bounds[1] - bounds[0], column, labels);
    });
  });
}

linkrank_status linkrank_csr_contains(const linkrank_csr* csr, linkrank_array rows,
                                      linkrank_array columns, linkrank_array found,
                                      linkrank_error* error) {
  return guard(error, [&] { find_first(csr, rows, columns, found, {}); });
}

linkrank_status linkrank_csr_find(const linkrank_csr* csr, linkrank_array rows,
                                  linkrank_array columns, linkrank_array ids,
                                  linkrank_error* error) {
  return guard(error, [&] { find_first(csr, rows, columns, {}, ids); });
}

linkrank_status linkrank_csr_find_all(const linkrank_csr* csr, linkrank_array rows,
                                      linkrank_array columns, linkrank_table** entries,
                                      linkrank_error* error) {
  return create(entries, "entries", error, [&] {
    const Cells cells = checked_cells(csr, rows, columns);
    auto table = std::make_unique<linkrank_table>(csr->context);
    csr->run([&](auto& exec, const auto& matrix) {
      table->columns = find_all_entries(exec, matrix, cells);
    });
    return table;
  });
}

linkrank_status linkrank_csr_has_duplicate(const linkrank_csr* csr, uint32_t* found,
                                           linkrank_error* error) {
  return guard(error, [&] {
    u32& answer = required(found, "found");
    required(csr, "csr").run([&](auto& exec, const auto& matrix) {
      answer = has_duplicate(exec, matrix) ? 1 : 0;
    });
  });
}
