#include "cli/read/amounts.h"

#include <algorithm>
#include <numeric>

#include "cli/read/id_cells.h"
#include "cli/read/numbers.h"
#include "cli/read/repeats.h"
#include "cli/read/selection.h"

namespace linkrank::cli {
namespace {

enum : std::size_t { kId, kAmount, kUser };

constexpr std::string_view kIdNames[] = {"id", "i"}, kStakeNames[] = {"stake"},
                           kRankNames[] = {"rank"}, kUserNames[] = {"user"};
constexpr Role kStakeRoles[] = {kAccountNames, kStakeNames};
constexpr Role kSeedRoles[] = {kIdNames, kWeightNames, kUserNames};
constexpr Role kRankRoles[] = {kIdNames, kRankNames};

constexpr std::hash<std::string_view> kHash;

bool is_amount_header(const Fields& fields, Roles roles) {
  return is_header(fields, roles) || (roles.size() > kUser && names_role(fields, roles[kId], 1) &&
                                      names_role(fields, roles[kUser], 1));
}

Selection select_columns(const Table& table, Roles roles, bool needs_amounts) {
  Selection selection{Columns(roles.size(), kAbsent), roles};
  selection.has_header = !table.is_text || is_amount_header(table.first, roles);
  const std::string rule =
      concat("a header must name the columns ", roles[kId][0], " and ", roles[kAmount][0]);
  if (selection.has_header) {
    select_by_names(table, table.first, selection);
    if (!selection.has(kId)) fail(rule, ", and these are ", listed(table.first));
  } else {
    select_first_two(table, selection);
    if (selection.has(kAmount) && !is_number(table.first[kAmount])) {
      table.refuse_first(rule, ", and in any other row ", in_quotes(table.first[kAmount]),
                         " must be a finite number");
    }
  }
  if (needs_amounts && !selection.has(kAmount)) {
    table.refuse_first(table.first.size() == 1 ? "only one field" : listed(table.first),
                       ", but a row is ", roles[kId][0], ',', roles[kAmount][0]);
  }
  return selection;
}

void report(const Table& table, const Selection& selection, Listener& listener) {
  const Roles roles = selection.roles;
  if (!selection.has_header) report_assumptions(table, selection, "", listener);
  const auto is_named = [&](Role role) { return names_role(table.first, role, 2); };
  if (!selection.has_header && std::ranges::any_of(roles, is_named)) {
    listener.warn(concat(table.first_place(),
                         "this is read as data; if it is a header, it must "
                         "name \"",
                         roles[kId][0], "\" and \"", roles[kAmount][0], '"'));
  }
  const Columns unused = passed_over(table, selection);
  if (unused.empty() || (selection.has_header && selection.has(kAmount))) return;
  listener.warn(concat(table.name, ": column ", unused[0] + 1, ", which starts with ",
                       in_quotes(table.first[unused[0]]),
                       ", was passed over; a header that names \"", roles[kId][0], "\" and \"",
                       roles[kAmount][0], "\" says which to read"));
}

void add_id(const Rows& rows, std::size_t row, Roles roles, std::size_t role, Strings& ids) {
  const Cell& cell = rows.columns[role][row];
  if (cell.empty()) fail_at(rows.line(row), "the \"", roles[role][0], "\" field is empty");
  const auto integer = integer_id(cell);
  ids.push_back(integer ? std::to_string(*integer) : text_id(cell, rows.line(row)));
}

template <class Amount>
Amounts<Amount> amounts_in(const Rows& rows, const Selection& selection, NumberParser& numbers) {
  Amounts<Amount> part;
  if (selection.roles.size() > kUser && selection.has(kUser)) part.users.emplace();
  for (std::size_t row = 0; row < rows.count; ++row) {
    const std::uint64_t line = rows.line(row);
    part.lines.push_back(line);
    add_id(rows, row, selection.roles, kId, part.ids);
    if (part.users) add_id(rows, row, selection.roles, kUser, *part.users);
    if (!selection.has(kAmount)) {
      part.amounts.push_back(1);
    } else if constexpr (std::is_integral_v<Amount>) {
      part.amounts.push_back(numbers.stake(rows.columns[kAmount][row], line));
    } else {
      part.amounts.push_back(std::visit(
          [](auto amount) { return static_cast<double>(amount); },
          numbers.weight(rows.columns[kAmount][row], line, selection.roles[kAmount][0])));
    }
  }
  return part;
}

template <class Amount>
void read_rows(Table& table, const Selection& selection, const Reader& reader,
               Amounts<Amount>& all) {
  const NumberParser fresh(decimal_mark(table, selection.columns[kAmount], reader));
  NumberParser all_numbers;
  table.scan(selection, [&](const Rows& rows) -> Commit {
    NumberParser numbers = fresh;
    const auto part =
        std::make_shared<Amounts<Amount>>(amounts_in<Amount>(rows, selection, numbers));
    return [&, part, numbers](std::uint64_t first_line) {
      all.ids.append(part->ids);
      all.amounts.append(part->amounts);
      for (const std::uint64_t line : part->lines) all.lines.push_back(first_line + line);
      if (part->users) (all.users ? *all.users : all.users.emplace()).append(*part->users);
      all_numbers.merge(numbers, first_line);
    };
  });
  all_numbers.warn_of_thousands(table, reader.listener);
}

template <class Amount>
void refuse_repeats(const Amounts<Amount>& table, std::string_view role) {
  const auto user = [&](std::size_t row) { return table.users ? (*table.users)[row] : ""; };
  for_each_repeat(
      table.ids.size(),
      [&](std::size_t row) { return kHash(table.ids[row]) + 31 * kHash(user(row)); },
      [&](std::size_t a, std::size_t b) {
        return table.ids[a] == table.ids[b] && user(a) == user(b);
      },
      [&](std::size_t, std::size_t row) -> bool {
        fail(table.place(row), "the ", role, ' ', in_quotes(table.ids[row]), " is listed twice");
      });
}

template <class Amount>
Amounts<Amount> read_amounts(Input& input, Roles roles, bool needs_amounts, const Reader& reader) {
  Amounts<Amount> all{input.name};
  naming_file(all.name, [&] {
    const Format format = unpack(input, reader.text);
    if (format == Format::kMatrixMarket || format == Format::kCyberExport) {
      fail("it is no table of ", roles[kId][0], ',', roles[kAmount][0]);
    }
    const TableOptions options;
    const auto is_header = [&](const Fields& fields) { return is_amount_header(fields, roles); };
    const auto table = format == Format::kText ? open_text_table(input, options, is_header, reader)
                                               : open_arrow_table(input, format, reader);
    all.is_text = table->is_text;
    if (table->first.empty()) return;
    const Selection selection = select_columns(*table, roles, needs_amounts);
    read_rows(*table, selection, reader, all);
    report(*table, selection, reader.listener);
  });
  if (reader.text.fold_case == true) all.ids.fold_case();
  refuse_repeats(all, roles[kId][0]);
  return all;
}

}  // namespace

Stakes read_stakes(Input input, const Reader& reader) {
  return read_amounts<std::uint64_t>(input, kStakeRoles, true, reader);
}

Seeds read_seeds(Input input, const Reader& reader) {
  Seeds seeds = read_amounts<double>(input, kSeedRoles, false, reader);
  if (seeds.amounts.empty()) fail(seeds.name, ": it holds no seeds");
  const Groups groups = group_by_user(seeds);
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const auto rows = groups[group];
    if (std::ranges::any_of(rows, [&](auto row) { return seeds.amounts[row] > 0; })) continue;
    fail(seeds.name, ": ", seeds.users ? "for " + in_quotes((*seeds.users)[rows[0]]) + ", " : "",
         "the seeds' weights sum to 0; at least one must be above 0");
  }
  return seeds;
}

StartingRanks read_starting_ranks(Input input, const Reader& reader) {
  Reader as_written = reader;
  as_written.text = {.decimal = '.', .quotes = true, .fold_case = reader.text.fold_case};
  return read_amounts<double>(input, kRankRoles, true, as_written);
}

Groups group_by_user(const Seeds& seeds) {
  const std::size_t count = seeds.ids.size();
  Buffer<std::size_t> first_row(count, 0);
  if (seeds.users) {
    const Strings& users = *seeds.users;
    std::iota(first_row.begin(), first_row.end(), 0);
    for_each_repeat(
        count, [&](std::size_t row) { return kHash(users[row]); },
        [&](std::size_t a, std::size_t b) { return users[a] == users[b]; },
        [&](std::size_t first, std::size_t row) {
          first_row[row] = first;
          return true;
        });
  }
  Groups groups{.rows = Buffer<std::size_t>(count)};
  std::iota(groups.rows.begin(), groups.rows.end(), 0);
  std::ranges::sort(groups.rows, {},
                    [&](std::size_t row) { return std::pair(first_row[row], row); });
  for (std::size_t place = 0; place < count; ++place) {
    if (first_row[groups.rows[place]] == groups.rows[place]) groups.starts.push_back(place);
  }
  groups.starts.push_back(count);
  return groups;
}

}  // namespace linkrank::cli
