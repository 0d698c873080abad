#include "capi/table.h"

#include "impl/exec/transfer.h"

using namespace linkrank;
using namespace linkrank::capi;

namespace {

const TableColumn& column_of(const linkrank_table* table, u32 column) {
  const Table& columns = required(table, "table").columns;
  require(column < columns.size(), "column is ", column, ", outside the table's ", columns.size(),
          " columns");
  return columns[column];
}

}  // namespace

linkrank_status linkrank_table_column(const linkrank_table* table, uint32_t column,
                                      linkrank_type* type, uint64_t* length,
                                      linkrank_error* error) {
  return guard(error, [&] {
    const TableColumn& chosen = column_of(table, column);
    required(type, "type") = static_cast<linkrank_type>(chosen.type);
    required(length, "length") = chosen.values.length;
  });
}

linkrank_status linkrank_table_copy(const linkrank_table* table, uint32_t column,
                                    linkrank_array values, linkrank_error* error) {
  return guard(error, [&] {
    const TableColumn& chosen = column_of(table, column);
    Cpu cpu(*table->context);
    export_values(cpu, chosen.values, checked(table->context.get(), values, "values"));
  });
}

void linkrank_table_destroy(linkrank_table* table) { delete table; }
