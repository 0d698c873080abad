#pragma once

#include "impl/exec/algorithms.h"

namespace linkrank {

// Where each value is in a list of values below its length, which must all differ.
template <class Exec, class Index>
Buffer<Index> invert_permutation(Exec& exec, const Buffer<Index>& values, const char* name) {
  const Buffer<Index> places = filled(exec, values.size(), ~Index{0});
  exec.for_each(values.size(), [=]
                LINKRANK_KERNEL(u64 i) { atomic_min(&places[values[i]], static_cast<Index>(i)); });
  const u64 at = find_first(exec, values.size(),
                            [=] LINKRANK_KERNEL(u64 i) { return places[values[i]] != i; });
  if (at != kNotFound) {
    const Index value = read(exec, values, at);
    fail(Status::kInvalidArgument, name, "[", at, "] is ", value, ", as is ", name, "[",
         read(exec, places, value), "]: they must be a permutation");
  }
  return places;
}

}  // namespace linkrank
