// Small algorithms over the primitives, for portable sources.
#pragma once

#include "impl/exec/backend.h"
#include "impl/exec/search.h"
#include "impl/exec/transfer.h"

namespace linkrank {

// The buffer of value(0) to value(count - 1).
template <class T, class Exec, class Value>
Buffer<T> tabulate(Exec& exec, u64 count, const Value& value) {
  Buffer<T> result = exec.template allocate<T>(count);
  T* const out = result.data();
  exec.for_each(count, [=] LINKRANK_KERNEL(u64 i) { out[i] = static_cast<T>(value(i)); });
  return result;
}

template <class T, class Exec>
Buffer<T> filled(Exec& exec, u64 count, T value) {
  return tabulate<T>(exec, count, [=] LINKRANK_KERNEL(u64) { return value; });
}

// 0, 1, 2 and so on.
template <class T, class Exec>
Buffer<T> sequence(Exec& exec, u64 count) {
  return tabulate<T>(exec, count, [] LINKRANK_KERNEL(u64 i) { return i; });
}

template <class Exec, class T, class Index>
Buffer<T> gather(Exec& exec, const Buffer<T>& values, const Buffer<Index>& indexes) {
  return tabulate<T>(exec, indexes.size(),
                     [=] LINKRANK_KERNEL(u64 i) { return values[indexes[i]]; });
}

// The lowest i for which test(i) holds, or kNotFound.
template <class Exec, class Test>
u64 find_first(Exec& exec, u64 count, const Test& test) {
  return exec.template reduce<Min>(count,
                                   [=] LINKRANK_KERNEL(u64 i) { return test(i) ? i : kNotFound; });
}

template <class Exec, class Test>
u64 count_if(Exec& exec, u64 count, const Test& test) {
  return exec.template reduce<Sum>(count,
                                   [=] LINKRANK_KERNEL(u64 i) { return u64{test(i) ? 1U : 0U}; });
}

// The largest of unsigned values; 0 if there are none.
template <class Exec, class T>
u64 largest(Exec& exec, const Buffer<T>& values) {
  return exec.template reduce<Max>(values.size(),
                                   [=] LINKRANK_KERNEL(u64 i) { return u64{values[i]}; });
}

// Where each of `count` runs of length(i) starts, and then their total.
template <class Offset = u64, class Exec, class Length>
Buffer<Offset> offsets_of(Exec& exec, u64 count, const Length& length) {
  Buffer<Offset> offsets = tabulate<Offset>(exec, count + 1, [=] LINKRANK_KERNEL(u64 i) {
    return i < count ? static_cast<Offset>(length(i)) : Offset{0};
  });
  exec.exclusive_scan(offsets);
  return offsets;
}

// The i for which test(i) holds, ascending.
template <class Index, class Exec, class Test>
Buffer<Index> select_indexes(Exec& exec, u64 count, const Test& test) {
  const Buffer<Index> places = offsets_of<Index>(exec, count, test);
  const Buffer<Index> chosen = exec.template allocate<Index>(read_last(exec, places));
  exec.for_each(count, [=] LINKRANK_KERNEL(u64 i) {
    if (places[i] != places[i + 1]) chosen[places[i]] = static_cast<Index>(i);
  });
  return chosen;
}

}  // namespace linkrank
