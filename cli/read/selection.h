// Works out which of a table's columns is which.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/read/table.h"

namespace linkrank::cli {

// Gives each role that has no column yet the one that `names` calls by its name.
void select_by_names(const Table& table, const Fields& names, Selection& selection);

// The first two columns of a text without a header. Fails if there are signs of one.
void select_first_two(const Table& table, Selection& selection);

// Tells what was assumed of a text without a header. Call it after the scan.
void report_assumptions(const Table& table, const Selection& selection, std::string_view advice,
                        Listener& listener);

// The columns that have no role.
Columns passed_over(const Table& table, const Selection& selection);

// For a message.
std::string listed(const Fields& names);

}  // namespace linkrank::cli
