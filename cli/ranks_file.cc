#include "cli/ranks_file.h"

#include <algorithm>
#include <ranges>

#include "cli/formulas.h"
#include "cli/input_files.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

constexpr double kFixedPointScale = 1e15;
constexpr double kHighestRank = 2;

bool ascends(const Strings& ids) {
  const auto rows = std::views::iota(std::size_t{0}, ids.size());
  const auto text = [&](std::size_t row) { return ids[row]; };
  const auto integer = [&](std::size_t row) { return parse_canonical_integer(ids[row]); };
  return std::ranges::all_of(rows, [&](std::size_t row) { return integer(row).has_value(); })
             ? std::ranges::is_sorted(rows, {}, integer)
             : std::ranges::is_sorted(rows, {}, text);
}

}  // namespace

CommitmentHandle RanksFile::commit(linkrank_commitment_scheme scheme) const {
  linkrank_commitment_options wanted = commitment_options();
  wanted.scheme = scheme;
  return naming_file(name, [&] {
    return create(linkrank_commitment_create, numbering.map(), view(values), &wanted, nullptr);
  });
}

RanksFile read_ranks_file(const linkrank_context* context, const std::string& path,
                          const DeviceOptions& options, Console& console) {
  console.stage("reading the ranks");
  StartingRanks rows =
      read_starting_ranks(open_file(path, console), make_reader(options, {}, console));
  RanksFile file{rows.name, rows.is_text ? without_formula_escapes(rows.ids) : std::move(rows.ids)};
  for (std::size_t row = 0; row < rows.amounts.size(); ++row) {
    const double rank = rows.amounts[row];
    if (rank > kHighestRank) fail(rows.place(row), exact_text(rank), " is too high for a rank");
    file.values.push_back(static_cast<std::uint64_t>(rank * kFixedPointScale));
  }
  file.numbering =
      Numbering(context, LINKRANK_FIRST_APPEARANCE, view_ids(file.ids), {}, kNoArray, kNoArray);
  file.ascends = ascends(file.ids);
  return file;
}

}  // namespace linkrank::cli
