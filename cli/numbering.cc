#include "cli/numbering.h"

#include <numeric>

#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

template <class T>
Buffer<T> column_of(const linkrank_table* table, std::uint32_t column) {
  linkrank_type type = LINKRANK_NONE;
  std::uint64_t length = 0;
  call(linkrank_table_column, table, column, &type, &length);
  Buffer<T> values(length);
  call(linkrank_table_copy, table, column, view(values));
  return values;
}

template <class Integers>
Strings spelled(const Integers& values, std::int64_t plus) {
  Strings texts;
  for (const auto value : values) texts.push_back(std::to_string(value + plus));
  return texts;
}

}  // namespace

Numbering::Numbering(const linkrank_context* context, linkrank_id_order order, linkrank_ids sources,
                     linkrank_ids targets, linkrank_array source_numbers,
                     linkrank_array target_numbers)
    : map_(create(linkrank_renumber, context, order, sources, targets, source_numbers,
                  target_numbers, nullptr)),
      count_(info_of(map_).count),
      type_(info_of(map_).type) {}

void Numbering::make_map(const linkrank_context* context) {
  if (map_) return;
  const Buffer<std::int64_t> ids(count_);
  std::iota(ids.begin(), ids.end(), 1);
  *this = Numbering(context, LINKRANK_ASCENDING, {view(ids)}, {}, kNoArray, kNoArray);
}

Buffer<std::int64_t> Numbering::numbers_of(const Strings& ids) const {
  Buffer<std::int64_t> numbers(ids.size(), -1);
  if (count_ == 0) return numbers;
  if (!has_integers()) {
    call(linkrank_id_map_numbers, map_, view_ids(ids), view(numbers));
    return numbers;
  }
  // The map refuses what its type cannot hold.
  const auto integer_at = [&](std::size_t index) {
    const auto value = parse_canonical_integer(ids[index]);
    return value && type_ == LINKRANK_INT32 && !std::in_range<std::int32_t>(*value) ? std::nullopt
                                                                                    : value;
  };
  const Buffer<std::int64_t> values(ids.size());
  for (std::size_t index = 0; index < ids.size(); ++index) {
    const std::int64_t value = values[index] = integer_at(index).value_or(0);
    if (value >= 1 && std::cmp_less_equal(value, count_)) numbers[index] = value - 1;
  }
  if (map_) call(linkrank_id_map_numbers, map_, linkrank_ids{view(values)}, view(numbers));
  for (std::size_t index = 0; index < ids.size(); ++index) {
    if (!integer_at(index)) numbers[index] = -1;
  }
  return numbers;
}

Strings Numbering::ids_of(std::span<const std::uint32_t> numbers) const {
  if (!map_ || count_ == 0) return spelled(numbers, 1);
  const TableHandle table = create(linkrank_id_map_ids, map_, view(numbers));
  if (has_integers()) return spelled(column_of<std::int64_t>(table, 0), 0);
  return {column_of<std::uint64_t>(table, 0), column_of<char>(table, 1)};
}

void Numbering::for_ids(std::uint64_t begin, std::uint64_t end, std::uint64_t run,
                        const Visit& visit) const {
  Buffer<std::uint32_t> numbers;
  for (std::uint64_t first = begin; first < end; first += run) {
    numbers.resize(lists_ ? std::min(run, end - first) : 0);
    std::iota(numbers.begin(), numbers.end(), first);
    visit(first, ids_of(numbers));
  }
}

linkrank_ids view_ids(const Strings& ids) { return {view(ids.offsets), view(ids.bytes)}; }

linkrank_ids view_ids(const Ids& ids) {
  if (const auto* strings = std::get_if<Strings>(&ids.values())) return view_ids(*strings);
  if (const auto* narrow = std::get_if<Buffer<std::int32_t>>(&ids.values())) return {view(*narrow)};
  return {view(std::get<Buffer<std::int64_t>>(ids.values()))};
}

}  // namespace linkrank::cli
