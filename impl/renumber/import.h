// Checks a caller's ids and brings them to a back end.
#pragma once

#include "impl/exec/algorithms.h"
#include "impl/renumber/ids.h"

namespace linkrank {

template <class Exec>
IdColumn import_string_ids(Exec& exec, const IdArrays& ids) {
  const Buffer<u64> offsets = import_integers<u64>(exec, ids.values);
  const u64 size = ids.bytes.length;
  const u64 at = find_first(exec, offsets.size(), [=] LINKRANK_KERNEL(u64 i) {
    return offsets[i] > size || (i > 0 && offsets[i] < offsets[i - 1]);
  });
  if (at != kNotFound) {
    fail(Status::kInvalidArgument, describe_element(exec.host(), ids.values, at),
         read(exec, offsets, at) > size ? text(", beyond the ", size, " bytes")
                                        : ", below the offset before it");
  }
  return {offsets, borrow<u8>(exec, ids.bytes), ids.count()};
}

// Integers of any type that `type` can hold.
template <class Exec>
IdColumn import_integer_ids(Exec& exec, Array ids, Type type) {
  if (ids.type == type && size_of(type) == sizeof(u64)) {
    ids.type = Type::kU64;
    return {borrow<u64>(exec, ids), {}, ids.length};
  }
  const Buffer<u64> values = exec.template allocate<u64>(ids.length);
  const Array wide = is_signed(type) ? array_of(values.as<i64>()) : array_of(values);
  const Domain domain = visit_integer(type, []<class T>(T) {
    return Domain{std::numeric_limits<T>::min(), std::numeric_limits<T>::max()};
  });
  if (const u64 at = exec.convert(ids, wide, domain); at != kNotFound) {
    fail(Status::kInvalidArgument, describe_element(exec.host(), ids, at),
         ", which does not fit the map's ", name_of(type));
  }
  return {values, {}, ids.length};
}

// To be looked up, integers need not fit a map's type, and are compared as 64-bit words. But a word
// with its top bit set is another integer if it is signed than if it is not.
template <class Exec>
void forget_unlike(Exec& exec, const Buffer<u64>& words, Type type, Type map_type,
                   const Buffer<u64>& numbers) {
  if (is_signed(type) == is_signed(map_type)) return;
  exec.for_each(words.size(), [=] LINKRANK_KERNEL(u64 i) {
    if (words[i] >> 63 != 0) numbers[i] = kNotFound;
  });
}

// The result may borrow the caller's memory.
template <class Exec>
IdColumn import_ids(Exec& exec, const IdArrays& ids, Type type) {
  return type == kStringIds ? import_string_ids(exec, ids)
                            : import_integer_ids(exec, ids.values, type);
}

}  // namespace linkrank
