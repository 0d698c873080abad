// A hash table finds the distinct ids, which are few, and only those are looked up and sorted.
#include "impl/renumber/renumber.h"

#include "impl/renumber/distinct.h"
#include "impl/renumber/import.h"
#include "impl/renumber/string_sort.h"

namespace linkrank {
namespace {

// The ids of one or two columns in order of appearance: link by link, source before target.
template <class Id>
struct Endpoints {
  IdColumn sources;
  IdColumn targets;
  u64 paired;  // 1 if there are targets, otherwise 0

  u64 count() const { return sources.count + targets.count; }

  LINKRANK_HOST_DEVICE Id operator[](u64 position) const {
    const bool target = (position & paired) != 0;
    return read_id<Id>(target ? targets.values.data() : sources.values.data(),
                       target ? targets.bytes.data() : sources.bytes.data(), position >> paired);
  }

  // Where a position goes when all sources come before all targets.
  LINKRANK_HOST_DEVICE u64 by_column(u64 position) const {
    return (position & paired) * sources.count + (position >> paired);
  }
};

template <class Exec>
Buffer<u64> order_of_keys(Exec& exec, Buffer<u64> keys, int bits) {
  Buffer<u64> order = sequence<u64>(exec, keys.size());
  exec.sort(keys, order, 0, bits);
  return order;
}

template <class Exec>
Buffer<u64> order_of_ids(Exec& exec, const Buffer<u64>& ids, Type type) {
  const int bits = static_cast<int>(8 * size_of(type));
  const u64 sign = is_signed(type) ? u64{1} << (bits - 1) : 0;
  return order_of_keys(
      exec, tabulate<u64>(exec, ids.size(), [=] LINKRANK_KERNEL(u64 i) { return ids[i] ^ sign; }),
      bits);
}

template <class Exec>
Buffer<u64> order_of_ids(Exec& exec, const Buffer<Bytes>& ids, Type /*type*/) {
  return ascending_order(exec, ids);
}

// Overwrites each used slot of the table with its id's number. Returns the ids that are new to the
// map, in the order of their numbers.
template <class Id, class Exec>
Buffer<Id> number_slots(Exec& exec, const IdMap& map, IdOrder order, const Endpoints<Id>& endpoints,
                        const Buffer<u64>& slots) {
  Buffer<u64> used = select_indexes<u64>(
      exec, slots.size(), [=] LINKRANK_KERNEL(u64 slot) { return slots[slot] != IdTable::kEmpty; });
  Buffer<u64> positions = tabulate<u64>(exec, used.size(), [=] LINKRANK_KERNEL(u64 i) {
    return IdTable::position_in(slots[used[i]]);
  });
  Buffer<Id> ids = tabulate<Id>(exec, used.size(),
                                [=] LINKRANK_KERNEL(u64 i) { return endpoints[positions[i]]; });

  const u64 first_new = map.count();
  if (first_new > 0) {
    const Buffer<u64> known = find_numbers(exec, map, ids);
    exec.for_each(used.size(), [=] LINKRANK_KERNEL(u64 i) { slots[used[i]] = known[i]; });
    const Buffer<u64> unknown = select_indexes<u64>(
        exec, used.size(), [=] LINKRANK_KERNEL(u64 i) { return known[i] == kNotFound; });
    used = gather(exec, used, unknown);
    positions = gather(exec, positions, unknown);
    ids = gather(exec, ids, unknown);
  }

  const Buffer<u64> sorted = order == IdOrder::kAscending
                                 ? order_of_ids(exec, ids, map.type)
                                 : order_of_keys(exec, positions, bits_below(endpoints.count()));
  exec.for_each(sorted.size(),
                [=] LINKRANK_KERNEL(u64 i) { slots[used[sorted[i]]] = first_new + i; });
  return gather(exec, ids, sorted);
}

template <class Id, class Exec>
IdMap renumber_as(Exec& exec, const IdMap& map, const Renumbering& job) {
  const Endpoints<Id> endpoints{import_ids(exec, job.sources, map.type),
                                import_ids(exec, job.targets, map.type),
                                job.targets.count() > 0 ? 1U : 0U};
  const u64 count = endpoints.count();
  const Buffer<u64> numbers = exec.template allocate<u64>(count);  // at first, slots
  const Buffer<u64> slots =
      enter_ids(exec, endpoints, count, map.hash, [=] LINKRANK_KERNEL(u64 position, u64 slot) {
        numbers[endpoints.by_column(position)] = slot;
      }).slots;
  const Buffer<Id> new_ids = number_slots(exec, map, job.order, endpoints, slots);
  exec.for_each(count, [=] LINKRANK_KERNEL(u64 i) { numbers[i] = slots[numbers[i]]; });

  const u64 links = endpoints.sources.count;
  export_values(exec, numbers.slice(0, links), job.source_numbers);
  export_values(exec, numbers.slice(links, count - links), job.target_numbers);
  return job.wants_map ? append_ids(exec, map, new_ids) : map;
}

}  // namespace

template <class Exec>
IdMap renumber(Exec& exec, const IdMap& map, const Renumbering& job) {
  exec.host().enter(Phase::kRenumber);
  return map.type == kStringIds ? renumber_as<Bytes>(exec, map, job)
                                : renumber_as<u64>(exec, map, job);
}

LINKRANK_INSTANTIATE(renumber);

}  // namespace linkrank
