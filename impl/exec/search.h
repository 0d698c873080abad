// Binary search, for host and device code.
#pragma once

#include "impl/core/buffer.h"

namespace linkrank {

// The first index in [begin, end) that is not `before`; all that are must come first.
template <class Before>
LINKRANK_HOST_DEVICE u64 partition_point(u64 begin, u64 end, const Before& before) {
  while (begin < end) {
    const u64 middle = begin + (end - begin) / 2;
    if (before(middle)) {
      begin = middle + 1;
    } else {
      end = middle;
    }
  }
  return begin;
}

template <class T, class Key>
LINKRANK_HOST_DEVICE u64 lower_bound(const Buffer<T>& sorted, u64 begin, u64 end, Key key) {
  return partition_point(begin, end, [&](u64 i) { return sorted[i] < key; });
}

template <class T, class Key>
LINKRANK_HOST_DEVICE u64 upper_bound(const Buffer<T>& sorted, u64 begin, u64 end, Key key) {
  return partition_point(begin, end, [&](u64 i) { return sorted[i] <= key; });
}

}  // namespace linkrank
