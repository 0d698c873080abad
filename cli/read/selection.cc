#include "cli/read/selection.h"

namespace linkrank::cli {

void select_by_names(const Table& table, const Fields& names, Selection& selection) {
  const Selection given = selection;
  for (std::size_t column = 0; column < names.size(); ++column) {
    for (std::size_t role = 0; role < selection.roles.size(); ++role) {
      if (given.has(role) || !is_name_of(selection.roles[role], names[column]) ||
          !given.passes_over(column)) {
        continue;
      }
      if (selection.has(role)) {
        table.refuse_first("both ", in_quotes(names[selection.columns[role]]), " and ",
                           in_quotes(names[column]), " name the \"", selection.roles[role][0],
                           "\" column; rename one, or for the links give --columns or --",
                           selection.roles[role][0], " NAME");
      }
      selection.columns[role] = column;
    }
  }
}

void select_first_two(const Table& table, Selection& selection) {
  const Roles roles = selection.roles;
  table.refuse_later_header(roles);
  if (is_unlike_data(table.first, roles)) {
    table.refuse_first("this looks like a header, but it names no \"",
                       roles[names_role(table.first, roles[0], 1) ? 1 : 0][0],
                       "\" column; rename one, or for the links give --from NAME --to NAME");
  }
  selection.columns[0] = 0;
  if (table.first.size() > 1) selection.columns[1] = 1;
}

void report_assumptions(const Table& table, const Selection& selection, std::string_view advice,
                        Listener& listener) {
  const Columns& columns = selection.columns;
  const Roles roles = selection.roles;
  std::string said = concat("no header, so column ", columns[0] + 1, " is \"", roles[0][0], '"');
  if (selection.has(1)) said += concat(" and column ", columns[1] + 1, " \"", roles[1][0], '"');
  said += ", starting with " + in_quotes(table.first[columns[0]]);
  if (selection.has(1)) said += " and " + in_quotes(table.first[columns[1]]);
  if (table.preamble.comments > 0) {
    said += "; passed over " + counted(table.preamble.comments, "comment line");
  }
  if (const std::size_t unused = passed_over(table, selection).size(); unused > 0) {
    said += "; passed over " + counted(unused, "further column");
  }
  listener.note(concat(table.name, ": ", said, advice));
}

Columns passed_over(const Table& table, const Selection& selection) {
  Columns columns;
  for (std::size_t column = 0; column < table.first.size(); ++column) {
    if (selection.passes_over(column)) columns.push_back(column);
  }
  return columns;
}

std::string listed(const Fields& names) {
  constexpr std::size_t kMostListed = 20;
  std::string list;
  for (std::size_t index = 0; index < std::min(names.size(), kMostListed); ++index) {
    list += (index > 0 ? ", " : "") + in_quotes(names[index]);
  }
  return names.size() > kMostListed ? list + " and more" : list;
}

}  // namespace linkrank::cli
