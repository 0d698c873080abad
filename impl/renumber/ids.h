// Ids as kernels see them. An integer id is a u64, sign-extended if need be; a string id is Bytes.
#pragma once

#include <type_traits>

#include "impl/core/array.h"

namespace linkrank {

LINKRANK_HOST_DEVICE inline u64 byte_swapped(u64 value) {
#ifdef __CUDA_ARCH__
  return u64{__byte_perm(value, 0, 0x0123)} << 32 | __byte_perm(value >> 32, 0, 0x0123);
#else
  return __builtin_bswap64(value);
#endif
}

struct Bytes {
  const u8* data;
  u64 length;

  // The eight bytes from `offset`, little-endian, with zeros beyond the end.
  LINKRANK_HOST_DEVICE u64 word(u64 offset) const {
    u64 value = 0;
    if (offset + sizeof value <= length) {
      memcpy(&value, data + offset, sizeof value);
    } else {
      for (u64 at = length; at > offset; --at) value = value << 8 | data[at - 1];
    }
    return value;
  }

  // The same bytes as a number that orders as they do.
  LINKRANK_HOST_DEVICE u64 sort_key(u64 offset) const { return byte_swapped(word(offset)); }

  LINKRANK_HOST_DEVICE bool operator==(const Bytes& other) const {
    if (length != other.length) return false;
    for (u64 offset = 0; offset < length; offset += 8) {
      if (word(offset) != other.word(offset)) return false;
    }
    return true;
  }

  LINKRANK_HOST_DEVICE bool operator<(const Bytes& other) const {
    for (u64 offset = 0; offset < lesser(length, other.length); offset += 8) {
      if (word(offset) != other.word(offset)) return sort_key(offset) < other.sort_key(offset);
    }
    return length < other.length;
  }
};

// The type of a map whose ids are strings.
inline constexpr Type kStringIds = Type::kU8;

constexpr bool is_signed(Type type) { return type == Type::kI32 || type == Type::kI64; }

// A caller's column of ids: integers in `values`, or offsets in `values` into `bytes`.
struct IdArrays {
  Array values;
  Array bytes;

  bool given() const { return values.given() || bytes.given(); }
  Type type() const { return bytes.given() ? kStringIds : values.type; }
  u64 count() const { return values.length - (bytes.given() && values.length > 0 ? 1 : 0); }
};

// The same, checked and in a back end's memory.
struct IdColumn {
  Buffer<u64> values;
  Buffer<u8> bytes;
  u64 count = 0;
};

template <class Id>
LINKRANK_HOST_DEVICE Id read_id(const u64* values, const u8* bytes, u64 index) {
  if constexpr (std::is_same_v<Id, Bytes>) {
    return {bytes + values[index], values[index + 1] - values[index]};
  } else {
    return values[index];
  }
}

template <class Id>
struct ColumnReader {
  IdColumn column;

  LINKRANK_HOST_DEVICE Id operator[](u64 index) const {
    return read_id<Id>(column.values.data(), column.bytes.data(), index);
  }
};

}  // namespace linkrank
