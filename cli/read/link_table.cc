// Links as delimited text.
#include <algorithm>

#include "cli/read/chunks.h"
#include "cli/read/links.h"
#include "cli/read/table.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

enum : std::size_t { kSource, kTarget, kAccount, kWeight };

constexpr std::string_view kSourceNames[] = {"from", "source", "src", "particle_from", "i"};
constexpr std::string_view kTargetNames[] = {"to", "target", "dst", "particle_to", "j"};
constexpr Role kRoles[] = {kSourceNames, kTargetNames, kAccountNames, kWeightNames};

constexpr auto kHeaderAdvice =
    "if this is a header, pass over it with --skip N and name the columns by position, as in "
    "--columns from,to,weight";

struct Rows {
  IdPart sources, targets, accounts;
  WeightPart weights;
  std::size_t first_offset = 0;

  // The first id that is not an integer, and its record, leaving out what may be a header.
  std::string_view text_id;
  std::size_t text_offset = 0;

  // The first records that may not mean what they are read as.
  std::optional<std::size_t> broken_id, undirected;
};

// The first of them that is not an integer, or nothing.
std::string_view text_among(std::string_view source, std::string_view target) {
  if (!parse_canonical_integer(source)) return source;
  return parse_canonical_integer(target) ? "" : target;
}

void add_link(const Table& table, Rows& rows, const Record& record) {
  table.check(record);
  const std::string_view source = table.field(record, kSource);
  const std::string_view target = table.field(record, kTarget);
  if (rows.sources.ids.empty()) rows.first_offset = record.offset;
  rows.sources.add(source);
  rows.targets.add(target);
  if (table.has(kAccount)) rows.accounts.add(table.field(record, kAccount));
  if (table.has(kWeight)) rows.weights.add(record.fields[table.column_of(kWeight)], record.offset);

  if (rows.text_id.empty() && !(rows.sources.integers && rows.targets.integers) &&
      record.offset != table.first_offset()) {
    rows.text_id = text_among(source, target);
    rows.text_offset = record.offset;
  }
}

// Gephi marks each edge as directed or not in a column named Type.
std::size_t type_column(const Table& table) {
  const auto& names = table.first_fields();
  const auto is_type = [&](auto& name) {
    return table.has_header() && equal_ignoring_case(name, "type");
  };
  return std::ranges::find_if(names, is_type) - names.begin();
}

void mark_doubts(const Table& table, std::size_t type, Rows& rows, const Record& record) {
  const auto is_broken = [&](std::size_t role) {
    return record.fields[table.column_of(role)].find('\n') != std::string_view::npos;
  };
  if (!rows.broken_id && (is_broken(kSource) || is_broken(kTarget))) rows.broken_id = record.offset;
  if (!rows.undirected && type < record.fields.size() &&
      equal_ignoring_case(record.fields[type], "undirected")) {
    rows.undirected = record.offset;
  }
}

void warn_of_doubts(const Input& input, const std::vector<Chunk<Rows>>& chunks,
                    Listener& listener) {
  const auto warn = [&](std::optional<std::size_t> Rows::* doubt, const char* message) {
    for (const auto* offset : parts_of(chunks, doubt)) {
      if (*offset) return listener.warn(input.place(**offset) + message);
    }
  };
  warn(&Rows::broken_id,
       "a quoted id runs over several lines; if those are links, its quotes must be escaped");
  warn(&Rows::undirected,
       "an undirected edge is read as one link, from source to target; list it both ways");
}

void check_shape(const Table& table) {
  if (table.first_fields().size() == 1) {
    fail_at(table.first_offset(), "only one field, ", in_quotes(table.first_fields()[0]),
            ", but a link needs two, separated by a comma, tab, semicolon or spaces; --skip N "
            "passes over a title");
  }
  if (table.has(kAccount) && table.has(kWeight)) {
    fail_at(table.first_offset(),
            "a link has an account or a weight, and the header names both; choose with --columns, "
            "as in --columns from,to,_,weight");
  }
  if (!table.has_header() && table.has(kWeight)) {
    const std::string& weight = table.first_fields()[table.column_of(kWeight)];
    if (!parse_finite(weight)) {
      fail_at(table.first_offset(), "the weight ", in_quotes(weight), " is not a finite number; ",
              kHeaderAdvice);
    }
  }
}

// Text among numbers is either a header that we do not know, or worth a warning: it changes the
// numbering, and with it the bits.
void check_text_ids(const Input& input, const Table& table, const std::vector<Chunk<Rows>>& chunks,
                    Listener& listener) {
  const auto has_links = [](const Chunk<Rows>& chunk) { return !chunk.rows.sources.ids.empty(); };
  const auto first = std::ranges::find_if(chunks, has_links);
  if (first == chunks.end()) return;
  const std::string_view source = first->rows.sources.ids[0], target = first->rows.targets.ids[0];
  const auto text = std::ranges::find_if(
      chunks, [](const Chunk<Rows>& chunk) { return !chunk.rows.text_id.empty(); });

  const bool more_links =
      first->rows.sources.ids.size() > 1 || std::any_of(first + 1, chunks.end(), has_links);
  if (!table.has_header() && more_links && text == chunks.end() &&
      !(parse_finite(source) && parse_finite(target))) {
    fail_at(table.first_offset(), "unknown header: only ", in_quotes(source), " and ",
            in_quotes(target), " are not integers; ", kHeaderAdvice,
            "; if it is a link, add the header from,to");
  }

  if (!parse_finite(source) && !parse_finite(target)) return;
  std::pair culprit(text_among(source, target), first->rows.first_offset);
  if (culprit.first.empty() && text != chunks.end()) {
    culprit = {text->rows.text_id, text->rows.text_offset};
  }
  if (culprit.first.empty()) return;
  listener.warn(concat(input.place(culprit.second), in_quotes(culprit.first),
                       " is not a plain integer, so all ids are text, numbered by their bytes"));
}

}  // namespace

Links read_link_table(const Input& input, const TableOptions& options, const Reader& reader) {
  const Table table(input, kRoles, options);
  check_shape(table);
  const std::size_t type = type_column(table);
  const auto add = [&](Rows& rows, const Record& record) {
    add_link(table, rows, record);
    mark_doubts(table, type, rows, record);
  };
  const auto chunks =
      read_chunks<Rows>(input.bytes, table.dialect(), table.body_offset(), reader, add);
  check_text_ids(input, table, chunks, reader.listener);
  warn_of_doubts(input, chunks, reader.listener);
  const std::vector<std::string> unused = table.unused_fields();
  const bool may_miss_a_column =
      options.columns.empty() && !unused.empty() && !table.has(kWeight) && !table.has(kAccount);
  if (table.has_header() && may_miss_a_column) {
    reader.listener.note(concat(input.name, ": every link weighs 1; passed over ",
                                counted(unused.size(), "column"), ", starting with ",
                                in_quotes(unused[0]), " (see --columns)"));
  }
  std::size_t comments = 0;
  for (const auto& chunk : chunks) comments += chunk.splitter.comments();
  table.report(input, comments, may_miss_a_column ? " (see --columns)" : "", reader.listener);

  const auto sources = parts_of(chunks, &Rows::sources), targets = parts_of(chunks, &Rows::targets);
  const bool integers = all_integers(sources) && all_integers(targets);
  Links links{NamedEnds{join_ids(sources, integers, reader.threads),
                        join_ids(targets, integers, reader.threads)}};
  if (table.has(kAccount)) {
    const auto accounts = parts_of(chunks, &Rows::accounts);
    links.accounts = join_ids(accounts, all_integers(accounts), reader.threads);
  }
  if (table.has(kWeight)) {
    links.weights = join_weights(parts_of(chunks, &Rows::weights), reader.threads);
  }
  return links;
}

void check_link_columns(const std::vector<std::string>& columns) {
  std::size_t uses[std::size(kRoles)] = {};
  for (const std::string& column : columns) {
    const auto* role =
        std::ranges::find_if(kRoles, [&](Role names) { return is_name_of(names, column); });
    if (role != std::end(kRoles)) {
      ++uses[role - kRoles];
    } else if (column != "_") {
      fail(in_quotes(column), " is not one of from, to, account, weight and _");
    }
  }
  if (uses[kSource] != 1 || uses[kTarget] != 1 || uses[kAccount] + uses[kWeight] > 1) {
    fail("it must list from and to once each, and at most one account or weight");
  }
}

}  // namespace linkrank::cli
