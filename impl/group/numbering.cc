// A sample sort of each process's distinct ids.
#include "impl/group/numbering.h"

#include "impl/exec/algorithms.h"
#include "impl/graph/links.h"
#include "impl/group/queries.h"
#include "impl/renumber/import.h"

namespace linkrank {
namespace {

constexpr u64 kIdSamplesPerProcess = 64;

IdArrays arrays_of(const IdColumn& ids, Type type) {
  if (type == kStringIds) return {array_of(ids.values, "ids"), array_of(ids.bytes, "ids")};
  return {is_signed(type) ? array_of(ids.values.as<i64>(), "ids") : array_of(ids.values, "ids")};
}

// Of a map that was made in one go.
IdColumn column_of(Cpu& cpu, const IdMap& map) {
  if (!map.segments.empty()) return map.segments[0].ids;
  return {filled(cpu, map.type == kStringIds ? 1 : 0, u64{0})};
}

IdMap map_of(Type type, const IdColumn& ids) {
  IdMap map{type};
  map.segments.push_back({0, ids});
  return map;
}

IdColumn picked(Cpu& cpu, const IdMap& map, const Buffer<u64>& numbers) {
  const Table table = ids_of_numbers(cpu, map, array_of(numbers, "numbers"));
  return {table[0].storage.as<u64>(), table.size() > 1 ? table[1].storage : Buffer<u8>{},
          numbers.size()};
}

// The distinct ids, ascending. `numbers` receives each id's place among them.
IdMap sorted(Cpu& cpu, Type type, const IdArrays& ids, const Buffer<u64>& numbers) {
  return renumber(
      cpu, {type},
      {IdOrder::kAscending, ids, {}, numbers.empty() ? Array{} : array_of(numbers), {}, true});
}

struct Traded {
  IdColumn ids;
  Cuts cuts;
};

// Sends each process its range of the ids.
Traded trade_ids(Cpu& cpu, Group& group, Type type, const IdColumn& ids,
                 FunctionRef<Entries(u32)> range) {
  const bool strings = type == kStringIds;
  const Buffer<u64> words =
      strings
          ? tabulate<u64>(cpu, ids.count, [&](u64 i) { return ids.values[i + 1] - ids.values[i]; })
          : ids.values;
  const Parcel<u64> got = group.trade<u64>(cpu, [&](u32 process) {
    return words.slice(range(process).first, range(process).end - range(process).first);
  });
  const u64 count = got.values.size();
  if (!strings) return {{got.values, {}, count}, got.cuts};
  const Parcel<u8> bytes = group.trade<u8>(cpu, [&](u32 process) {
    const u64 first = ids.values[range(process).first];
    return ids.bytes.slice(first, ids.values[range(process).end] - first);
  });
  const u64 size = bytes.values.size();
  const Buffer<u64> offsets =
      offsets_of(cpu, count, [&](u64 i) { return lesser(got.values[i], size); });
  require(offsets[count] == size, "the ids that it received do not fit their lengths");
  return {{offsets, bytes.values, count}, got.cuts};
}

Traded trade_ids(Cpu& cpu, Group& group, Type type, const IdColumn& ids, const Cuts& cuts) {
  return trade_ids(cpu, group, type, ids,
                   [&](u32 process) { return Entries{cuts[process], cuts[process + 1]}; });
}

IdColumn choose_splitters(Cpu& cpu, Group& group, const IdMap& distinct) {
  const u64 stride = group.sum(distinct.count()) / (kIdSamplesPerProcess * group.size()) + 1;
  const IdColumn own = picked(cpu, distinct,
                              tabulate<u64>(cpu, distinct.count() / stride,
                                            [&](u64 i) { return i * stride + stride / 2; }));
  const Traded all =
      trade_ids(cpu, group, distinct.type, own, [&](u32) { return Entries{0, own.count}; });
  const IdMap samples = sorted(cpu, distinct.type, arrays_of(all.ids, distinct.type), {});
  return picked(cpu, samples,
                tabulate<u64>(cpu, samples.count() == 0 ? 0 : group.size() - 1,
                              [&](u64 i) { return (i + 1) * samples.count() / group.size(); }));
}

// Sends sorted ids to their owners, where answer(ids) gives their numbers, and returns those.
Buffer<u64> ask_for_numbers(Cpu& cpu, Group& group, const IdMap& distinct,
                            const IdColumn& splitters,
                            FunctionRef<Buffer<u64>(const IdArrays&)> answer) {
  const IdColumn ids = column_of(cpu, distinct);
  const u64 sign = is_signed(distinct.type) ? u64{1} << 63 : 0;
  Cuts cuts(group.size() + 1, ids.count);
  cuts[0] = 0;
  for (u64 splitter = 0; splitter < splitters.count; ++splitter) {
    cuts[splitter + 1] = partition_point(0, ids.count, [&](u64 i) {
      if (distinct.type != kStringIds)
        return (ids.values[i] ^ sign) < (splitters.values[splitter] ^ sign);
      return ColumnReader<Bytes>{ids}[i] < ColumnReader<Bytes>{splitters}[splitter];
    });
  }
  const Traded asked = trade_ids(cpu, group, distinct.type, ids, cuts);
  const Parcel<u64> answers{answer(arrays_of(asked.ids, distinct.type)), asked.cuts};
  Buffer<u64> numbers = group.trade<u64>(cpu, answers).values;
  require(numbers.size() == ids.count, "it received numbers for other ids than it sent");
  return numbers;
}

// A process without ids may leave their type open.
Type agreed_type(Group& group, Type own) {
  const auto type = static_cast<Type>(group.largest(static_cast<u64>(own)));
  require(own == Type::kNone || own == type, "its ids are ",
          own == kStringIds ? "strings" : name_of(own), ", but another's are ", name_of(type));
  require(type <= Type::kU64, "another's ids are of no known type");
  return type;
}

}  // namespace

SpreadIds renumber_together(Cpu& cpu, Group& group, const Renumbering& job) {
  require(job.order == IdOrder::kAscending, "a group numbers ids only in ascending order");
  const Type agreed = agreed_type(group, (job.sources.given() ? job.sources : job.targets).type());
  const Type type = agreed == Type::kNone ? Type::kU64 : agreed;
  const Buffer<u32> sources = cpu.allocate<u32>(job.sources.count());
  const Buffer<u32> targets = cpu.allocate<u32>(job.targets.count());
  const IdMap distinct =
      renumber(cpu, {type},
               {job.order, job.sources, job.targets, array_of(sources), array_of(targets), true});

  SpreadIds map{.splitters = choose_splitters(cpu, group, distinct)};
  const Buffer<u64> numbers =
      ask_for_numbers(cpu, group, distinct, map.splitters, [&](const IdArrays& ids) {
        Buffer<u64> places = cpu.allocate<u64>(ids.count());
        map.own = sorted(cpu, type, ids, places);
        map.starts = group.cuts_of(map.own.count());
        cpu.for_each(places.size(),
                     [&, first = map.starts[group.own()]](u64 i) { places[i] += first; });
        return places;
      });
  export_values(cpu, gather(cpu, numbers, sources), job.source_numbers);
  export_values(cpu, gather(cpu, numbers, targets), job.target_numbers);
  map.own.type = agreed;
  return map;
}

void write_numbers(Cpu& cpu, Group& group, const SpreadIds& map, const IdArrays& ids,
                   const Array& numbers) {
  if (map.starts.back() == 0) return export_values(cpu, filled<i64>(cpu, ids.count(), -1), numbers);
  const Buffer<u64> places = cpu.allocate<u64>(ids.count());
  const bool strings = map.own.type == kStringIds;
  const Type wide = strings ? kStringIds : is_signed(map.own.type) ? Type::kI64 : Type::kU64;
  const IdColumn words = strings ? IdColumn{} : import_integer_ids(cpu, ids.values, ids.type());
  const IdMap distinct = sorted(cpu, wide, strings ? ids : arrays_of(words, wide), places);
  const Buffer<u64> found =
      ask_for_numbers(cpu, group, distinct, map.splitters, [&](const IdArrays& asked) {
        const Buffer<i64> own = cpu.allocate<i64>(asked.count());
        write_numbers(cpu, map.own, asked, array_of(own));
        return tabulate<u64>(cpu, own.size(), [&](u64 i) {
          return own[i] < 0 ? kNotFound : own[i] + map.starts[group.own()];
        });
      });
  const Buffer<u64> each = gather(cpu, found, places);
  if (!strings) forget_unlike(cpu, words.values, ids.type(), wide, each);
  export_values(cpu, each.as<i64>(), numbers);
}

Table ids_of_numbers(Cpu& cpu, Group& group, const SpreadIds& map, const Array& numbers) {
  require(numbers.given(), "a group lists no map whole: give the numbers whose ids you want");
  const Type type = map.own.type;
  const Questions questions =
      ask_owners(cpu, group, import_indexes<u64>(cpu, numbers, map.starts.back(), "ids of the map"),
                 map.starts);
  const Traded answers = trade_ids(cpu, group, type, picked(cpu, map.own, questions.asked.values),
                                   questions.asked.cuts);
  return ids_of_numbers(cpu, map_of(type, answers.ids), array_of(questions.places));
}

}  // namespace linkrank
