#include "cli/read/amounts.h"

#include <algorithm>
#include <unordered_set>

#include "cli/read/table.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

enum : std::size_t { kId, kAmount };

constexpr std::string_view kStakeNames[] = {"stake"}, kSeedNames[] = {"id", "i"};
constexpr Role kStakeRoles[] = {kAccountNames, kStakeNames};
constexpr Role kSeedRoles[] = {kSeedNames, kWeightNames};

template <class Amount, class Parse>
Amounts<Amount> read_amounts(Input input, std::span<const Role> roles, const Reader& reader,
                             const Parse& parse) {
  Amounts<Amount> result;
  input.locating_faults([&] {
    const Table table(input, roles, {});
    if (!table.has_header() && table.has(kAmount) && !parse_finite(table.first_fields()[kAmount])) {
      fail_at(table.first_offset(), "a header must name the columns ", roles[kId][0], " and ",
              roles[kAmount][0], ", and in any other row ",
              in_quotes(table.first_fields()[kAmount]), " must be a finite number");
    }
    IdPart part;
    std::unordered_set<std::string_view> seen;
    Splitter splitter(input.bytes, table.dialect(), table.body_offset());
    while (splitter.next()) {
      const Record record = splitter.record();
      table.check(record);
      const std::string_view id = table.field(record, kId);
      if (!seen.insert(id).second) {
        fail_at(record.offset, "the ", roles[kId][0], ' ', in_quotes(id), " is listed twice");
      }
      part.add(id);
      result.amounts.push_back(parse(table, record));
      result.offsets.push_back(record.offset);
    }
    result.ids = join_strings({&part}, 1);
    table.report(input, splitter.comments(), "", reader.listener);
  });
  result.input = std::move(input);
  return result;
}

std::uint64_t stake_of(const Table& table, const Record& record) {
  if (!table.has(kAmount)) fail_at(record.offset, "only one field, but a row is account,stake");
  const std::string_view field = table.field(record, kAmount);
  const auto stake = parse_unsigned(field);
  if (!stake) {
    fail_at(record.offset, "the stake ", in_quotes(field), " is not a whole number from 0 to ",
            UINT64_MAX, ", in digits only");
  }
  return *stake;
}

double weight_of(const Table& table, const Record& record) {
  return table.has(kAmount) ? parse_weight(table.field(record, kAmount), record.offset) : 1.0;
}

}  // namespace

Stakes read_stakes(Input input, const Reader& reader) {
  return read_amounts<std::uint64_t>(std::move(input), kStakeRoles, reader, stake_of);
}

Seeds read_seeds(Input input, const Reader& reader) {
  Seeds seeds = read_amounts<double>(std::move(input), kSeedRoles, reader, weight_of);
  if (seeds.amounts.empty()) fail(seeds.input.name, ": it holds no seeds");
  if (std::ranges::none_of(seeds.amounts, [](double weight) { return weight > 0; })) {
    fail(seeds.input.name, ": the seeds' weights sum to 0; at least one must be above 0");
  }
  return seeds;
}

}  // namespace linkrank::cli
