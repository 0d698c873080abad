#include "impl/renumber/id_map.h"

#include <span>

#include "impl/renumber/import.h"

namespace linkrank {
namespace {

template <class Id, class Exec>
ColumnReader<Id> local_reader(Exec& exec, const IdColumn& ids) {
  return {{local(exec, ids.values), local(exec, ids.bytes), ids.count}};
}

// A column with its own copy of the ids.
template <class Exec>
IdColumn collect(Exec& /*exec*/, const Buffer<u64>& ids) {
  return {ids, {}, ids.size()};
}

template <class Exec>
IdColumn collect(Exec& exec, const Buffer<Bytes>& ids) {
  const Buffer<u64> offsets =
      offsets_of(exec, ids.size(), [=] LINKRANK_KERNEL(u64 i) { return ids[i].length; });
  const Buffer<u8> bytes = exec.template allocate<u8>(read_last(exec, offsets));
  exec.for_each(ids.size(), [=] LINKRANK_KERNEL(u64 i) {
    if (ids[i].length > 0) memcpy(&bytes[offsets[i]], ids[i].data, ids[i].length);
  });
  return {offsets, bytes, ids.size()};
}

// The ids of `numbers`, and then `later`.
template <class Id, class Exec>
IdColumn gather_ids(Exec& exec, std::span<const IdSegment> segments, const Buffer<u64>& numbers,
                    const Buffer<Id>& later = {}) {
  const Buffer<Id> ids = exec.template allocate<Id>(numbers.size() + later.size());
  std::vector<ColumnReader<Id>> alive;  // strings point into these until they are collected
  for (const IdSegment& segment : segments) {
    const ColumnReader<Id> reader = alive.emplace_back(local_reader<Id>(exec, segment.ids));
    const u64 first = segment.first;
    exec.for_each(numbers.size(), [=] LINKRANK_KERNEL(u64 i) {
      if (numbers[i] - first < reader.column.count) ids[i] = reader[numbers[i] - first];
    });
  }
  copy(exec, later, ids.slice(numbers.size(), later.size()));
  return collect(exec, ids);
}

template <class Id, class Exec>
Buffer<u64> find_column(Exec& exec, const IdMap& map, const IdColumn& ids) {
  const ColumnReader<Id> reader{ids};
  return find_numbers(
      exec, map, tabulate<Id>(exec, ids.count, [=] LINKRANK_KERNEL(u64 i) { return reader[i]; }));
}

Table table_of(const IdColumn& ids, Type type) {
  if (type == kStringIds) return {TableColumn(ids.values), TableColumn(ids.bytes)};
  return {is_signed(type) ? TableColumn(ids.values.as<i64>(), type)
                          : TableColumn(ids.values, type)};
}

}  // namespace

template <class Id, class Exec>
Buffer<u64> find_numbers(Exec& exec, const IdMap& map, const Buffer<Id>& ids) {
  const Buffer<u64> numbers = filled(exec, ids.size(), kNotFound);
  for (const IdSegment& segment : map.segments) {
    const ColumnReader<Id> known = local_reader<Id>(exec, segment.ids);
    const IdTable table{local(exec, segment.slots), map.hash};
    const u64 first = segment.first;
    exec.for_each(ids.size(), [=] LINKRANK_KERNEL(u64 i) {
      if (numbers[i] != kNotFound) return;
      const u64 position = table.find(known, ids[i]);
      if (position != kNotFound) numbers[i] = first + position;
    });
  }
  return numbers;
}

template <class Id, class Exec>
Buffer<u64> index_ids(Exec& exec, const IdHash& hash, const IdColumn& ids) {
  const ColumnReader<Id> reader{ids};
  const IdTable table{filled(exec, ids.count + ids.count / 2 + 1, IdTable::kEmpty), hash};
  exec.for_each(ids.count, [=] LINKRANK_KERNEL(u64 i) { table.insert(reader, i); });
  return table.slots;
}

template <class Id, class Exec>
IdMap append_ids(Exec& exec, IdMap map, const Buffer<Id>& ids) {
  if (ids.empty()) return map;
  u64 kept = map.segments.size();
  u64 joined = 0;
  while (kept > 0 && map.segments[kept - 1].ids.count <= 2 * (joined + ids.size())) {
    joined += map.segments[--kept].ids.count;
  }
  const u64 first = map.count() - joined;
  const Buffer<u64> numbers =
      tabulate<u64>(exec, joined, [=] LINKRANK_KERNEL(u64 i) { return first + i; });
  const IdColumn all = gather_ids(exec, std::span(map.segments).subspan(kept), numbers, ids);
  const Buffer<u64> slots = index_ids<Id>(exec, map.hash, all);
  map.segments.resize(kept);
  map.segments.push_back({first,
                          {to_host(exec, all.values), to_host(exec, all.bytes), all.count},
                          to_host(exec, slots)});
  return map;
}

template <class Exec>
void write_numbers(Exec& exec, const IdMap& map, const IdArrays& ids, const Array& numbers) {
  const Type type = ids.type();
  const IdColumn asked = import_ids(exec, ids, type);
  const Buffer<u64> found = type == kStringIds ? find_column<Bytes>(exec, map, asked)
                                               : find_column<u64>(exec, map, asked);
  if (type != kStringIds) forget_unlike(exec, asked.values, type, map.type, found);
  export_values(exec, found.as<i64>(), numbers);
}

template <class Exec>
Table ids_of_numbers(Exec& exec, const IdMap& map, const Array& numbers) {
  if (!numbers.given() && map.segments.size() == 1) return table_of(map.segments[0].ids, map.type);
  const Buffer<u64> asked = numbers.given()
                                ? import_indexes<u64>(exec, numbers, map.count(), "ids of the map")
                                : sequence<u64>(exec, map.count());
  return table_of(map.type == kStringIds ? gather_ids<Bytes>(exec, map.segments, asked)
                                         : gather_ids<u64>(exec, map.segments, asked),
                  map.type);
}

LINKRANK_INSTANTIATE(find_numbers, u64);
LINKRANK_INSTANTIATE(find_numbers, Bytes);
LINKRANK_INSTANTIATE(index_ids, u64);
LINKRANK_INSTANTIATE(index_ids, Bytes);
LINKRANK_INSTANTIATE(append_ids, u64);
LINKRANK_INSTANTIATE(append_ids, Bytes);
LINKRANK_INSTANTIATE(write_numbers);
LINKRANK_INSTANTIATE(ids_of_numbers);

}  // namespace linkrank
