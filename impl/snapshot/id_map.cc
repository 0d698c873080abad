#include <limits>

#include "impl/exec/algorithms.h"
#include "impl/snapshot/contents.h"

namespace linkrank::snapshot {
namespace {

// A segment's share of an array, whose elements are all to be raised by `shift`.
template <class T>
struct Piece {
  Buffer<T> values;
  T shift = 0;
};

template <class T>
void write_pieces(Writer& writer, const std::vector<Piece<T>>& pieces) {
  u64 count = 0;
  for (const Piece<T>& piece : pieces) count += piece.values.size();
  writer.array<T>(count, [&](u64 first, const Buffer<T>& window) {
    u64 start = 0;
    for (const Piece<T>& piece : pieces) {
      const u64 from = greater(first, start);
      const u64 to = lesser(first + window.size(), start + piece.values.size());
      if (from < to) {
        writer.cpu().for_each(to - from,
                              [in = &piece.values[from - start], shift = piece.shift,
                               out = &window[from - first]](u64 i) { out[i] = in[i] + shift; });
      }
      start += piece.values.size();
    }
  });
}

void require_in_range(Cpu& cpu, const Buffer<u64>& ids, Type type) {
  const u64 stray = visit_integer(type, [&]<class T>(T) {
    return find_first(cpu, ids.size(),
                      [&](u64 i) { return static_cast<u64>(static_cast<T>(ids[i])) != ids[i]; });
  });
  require_sound(stray == kNotFound, "id ", stray, " does not fit ", name_of(type));
}

}  // namespace

void save(Writer& writer, const IdMap& map) {
  const bool strings = map.type == kStringIds;
  std::vector<Piece<u64>> values;
  std::vector<Piece<u8>> bytes;
  u64 length = 0;
  if (strings) values.push_back({filled<u64>(writer.cpu(), 1, 0)});
  for (const IdSegment& segment : map.segments) {
    values.push_back({segment.ids.values.slice(strings ? 1 : 0, segment.ids.count), length});
    bytes.push_back({segment.ids.bytes});
    length += segment.ids.bytes.size();
  }
  writer.header(Content::kIdMap, {static_cast<u64>(map.type), map.count(), length});
  write_pieces(writer, values);
  if (strings) write_pieces(writer, bytes);
}

IdMap load_id_map(Reader& reader) {
  const Fields fields = reader.header(Content::kIdMap, 3);
  const u64 type = fields[0], count = fields[1], length = fields[2];
  require_sound(type <= static_cast<u64>(Type::kU64), "its type of id is ", type);
  IdMap map{static_cast<Type>(type)};
  const bool strings = map.type == kStringIds;
  require_sound(count < (map.type == Type::kNone ? 1 : u64{1} << IdTable::kPositionBits),
                "it claims ", count, " ids");
  require_sound(strings || length == 0, "it claims ", length, " bytes of ids that are no strings");

  Cpu& cpu = reader.cpu();
  IdColumn ids{.count = count};
  if (strings) {
    ids.values = reader.array<u64>("offsets", count + 1);
    require_offsets(cpu, ids.values, length);
    ids.bytes = reader.array<u8>("bytes", length);
  } else {
    ids.values = reader.array<u64>("ids", count);
    require_in_range(cpu, ids.values, map.type);
  }
  reader.finish();
  if (count == 0) return map;

  const Buffer<u64> slots =
      strings ? index_ids<Bytes>(cpu, map.hash, ids) : index_ids<u64>(cpu, map.hash, ids);
  const u64 distinct =
      count_if(cpu, slots.size(), [&](u64 slot) { return slots[slot] != IdTable::kEmpty; });
  require_sound(distinct == count, "only ", distinct, " of its ", count, " ids are distinct");
  map.segments.push_back({0, ids, slots});
  return map;
}

}  // namespace linkrank::snapshot
