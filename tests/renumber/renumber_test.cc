#include <sys/mman.h>

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <random>

#include "impl/renumber/hash.h"
#include "tests/support/api.h"

namespace linkrank::test {
namespace {

using Numbers = std::vector<i64>;
using Strings = std::vector<std::string>;

constexpr linkrank_ids kNoIds{};
constexpr linkrank_id_order kOrders[] = {LINKRANK_ASCENDING, LINKRANK_FIRST_APPEARANCE};

template <class Id>
struct Column {
  explicit Column(std::vector<Id> ids) : values(std::move(ids)) {}
  operator linkrank_ids() const { return {view(values), kNoArray}; }
  std::vector<Id> values;
};

template <>
struct Column<std::string> {
  explicit Column(const Strings& ids) {
    for (const std::string& id : ids) {
      bytes.insert(bytes.end(), id.begin(), id.end());
      offsets.push_back(bytes.size());
    }
  }
  operator linkrank_ids() const { return {view(offsets), view(bytes)}; }
  std::vector<u64> offsets{0};
  std::vector<u8> bytes;
};

template <class T>
std::vector<T> column_of(const linkrank_table* table, u32 column) {
  linkrank_type type = LINKRANK_NONE;
  u64 length = 0;
  call(linkrank_table_column, table, column, &type, &length);
  CHECK(type == type_of<T>());
  std::vector<T> values(length);
  call(linkrank_table_copy, table, column, view(values));
  return values;
}

template <class Id>
std::vector<Id> ids_of(const linkrank_id_map* map, linkrank_array numbers = kNoArray) {
  TableHandle table = create(linkrank_id_map_ids, map, numbers);
  if constexpr (std::is_integral_v<Id>) {
    return column_of<Id>(table, 0);
  } else {
    const auto offsets = column_of<u64>(table, 0);
    const auto bytes = column_of<u8>(table, 1);
    Strings ids;
    for (u64 i = 0; i + 1 < offsets.size(); ++i) {
      ids.emplace_back(bytes.data() + offsets[i], bytes.data() + offsets[i + 1]);
    }
    return ids;
  }
}

template <class Id>
Numbers numbers_of(const linkrank_id_map* map, const std::vector<Id>& ids) {
  const Numbers numbers(ids.size());
  call(linkrank_id_map_numbers, map, Column<Id>(ids), view(numbers));
  return numbers;
}

template <class Id>
IdMapHandle map_of(const linkrank_context* context, const std::vector<Id>& ids,
                   linkrank_id_order order = LINKRANK_ASCENDING) {
  return create(linkrank_renumber, context, order, Column<Id>(ids), kNoIds, kNoArray, kNoArray,
                nullptr);
}

template <class Id>
struct NaiveMap {
  void add(linkrank_id_order order, const std::vector<Id>& sources,
           const std::vector<Id>& targets) {
    std::vector<Id> arrivals;
    for (u64 link = 0; link < sources.size(); ++link) {
      arrivals.push_back(sources[link]);
      if (!targets.empty()) arrivals.push_back(targets[link]);
    }
    if (order == LINKRANK_ASCENDING) std::sort(arrivals.begin(), arrivals.end());
    for (const Id& id : arrivals) {
      if (numbers.emplace(id, ids.size()).second) ids.push_back(id);
    }
  }

  Numbers find(const std::vector<Id>& asked) const {
    Numbers found;
    for (const Id& id : asked) found.push_back(numbers.contains(id) ? numbers.at(id) : -1);
    return found;
  }

  std::map<Id, i64> numbers;
  std::vector<Id> ids;
};

template <class Id>
std::vector<Id> sample(std::mt19937_64& random, const std::vector<Id>& pool, u64 count) {
  std::vector<Id> drawn(count);
  for (Id& id : drawn) id = pool[random() % pool.size()];
  return drawn;
}

template <class Id>
std::vector<Id> integer_pool(std::mt19937_64& random, u64 count) {
  using Limits = std::numeric_limits<Id>;
  std::vector<Id> pool{Limits::max(), Limits::min(), 0, static_cast<Id>(-1), 1, Limits::max() - 1};
  while (pool.size() < count) pool.push_back(static_cast<Id>(random() >> random() % 2 * 40));
  return pool;
}

// A few odd bytes after one of the prefixes, so that strings tie, and extend each other with zeros.
Strings string_pool(std::mt19937_64& random, u64 count, const Strings& prefixes) {
  Strings pool = sample(random, prefixes, count);
  for (std::string& id : pool) {
    for (u64 left = random() % 20; left > 0; --left) id += "\0\0a\x7f\x80\xff"[random() % 6];
  }
  return pool;
}

template <class Number, class Id>
void check_links(const linkrank_context* context, const std::vector<Id>& sources,
                 const std::vector<Id>& targets) {
  for (const linkrank_id_order order : kOrders) {
    CAPTURE(order);
    NaiveMap<Id> naive;
    naive.add(order, sources, targets);
    std::vector<Number> from(sources.size());
    std::vector<Number> to(targets.size());
    IdMapHandle map = create(linkrank_renumber, context, order, Column<Id>(sources),
                             Column<Id>(targets), view(from), view(to), nullptr);
    CHECK(Numbers(from.begin(), from.end()) == naive.find(sources));
    CHECK(Numbers(to.begin(), to.end()) == naive.find(targets));
    CHECK(ids_of<Id>(map) == naive.ids);
    CHECK(ids_of<Id>(map, view(from)) == sources);
    CHECK(ids_of<Id>(map, view(to)) == targets);
    CHECK(numbers_of(map, sources) == naive.find(sources));
    const u64 vertices = info_of(map).count;
    CHECK(vertices == naive.ids.size());
    if (sources.empty()) continue;
    from.insert(from.end(), to.begin(), to.end());
    CHECK(*std::min_element(from.begin(), from.end()) == 0);
    CHECK(static_cast<u64>(*std::max_element(from.begin(), from.end())) == vertices - 1);
  }
}

template <class Id, class Number>
void check_integers(const linkrank_context* context) {
  std::mt19937_64 random(type_of<Id>());
  for (const auto& [ids, links] :
       {std::pair{6, 0}, {6, 1}, {6, 70000}, {900, 500}, {30000, 40000}}) {
    CAPTURE(links);
    const auto pool = integer_pool<Id>(random, ids);
    check_links<Number>(context, sample(random, pool, links), sample(random, pool, links));
  }
}

TEST_ON_DEVICES("integers of every type are numbered densely and map back") {
  const ContextHandle context = make_context(device, 3);
  check_integers<i32, i64>(context);
  check_integers<u32, i32>(context);
  check_integers<i64, i32>(context);
  check_integers<u64, i32>(context);
}

TEST_ON_DEVICES("extremes and negative ids take their places in 32-bit numbers") {
  const ContextHandle context = make_context(device);
  const Column<i64> sources({INT64_MAX, -1, 7});
  const Column<i64> targets({0, INT64_MIN, -1});
  const std::vector<u32> from(3);
  const std::vector<u64> to(3);
  call(linkrank_renumber, context, LINKRANK_ASCENDING, sources, targets, view(from), view(to),
       nullptr, nullptr);
  CHECK(from == std::vector<u32>{4, 1, 3});
  CHECK(to == std::vector<u64>{2, 0, 1});
  call(linkrank_renumber, context, LINKRANK_FIRST_APPEARANCE, sources, targets, view(from),
       view(to), nullptr, nullptr);
  CHECK(from == std::vector<u32>{0, 2, 4});
  CHECK(to == std::vector<u64>{1, 3, 2});
}

TEST_ON_DEVICES("strings are ordered by their bytes, however long their shared prefixes") {
  const ContextHandle context = make_context(device, 3);
  std::mt19937_64 random(1);
  const std::string deep(300, 'x');
  for (const Strings& prefixes : {Strings{""}, {"Qm"}, {"https://a.example/", "http://b", deep}}) {
    for (const auto& [ids, links] : {std::pair{1, 0}, {1, 3}, {100, 300}, {5000, 4000}}) {
      CAPTURE(links);
      const Strings pool = string_pool(random, ids, prefixes);
      check_links<i32>(context, sample(random, pool, links), sample(random, pool, links));
    }
  }
  const Strings pool = string_pool(random, 30000, {"Qm"});
  check_links<i32>(context, sample(random, pool, 35000), sample(random, pool, 35000));
  check_links<i32>(context, Strings{"", ""}, Strings{"", ""});
}

template <class Id>
void check_extension(const linkrank_context* context, std::mt19937_64& random,
                     const std::vector<Id>& pool) {
  NaiveMap<Id> naive;
  std::vector<IdMapHandle> maps;
  std::vector<u64> counts{0};
  maps.push_back(map_of(context, std::vector<Id>{}));
  for (int round = 0; round < 120; ++round) {
    const linkrank_id_order order = kOrders[random() % 2];
    const bool paired = random() % 2 == 0;
    const auto sources = sample(random, pool, random() % (round % 30 == 0 ? 1000 : 12));
    const auto targets = sample(random, pool, paired ? sources.size() : 0);
    const Numbers from(sources.size());
    const Numbers to(targets.size());
    IdMapHandle extended =
        create(linkrank_renumber_extend, maps.back(), order, Column<Id>(sources),
               paired ? Column<Id>(targets) : kNoIds, view(from), view(to), nullptr);
    naive.add(order, sources, targets);
    CHECK(from == naive.find(sources));
    CHECK(to == naive.find(targets));
    CHECK(ids_of<Id>(extended, view(from)) == sources);
    maps.push_back(std::move(extended));
    counts.push_back(naive.ids.size());
  }
  for (u64 version = 0; version < maps.size(); version += 10) {
    NaiveMap<Id> then;
    then.add(LINKRANK_FIRST_APPEARANCE, {naive.ids.data(), naive.ids.data() + counts[version]}, {});
    CHECK(ids_of<Id>(maps[version]) == then.ids);
    CHECK(numbers_of(maps[version], pool) == then.find(pool));
  }
}

TEST_ON_DEVICES("extending keeps old numbers, and every older map stays as it was") {
  const ContextHandle context = make_context(device, 3);
  std::mt19937_64 random(2);
  check_extension(context, random, integer_pool<i64>(random, 4000));
  check_extension(context, random, string_pool(random, 4000, {"Qm"}));
}

TEST_ON_DEVICES("a thousand small extensions share one copy of a large map") {
  const ContextHandle context = make_context(device);
  std::vector<u64> ids(200000);
  std::iota(ids.begin(), ids.end(), 0);
  std::vector<IdMapHandle> maps;
  maps.push_back(map_of(context, ids));
  const u64 alone = info_of(context).host_bytes;
  for (u64 id = ids.size(); maps.size() <= 1000; ++id) {
    IdMapHandle extended = create(linkrank_renumber_extend, maps.back(), LINKRANK_ASCENDING,
                                  Column<u64>({id, 5}), kNoIds, kNoArray, kNoArray, nullptr);
    maps.push_back(std::move(extended));
  }
  CHECK(numbers_of(maps.back(), std::vector<u64>{200999, 5, 201000}) == Numbers{200999, 5, -1});
  CHECK(info_of(context).host_bytes < alone + alone / 10);
}

TEST_ON_DEVICES("a map of no arrays takes the type of the first ids it is given") {
  const ContextHandle context = make_context(device);
  IdMapHandle empty = create(linkrank_renumber, context, LINKRANK_ASCENDING, kNoIds, kNoIds,
                             kNoArray, kNoArray, nullptr);
  CHECK(info_of(empty).type == LINKRANK_NONE);
  CHECK(numbers_of(empty, Strings{"a"}) == Numbers{-1});
  IdMapHandle map = create(linkrank_renumber_extend, empty, LINKRANK_ASCENDING,
                           Column<std::string>({"b", "a"}), kNoIds, kNoArray, kNoArray, nullptr);
  CHECK(info_of(map).type == LINKRANK_UINT8);
  CHECK(ids_of<std::string>(map) == Strings{"a", "b"});
  IdMapHandle of_targets = create(linkrank_renumber, context, LINKRANK_ASCENDING, kNoIds,
                                  Column<std::string>(Strings{}), kNoArray, kNoArray, nullptr);
  CHECK(info_of(of_targets).type == LINKRANK_UINT8);
  CHECK(info_of(of_targets).count == 0);
}

TEST_ON_DEVICES("ids come as columns of structs, and in another integer type than the map's") {
  const ContextHandle context = make_context(device);
  std::vector<i64> links{50, -3, 0, 0, 9, 50, 0, 0};
  const auto field = [&](u64 first) {
    return linkrank_array{&links[first], 2, 32, LINKRANK_INT64, LINKRANK_HOST_MEMORY};
  };
  IdMapHandle map = create(linkrank_renumber, context, LINKRANK_ASCENDING, linkrank_ids{field(0)},
                           linkrank_ids{field(1)}, field(2), field(3), nullptr);
  CHECK(links == Numbers{50, -3, 2, 0, 9, 50, 1, 2});
  CHECK(numbers_of(map, std::vector<i32>{-3, 4}) == Numbers{0, -1});
  CHECK(numbers_of(map, std::vector<u64>{50}) == Numbers{2});
}

TEST_ON_DEVICES("an integer that a map's type cannot hold is unknown to it") {
  const ContextHandle context = make_context(device);
  const IdMapHandle narrow = map_of<i32>(context, {-1, 0, 7});
  CHECK(numbers_of<i64>(narrow, {i64{1} << 40, -1, (i64{1} << 32) + 7, 7}) ==
        Numbers{-1, 0, -1, 2});
  CHECK(numbers_of<u32>(narrow, {~0U, 7}) == Numbers{-1, 2});
  CHECK(numbers_of<u64>(narrow, {~u64{0}, 0}) == Numbers{-1, 1});
  const IdMapHandle wide = map_of<u64>(context, {7, ~0U, ~u64{0}});
  CHECK(numbers_of<i32>(wide, {-1, 7}) == Numbers{-1, 0});
  CHECK(numbers_of<i64>(wide, {-1, ~0U}) == Numbers{-1, 1});
  CHECK(numbers_of<u64>(wide, {~u64{0}}) == Numbers{2});
}

// The pages between are never touched on the CPU, so this takes no memory.
TEST_CASE("strings may lie beyond 4 GiB") {
  constexpr u64 kFar = u64{1} << 32;
  void* memory = mmap(nullptr, kFar + 4, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  REQUIRE(memory != MAP_FAILED);
  std::copy_n("ccbbaa", 6, static_cast<char*>(memory) + kFar - 2);
  const std::vector<u64> offsets{kFar - 2, kFar, kFar + 2, kFar + 4};
  const linkrank_ids ids{view(offsets),
                         {memory, kFar + 4, 0, LINKRANK_UINT8, LINKRANK_HOST_MEMORY}};
  IdMapHandle map = create(linkrank_renumber, make_context(LINKRANK_CPU), LINKRANK_ASCENDING, ids,
                           kNoIds, kNoArray, kNoArray, nullptr);
  munmap(memory, kFar + 4);
  CHECK(ids_of<std::string>(map) == Strings{"aa", "bb", "cc"});
}

TEST_ON_GPU("ids and numbers may be in device memory") {
  const ContextHandle context = make_context(LINKRANK_GPU);
  const Column<std::string> ids({"pear", "fig", "pear", "apple"});
  const DeviceArray offsets(ids.offsets);
  const DeviceArray bytes(ids.bytes);
  const DeviceArray numbers(std::vector<i32>(4));
  IdMapHandle map = create(linkrank_renumber, context, LINKRANK_ASCENDING,
                           linkrank_ids{offsets, bytes}, kNoIds, numbers, kNoArray, nullptr);
  CHECK(numbers.download<i32>() == std::vector<i32>{2, 1, 2, 0});
  CHECK(ids_of<std::string>(map, numbers) == Strings{"pear", "fig", "pear", "apple"});
}

TEST_ON_DEVICES("renumbering reports its phase and can be cancelled") {
  const ContextHandle context = make_context(device);
  ProgressHandle progress = create(linkrank_progress_create);
  const Column<i32> ids({3, 1});
  call(linkrank_renumber, context, LINKRANK_ASCENDING, ids, kNoIds, kNoArray, kNoArray, progress,
       nullptr);
  auto info = sized<linkrank_progress_info>();
  call(linkrank_progress_get_info, progress, &info);
  CHECK(info.phase == LINKRANK_PHASE_RENUMBER);
  linkrank_progress_cancel(progress);
  IdMapHandle map;
  check_fails(LINKRANK_CANCELLED, "cancelled", linkrank_renumber, context, LINKRANK_ASCENDING, ids,
              kNoIds, kNoArray, kNoArray, progress, map.out());
  CHECK(static_cast<linkrank_id_map*>(map) == nullptr);
}

TEST_ON_DEVICES("bad ids and bad lookups get errors that name the place") {
  const ContextHandle context = make_context(device);
  const auto refuses = [&](const char* words, linkrank_ids sources, linkrank_ids targets = kNoIds,
                           linkrank_array numbers = kNoArray, linkrank_id_order order = 0) {
    check_fails(LINKRANK_INVALID_ARGUMENT, words, linkrank_renumber, context, order, sources,
                targets, numbers, kNoArray, nullptr, nullptr);
  };
  const Column<i32> two({1, 2});
  const std::vector<u8> bytes(4);
  refuses("2 sources but 1 targets", two, Column<i32>({1}));
  refuses("sources are int32 but targets are int64", two, Column<i64>({1, 2}));
  refuses("sources.values is float64", Column<double>({1.0}));
  refuses("source_numbers has 3 elements but needs 2", two, kNoIds, view(Numbers(3)));
  refuses("source_numbers overlaps sources.values", two, kNoIds, view(two.values));
  refuses("order is 2", two, kNoIds, kNoArray, 2);
  refuses("sources.values[2] is 1, below the offset", {view(Numbers{0, 3, 1}), view(bytes)});
  refuses("sources.values[1] is 5, beyond the 4 bytes", {view(Numbers{0, 5}), view(bytes)});
  refuses("sources.values[0] is -1", {view(Numbers{-1, 2}), view(bytes)});

  const IdMapHandle map = map_of(context, two.values);
  const Numbers one(1);
  check_fails(LINKRANK_INVALID_ARGUMENT, "ids are strings but the map holds int32",
              linkrank_id_map_numbers, map, Column<std::string>({"a"}), view(one));
  check_fails(LINKRANK_INVALID_ARGUMENT, "sources.values[0] is 2147483648, which does not fit",
              linkrank_renumber_extend, map, LINKRANK_ASCENDING, Column<u32>({1U << 31}), kNoIds,
              view(one), kNoArray, nullptr, nullptr);
  check_fails(LINKRANK_OVERFLOW, "numbers[1] is -1", linkrank_id_map_numbers, map,
              Column<i32>({1, 9}), view(std::vector<u32>(2)));
  TableHandle table;
  check_fails(LINKRANK_INVALID_ARGUMENT, "numbers[0] is 2, outside the 2 ids", linkrank_id_map_ids,
              map, view(Numbers{2}), table.out());
  call(linkrank_id_map_ids, map, kNoArray, table.out());
  check_fails(LINKRANK_INVALID_ARGUMENT, "column is 1", linkrank_table_copy, table, 1, view(one));
  check_fails(LINKRANK_INVALID_ARGUMENT, "needs 2", linkrank_table_copy, table, 0, view(one));
}

// The values are CPython's hashes of these bytes under PYTHONHASHSEED=0.
TEST_CASE("the string hash is SipHash-1-3, and each map has its own key") {
  const auto hash = [](const std::string& id, const IdHash& with = {0, 0}) {
    return with(Bytes{reinterpret_cast<const u8*>(id.data()), id.size()});
  };
  CHECK(hash("a") == 0x407448d2b89b1813);
  CHECK(hash("12345678") == 0x3489982430560a87);
  CHECK(hash("QmRX8qYgeZoYM3M5zzQaWEpVFdpin6FvVXvp6RPQK3oufV") == 0x8879ecfc5fa5f902);
  CHECK(hash("a", IdHash::with_secret_key()) != hash("a", IdHash::with_secret_key()));
}

}  // namespace
}  // namespace linkrank::test
