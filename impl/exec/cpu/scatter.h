// The inner loop of a counting sort.
#pragma once

#include "impl/core/base.h"

namespace linkrank {

// In order, takes a key and an item from keyed(i), and calls put(place, item) with the next place
// from that key's cursor.
//
// A CPU that has seen keys repeat reads no cursor until it knows where all earlier stores go. So
// several places are taken before any is filled, which can double the speed.
template <class Cursor, class Keyed, class Put>
void scatter(u64 count, Cursor* cursors, Keyed keyed, Put put) {
  constexpr u64 kAtOnce = 4;
  u64 done = 0;
  for (; done + kAtOnce <= count; done += kAtOnce) {
    Cursor places[kAtOnce];
    decltype(keyed(0).second) items[kAtOnce];
#pragma GCC unroll 4
    for (u64 i = 0; i < kAtOnce; ++i) {
      const auto [key, item] = keyed(done + i);
      places[i] = cursors[key]++;
      items[i] = item;
    }
#pragma GCC unroll 4
    for (u64 i = 0; i < kAtOnce; ++i) put(places[i], items[i]);
  }
  for (; done < count; ++done) {
    const auto [key, item] = keyed(done);
    put(cursors[key]++, item);
  }
}

}  // namespace linkrank
