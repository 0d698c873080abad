// A view of elements whose type, stride and place are known only at run time.
#pragma once

#include <limits>
#include <type_traits>

#include "impl/core/base.h"
#include "impl/core/buffer.h"
#include "impl/core/error.h"

namespace linkrank {

// The values are those of linkrank_type.
enum class Type { kNone, kU8, kI32, kU32, kI64, kU64, kF32, kF64 };

constexpr u64 size_of(Type type) {
  constexpr u64 kSizes[] = {1, 1, 4, 4, 8, 8, 4, 8};
  return kSizes[static_cast<int>(type)];
}

constexpr const char* name_of(Type type) {
  constexpr const char* kNames[] = {"no type", "uint8",  "int32",   "uint32",
                                    "int64",   "uint64", "float32", "float64"};
  return kNames[static_cast<int>(type)];
}

// The types that hold indexes and counts; uint8 holds only bytes and flags.
constexpr bool is_integer(Type type) { return type >= Type::kI32 && type <= Type::kU64; }

template <class T>
inline constexpr Type kTypeOf = std::is_same_v<T, u8>       ? Type::kU8
                                : std::is_same_v<T, i32>    ? Type::kI32
                                : std::is_same_v<T, u32>    ? Type::kU32
                                : std::is_same_v<T, i64>    ? Type::kI64
                                : std::is_same_v<T, u64>    ? Type::kU64
                                : std::is_same_v<T, float>  ? Type::kF32
                                : std::is_same_v<T, double> ? Type::kF64
                                                            : Type::kNone;

// Calls `visitor` with a zero of the integer type.
template <class Visitor>
decltype(auto) visit_integer(Type type, const Visitor& visitor) {
  if (type == Type::kI32) return visitor(i32{});
  if (type == Type::kU32) return visitor(u32{});
  if (type == Type::kI64) return visitor(i64{});
  return visitor(u64{});
}

struct Array {
  void* data = nullptr;
  u64 length = 0;
  u64 stride = 1;  // in bytes, never 0
  Type type = Type::kNone;
  bool on_device = false;
  const char* name = "";  // the argument's, for messages

  bool given() const { return type != Type::kNone; }
  bool packed() const { return stride == size_of(type) || length <= 1; }
  u64 extent() const { return length == 0 ? 0 : (length - 1) * stride + size_of(type); }

  Array slice(u64 first, u64 count) const {
    return {static_cast<char*>(data) + first * stride, count, stride, type, on_device, name};
  }
};

// Elements of any other type than Type's are seen as bytes.
template <class T>
Array array_of(const Buffer<T>& buffer, const char* name = "") {
  if constexpr (kTypeOf<T> == Type::kNone) {
    return array_of(buffer.template as<u8>(), name);
  } else {
    return {buffer.data(), buffer.size(), sizeof(T), kTypeOf<T>, buffer.on_device(), name};
  }
}

inline void require_length(const Array& array, u64 length, const char* because) {
  require(array.length == length, array.name, " has ", array.length, " elements but needs ", length,
          ": ", because);
}

// An array that was not given passes: it is empty, or an output to leave out.
inline void require_type(const Array& array, Type type) {
  require(!array.given() || array.type == type, array.name, " is ", name_of(array.type),
          " but must be ", name_of(type));
}

inline void require_integers(const Array& array) {
  require(!array.given() || is_integer(array.type), array.name, " is ", name_of(array.type),
          " but must hold 32- or 64-bit integers");
}

}  // namespace linkrank
