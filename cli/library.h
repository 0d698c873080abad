// The C ABI with C++ manners: handles that release themselves, and failures that throw.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>

#include "capi/linkrank.h"
#include "cli/read/error.h"

namespace linkrank::cli {

template <class T>
using Handle = std::unique_ptr<T, void (*)(T*)>;

template <class Function, class... Args>
void call(Function function, Args... args) {
  linkrank_error error{};
  if (function(args..., &error) != LINKRANK_OK) throw Failure(error.message);
}

// Calls a function whose last output is a new handle.
template <class T, class Function, class... Args>
Handle<T> create(void (*destroy)(T*), Function function, Args... args) {
  T* handle = nullptr;
  call(function, args..., &handle);
  return {handle, destroy};
}

template <class T, class Info>
Info info_of(linkrank_status (*get_info)(const T*, Info*, linkrank_error*), const T* handle) {
  Info info{.size = sizeof(Info)};
  call(get_info, handle, &info);
  return info;
}

template <class Array>
linkrank_array view(const Array& values) {
  using T = typename Array::value_type;
  constexpr linkrank_type kType = std::is_same_v<T, double>          ? LINKRANK_FLOAT64
                                  : std::is_same_v<T, std::uint64_t> ? LINKRANK_UINT64
                                  : std::is_same_v<T, std::int64_t>  ? LINKRANK_INT64
                                  : std::is_same_v<T, std::uint32_t> ? LINKRANK_UINT32
                                  : std::is_same_v<T, char>          ? LINKRANK_UINT8
                                                                     : LINKRANK_NONE;
  static_assert(kType != LINKRANK_NONE);
  return {const_cast<T*>(values.data()), values.size(), 0, kType, LINKRANK_HOST_MEMORY};
}

inline std::string library_version() {
  const std::uint32_t version = linkrank_version();
  return concat(version / 1000000, '.', version / 1000 % 1000, '.', version % 1000);
}

}  // namespace linkrank::cli
