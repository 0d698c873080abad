// Work on compressed rows that is balanced over entries, for portable sources. `offsets` holds
// where each row starts, from 0, and then the number of entries.
#pragma once

#include "impl/exec/algorithms.h"

namespace linkrank {

// The row, in [first, last], that holds an entry.
template <class Offset>
LINKRANK_HOST_DEVICE u64 row_of(const Buffer<Offset>& offsets, u64 first, u64 last, u64 entry) {
  return upper_bound(offsets, first + 1, last + 1, static_cast<Offset>(entry)) - 1;
}

// Each entry searches only among the rows that its tile of entries touches.
template <class Exec, class Offset, class Body>
void for_each_entry_by_search(Exec& exec, const Buffer<Offset>& offsets, u64 first, u64 count,
                              const Body& body) {
  constexpr u64 kTile = 64;
  const u64 last_row = offsets.size() - 2;
  const Buffer<u64> tile_rows =
      tabulate<u64>(exec, divide_up(count, kTile) + 1, [=] LINKRANK_KERNEL(u64 tile) {
        return row_of(offsets, 0, last_row, first + lesser(tile * kTile, count - 1));
      });
  exec.for_each(count, [=] LINKRANK_KERNEL(u64 i) {
    body(row_of(offsets, tile_rows[i / kTile], tile_rows[i / kTile + 1], first + i), first + i);
  });
}

// Calls body(row, entry) for `count` entries from `first` on.
template <class Exec, class Offset, class Body>
void for_each_entry(Exec& exec, const Buffer<Offset>& offsets, u64 first, u64 count,
                    const Body& body) {
  if (count == 0) return;
  if constexpr (Exec::kIsGpu) {
    for_each_entry_by_search(exec, offsets, first, count, body);
  } else {
    exec.for_ranges(count, Exec::kGrain, [&](u64 begin, u64 end) {
      const Body local = body;  // NOLINT(performance-unnecessary-copy-initialization)
      const Offset* const starts = offsets.data();
      const u64 stop = first + end;
      u64 row = row_of(offsets, 0, offsets.size() - 2, first + begin);
      for (u64 entry = first + begin; entry < stop; ++entry) {
        while (static_cast<u64>(starts[row + 1]) <= entry) ++row;
        local(row, entry);
      }
    });
  }
}

template <class Exec, class Offset, class Body>
void for_each_entry(Exec& exec, const Buffer<Offset>& offsets, u64 entries, const Body& body) {
  for_each_entry(exec, offsets, 0, entries, body);
}

// Each entry's row.
template <class Row, class Exec, class Offset>
Buffer<Row> expand_rows(Exec& exec, const Buffer<Offset>& offsets, u64 entries) {
  const Buffer<Row> rows = exec.template allocate<Row>(entries);
  for_each_entry(exec, offsets, entries,
                 [=] LINKRANK_KERNEL(u64 row, u64 entry) { rows[entry] = static_cast<Row>(row); });
  return rows;
}

// How many entries have test(column before, column), where both lie in one row. It counts all
// neighbours and those that straddle rows, which needs no entry's row.
template <class Exec, class Offset, class Column, class Test>
u64 count_neighbours(Exec& exec, const Buffer<Offset>& offsets, const Buffer<Column>& columns,
                     Test test) {
  if (columns.empty()) return 0;
  const auto holds_at = [=]
      LINKRANK_KERNEL(u64 entry) { return entry > 0 && test(columns[entry - 1], columns[entry]); };
  const u64 straddling = count_if(exec, offsets.size() - 1, [=] LINKRANK_KERNEL(u64 row) {
    // Empty rows come at random, so both sides are worked out, without a branch.
    const bool holds = holds_at(lesser<u64>(offsets[row], columns.size() - 1));
    return (offsets[row] != offsets[row + 1]) & holds;
  });
  return count_if(exec, columns.size(), holds_at) - straddling;
}

// For entries whose row(entry) never falls: each row's value(row, its offset), and one for the end.
template <class T, class Exec, class Row, class Value>
Buffer<T> from_row_offsets(Exec& exec, u64 rows, u64 entries, const Row& row, const Value& value) {
  // Neighbouring rows start close together, so each searches only within its tile's entries.
  constexpr u64 kTile = 64;
  const auto start_of = [=] LINKRANK_KERNEL(u64 wanted, u64 begin, u64 end) {
    return partition_point(begin, end, [&](u64 i) { return static_cast<u64>(row(i)) < wanted; });
  };
  const Buffer<u64> tile_starts =
      tabulate<u64>(exec, rows / kTile + 2,
                    [=] LINKRANK_KERNEL(u64 tile) { return start_of(tile * kTile, 0, entries); });
  return tabulate<T>(exec, rows + 1, [=] LINKRANK_KERNEL(u64 wanted) {
    return value(wanted,
                 start_of(wanted, tile_starts[wanted / kTile], tile_starts[wanted / kTile + 1]));
  });
}

template <class Offset, class Exec, class Row>
Buffer<Offset> offsets_from_rows(Exec& exec, u64 rows, u64 entries, const Row& row) {
  return from_row_offsets<Offset>(exec, rows, entries, row,
                                  [] LINKRANK_KERNEL(u64, u64 offset) { return offset; });
}

// Stably sorts `values` by their `keys`, which are below `key_count` and are used up. Returns the
// offsets of each key's values. With columns as keys and rows as values, this is a transposition.
template <class Offset, class Exec, class Key, class Value>
Buffer<Offset> group_by_key(Exec& exec, Buffer<Key> keys, u64 key_count, Buffer<Value>& values) {
  exec.sort(keys, values, 0, bits_below(key_count));
  return offsets_from_rows<Offset>(exec, key_count, keys.size(),
                                   [=] LINKRANK_KERNEL(u64 i) { return keys[i]; });
}

}  // namespace linkrank
