#include "cli/read/link_columns.h"

#include <algorithm>
#include <array>

#include "cli/read/numbers.h"
#include "cli/read/selection.h"

namespace linkrank::cli {
namespace {

// By role. A name of "_" asks for no column.
std::array<std::optional<std::string>, 4> names_given(const TableOptions& options) {
  return {options.from, options.to, options.account, options.weight};
}

bool gives_names(const TableOptions& options) {
  return std::ranges::any_of(names_given(options), [](auto& name) { return name && name != "_"; });
}

// Those with exactly that name, if there are any.
Columns columns_named(const Fields& names, std::string_view name) {
  Columns exact, alike;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (is_same_name(names[column], name))
      (names[column] == name ? exact : alike).push_back(column);
  }
  return exact.empty() ? alike : exact;
}

void select_given_names(const Table& table, const Fields& names, const TableOptions& options,
                        Selection& selection) {
  const auto given = names_given(options);
  for (std::size_t role = 0; role < given.size(); ++role) {
    const std::string name = given[role].value_or("_");
    if (name == "_") continue;
    const Columns found = columns_named(names, name);
    const std::string flag = concat("--", kLinkRoles[role][0], ' ', as_argument(name));
    if (found.empty()) {
      table.refuse_first(flag, " names none of the columns, which are ", listed(names),
                         table.is_text ? "; --skip N passes over lines above the header" : "");
    }
    if (found.size() > 1) table.refuse_first(flag, " names several columns; give --columns");
    if (!selection.passes_over(found[0])) table.refuse_first(flag, " names a column that is taken");
    selection.columns[role] = found[0];
  }
}

// A flag for the account or the weight speaks for both.
void select_usual_names(const Table& table, Fields names, const TableOptions& options,
                        Selection& selection) {
  for (std::string& name : names) {
    const bool no_account = options.account || options.weight.value_or("_") != "_";
    const bool no_weight = options.weight || options.account.value_or("_") != "_";
    if ((no_account && is_name_of(kAccountNames, name)) ||
        (no_weight && is_name_of(kWeightNames, name))) {
      name.clear();
    }
  }
  select_by_names(table, names, selection);
  if (selection.has(kAccount) && selection.has(kWeight)) {
    table.refuse_first(
        "a link has an account or a weight, and the header names both; give --weight ",
        as_argument(names[selection.columns[kWeight]]), " or --account ",
        as_argument(names[selection.columns[kAccount]]));
  }
}

bool comes_again(const Table& table, const std::string& id) {
  return table.is_text &&
         std::any_of(table.sample.begin() + 1, table.sample.end(),
                     [&](auto& record) { return std::ranges::count(record.fields, id) > 0; });
}

// False if the names do not suggest ends, or look like ids.
bool select_suggested_ends(const Table& table, const Fields& names, Selection& selection,
                           Listener& listener) {
  const auto ends = suggested_ends(names);
  if (!ends || !selection.passes_over(ends->first) || !selection.passes_over(ends->second) ||
      comes_again(table, names[ends->first]) || comes_again(table, names[ends->second]) ||
      (table.is_text && std::ranges::any_of(names, is_number))) {
    return false;
  }
  std::tie(selection.columns[kSource], selection.columns[kTarget]) = *ends;
  listener.warn(concat(table.first_place(), "going by the header, links are read as with --from ",
                       as_argument(names[ends->first]), " --to ", as_argument(names[ends->second]),
                       "; give those flags, or others",
                       table.is_text ? ", or --no-header if this is a link" : ""));
  return true;
}

// False if they are no header.
bool select_by_header(const Table& table, const Fields& names, const TableOptions& options,
                      Selection& selection, Listener& listener) {
  select_given_names(table, names, options, selection);
  const bool surely_header = gives_names(options) || !table.is_text;
  if (!options.from && !options.to && !is_header(names, kLinkRoles) &&
      !select_suggested_ends(table, names, selection, listener) && !surely_header) {
    return false;
  }
  select_usual_names(table, names, options, selection);
  if (selection.has(kSource) && selection.has(kTarget)) return true;
  if (names.size() != 2 || passed_over(table, selection).size() != 2) {
    table.refuse_first("no column is named as the ", selection.has(kSource) ? "target" : "source",
                       "; give --from NAME --to NAME, choosing from ", listed(names));
  }
  selection.columns = {0, 1, kAbsent, kAbsent};
  listener.warn(concat(table.first_place(), "links are read as with --from ", as_argument(names[0]),
                       " --to ", as_argument(names[1]), "; give those flags, or the reverse"));
  return true;
}

// Each row starts with the name of the next column, and holds only numbers after that.
void refuse_adjacency_matrix(const Table& table) {
  const std::vector<Record>& sample = table.sample;
  if (sample.size() < 3 || sample[1].fields.size() < 3) return;
  const std::size_t width = sample[1].shape.fields;
  if (width != table.first.size() && width != table.first.size() + 1) return;
  const auto labels = std::span(table.first).last(width - 1);
  if (sample.size() > width ||
      (!table.first[0].empty() && std::ranges::any_of(labels, is_number))) {
    return;
  }
  for (std::size_t row = 1; row < sample.size(); ++row) {
    const Fields& fields = sample[row].fields;
    const auto is_entry = [](const std::string& field) {
      return field.empty() || is_number(field);
    };
    if (fields[0] != labels[row - 1] || !std::all_of(fields.begin() + 1, fields.end(), is_entry)) {
      return;
    }
  }
  fail("it seems to be an adjacency matrix", kWhatWeRead,
       " (if it is such a table, give --columns)");
}

void select_konect_weights(const Table& table, const std::string& weights, Selection& selection) {
  if (weights == "dynamic") {
    fail(
        "its first line says dynamic, so rows add and remove links; keep the rows that you "
        "want, and give --columns from,to");
  }
  if (weights == "unweighted" || weights.empty()) return;
  if (table.first.size() > 2) {
    selection.columns[kWeight] = 2;
  } else if (weights != "positive") {
    table.refuse_first("the file says ", in_quotes(weights),
                       ", but this link has no weight; give --columns from,to to do without");
  }
}

}  // namespace

bool is_link_header(const Fields& fields, const TableOptions& options) {
  if (!gives_names(options)) return !options.no_header && is_header(fields, kLinkRoles);
  return std::ranges::all_of(names_given(options), [&](const auto& name) {
    return !name || name == "_" || !columns_named(fields, *name).empty();
  });
}

Fields commented_names(const Table& table) {
  const std::string& comment = table.preamble.last_comment.text();
  const std::size_t start = std::min(comment.find_first_not_of("#% \t"), comment.size());
  const Fields names = first_fields(comment.substr(start), table.dialect);
  return names.size() == table.first.size() ? names : Fields();
}

Selection select_link_columns(const Table& table, const TableOptions& options, Listener& listener) {
  if (table.first.size() == 1) {
    table.refuse_first("only one field, ", in_quotes(table.first[0]), ", but a link needs two",
                       table.is_text
                           ? "; --delimiter says what separates them, and --skip N passes "
                             "over a title"
                           : "");
  }
  Selection selection{Columns(std::size(kLinkRoles), kAbsent), kLinkRoles};
  if (!options.columns.empty()) {
    if (options.columns.size() > table.first.size()) {
      table.refuse_first("--columns lists ", options.columns.size(), ", but this record has ",
                         counted(table.first.size(), "field"));
    }
    select_by_names(table, options.columns, selection);
    selection.has_header = !table.is_text || is_link_header(table.first, options);
    return selection;
  }

  if (gives_names(options) && !is_link_header(table.first, options)) {
    TableOptions unmarked = options;
    if (options.from && options.from->starts_with('#')) unmarked.from = options.from->substr(1);
    if (const Fields names = commented_names(table); is_link_header(names, unmarked)) {
      select_by_header(table, names, unmarked, selection, listener);
      return selection;
    }
  }
  selection.has_header =
      !options.no_header && select_by_header(table, table.first, options, selection, listener);
  if (selection.has_header) return selection;
  if (options.no_header) {
    selection.columns = {0, 1, kAbsent, kAbsent};
  } else {
    refuse_adjacency_matrix(table);
    select_first_two(table, selection);
  }
  if (table.preamble.konect && !options.weight) {
    select_konect_weights(table, table.preamble.konect->weights, selection);
  }
  return selection;
}

std::string columns_flag(const Selection& selection) {
  std::vector<std::string_view> names;
  for (std::size_t role = 0; role < selection.roles.size(); ++role) {
    if (!selection.has(role)) continue;
    names.resize(std::max(names.size(), selection.columns[role] + 1), "_");
    names[selection.columns[role]] = selection.roles[role][0];
  }
  std::string flag = "--columns ";
  for (const std::string_view name : names) flag.append(name).append(",");
  flag.pop_back();
  return flag;
}

void check_link_columns(const std::vector<std::string>& columns) {
  std::size_t uses[std::size(kLinkRoles)] = {};
  for (const std::string& column : columns) {
    const auto* role =
        std::ranges::find_if(kLinkRoles, [&](Role names) { return is_name_of(names, column); });
    if (role != std::end(kLinkRoles)) {
      ++uses[role - kLinkRoles];
    } else if (column != "_") {
      fail(in_quotes(column), " is not one of from, to, account, weight and _");
    }
  }
  if (uses[kSource] != 1 || uses[kTarget] != 1 || uses[kAccount] + uses[kWeight] > 1) {
    fail("it must list from and to once each, and at most one account or weight");
  }
}

}  // namespace linkrank::cli
