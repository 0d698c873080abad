#include "cli/numbering.h"

#include <string>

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
  constexpr std::size_t kLongest = 20;
  Strings texts{Buffer<std::uint64_t>(values.size() + 1), Buffer<char>(values.size() * kLongest)};
  for (std::size_t index = 0; index < values.size(); ++index) {
    const std::uint64_t start = texts.offsets[index];
    texts.offsets[index + 1] =
        start + std::to_string(values[index] + plus).copy(&texts.bytes[start], kLongest);
  }
  return texts;
}

}  // namespace

Numbering::Numbering(const linkrank_context* context, linkrank_id_order order, linkrank_ids sources,
                     linkrank_ids targets, linkrank_array source_numbers,
                     linkrank_array target_numbers)
    : map_(create(linkrank_id_map_destroy, linkrank_renumber, context, order, sources, targets,
                  source_numbers, target_numbers, nullptr)) {
  const auto info = info_of(linkrank_id_map_get_info, map_.get());
  count_ = info.count;
  integers_ = info.type != LINKRANK_UINT8;
}

std::vector<std::int64_t> Numbering::numbers_of(const Strings& ids) const {
  std::vector<std::int64_t> numbers(ids.size(), -1);
  if (count_ == 0) return numbers;
  if (!integers_) {
    call(linkrank_id_map_numbers, map_.get(), view_ids(ids), view(numbers));
    return numbers;
  }
  std::vector<std::int64_t> values(ids.size());
  for (std::size_t index = 0; index < ids.size(); ++index) {
    const std::int64_t value = values[index] = parse_canonical_integer(ids[index]).value_or(0);
    if (value >= 1 && std::cmp_less_equal(value, count_)) numbers[index] = value - 1;
  }
  if (map_) call(linkrank_id_map_numbers, map_.get(), linkrank_ids{view(values)}, view(numbers));
  for (std::size_t index = 0; index < ids.size(); ++index) {
    if (!parse_canonical_integer(ids[index])) numbers[index] = -1;
  }
  return numbers;
}

Strings Numbering::ids_of(std::span<const std::uint32_t> numbers) const {
  if (!map_ || numbers.empty()) return spelled(numbers, 1);
  const auto table = create(linkrank_table_destroy, linkrank_id_map_ids, map_.get(), view(numbers));
  if (integers_) return spelled(column_of<std::int64_t>(table.get(), 0), 0);
  return {column_of<std::uint64_t>(table.get(), 0), column_of<char>(table.get(), 1)};
}

linkrank_ids view_ids(const Strings& ids) { return {view(ids.offsets), view(ids.bytes)}; }

linkrank_ids view_ids(const Ids& ids) {
  if (const auto* strings = std::get_if<Strings>(&ids)) return view_ids(*strings);
  return {view(std::get<Buffer<std::int64_t>>(ids))};
}

std::size_t size_of(const Ids& ids) {
  return std::visit([](const auto& column) { return column.size(); }, ids);
}

}  // namespace linkrank::cli
