// Which columns of a table hold the links.
#pragma once

#include <string>
#include <vector>

#include "cli/read/table.h"

namespace linkrank::cli {

// Whether a record holds the names that the flags give, or else the usual ones.
bool is_link_header(const Fields& fields, const TableOptions& options);

// The last comment above a text's first record as names, if it has as many fields.
Fields commented_names(const Table& table);

// The table is not empty.
Selection select_link_columns(const Table& table, const TableOptions& options, Listener& listener);

// The --columns flag that gives a selection.
std::string columns_flag(const Selection& selection);

// Fails unless this is a valid list for --columns.
void check_link_columns(const std::vector<std::string>& columns);

}  // namespace linkrank::cli
