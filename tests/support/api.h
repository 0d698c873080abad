// Conveniences for calling the C API from tests.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "capi/linkrank.h"
#include "tests/support/devices.h"

namespace linkrank::test {

using u8 = std::uint8_t;
using i32 = std::int32_t;
using u32 = std::uint32_t;
using i64 = std::int64_t;
using u64 = std::uint64_t;

inline constexpr linkrank_array kNoArray{};

template <class T>
constexpr linkrank_type type_of() {
  if (std::is_floating_point_v<T>) return sizeof(T) == 8 ? LINKRANK_FLOAT64 : LINKRANK_FLOAT32;
  if (sizeof(T) == 1) return LINKRANK_UINT8;
  if (sizeof(T) == 4) return std::is_signed_v<T> ? LINKRANK_INT32 : LINKRANK_UINT32;
  return std::is_signed_v<T> ? LINKRANK_INT64 : LINKRANK_UINT64;
}

template <class T>
linkrank_array view(const std::vector<T>& values) {
  return {const_cast<T*>(values.data()), values.size(), 0, type_of<T>(), LINKRANK_HOST_MEMORY};
}

// Owns a handle. Pass out() where a function returns one.
template <class T, void (*kDestroy)(T*)>
class Handle {
 public:
  Handle() = default;
  Handle(Handle&& other) noexcept { std::swap(handle_, other.handle_); }
  Handle& operator=(Handle other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Handle() { kDestroy(handle_); }

  operator T*() const { return handle_; }
  T** out() { return &handle_; }

 private:
  T* handle_ = nullptr;
};

using ContextHandle = Handle<linkrank_context, linkrank_context_destroy>;
using ProgressHandle = Handle<linkrank_progress, linkrank_progress_destroy>;
using MapHandle = Handle<linkrank_id_map, linkrank_id_map_destroy>;
using TableHandle = Handle<linkrank_table, linkrank_table_destroy>;
using GraphHandle = Handle<linkrank_graph, linkrank_graph_destroy>;
using RequestHandle = Handle<linkrank_request, linkrank_request_destroy>;
using RankingHandle = Handle<linkrank_ranking, linkrank_ranking_destroy>;
using TreeHandle = Handle<linkrank_tree, linkrank_tree_destroy>;
using CsrHandle = Handle<linkrank_csr, linkrank_csr_destroy>;
using LayoutHandle = Handle<linkrank_layout, linkrank_layout_destroy>;

// A result struct with its size set.
template <class Result>
Result sized() {
  Result result{};
  result.size = sizeof result;
  return result;
}

// Calls a function with the arguments and an error struct, and throws its message if it fails.
template <class Function, class... Args>
void call(Function function, Args&&... args) {
  linkrank_error error{};
  if (function(std::forward<Args>(args)..., &error) != LINKRANK_OK) {
    throw std::runtime_error(error.message);
  }
}

void check_failure(linkrank_status returned, const linkrank_error& error, linkrank_status expected,
                   const std::string& words);

// Checks that a call fails with this status, and a message that holds these words.
template <class Function, class... Args>
void check_fails(linkrank_status expected, const std::string& words, Function function,
                 Args&&... args) {
  linkrank_error error{};
  const linkrank_status returned = function(std::forward<Args>(args)..., &error);
  check_failure(returned, error, expected, words);
}

ContextHandle make_context(linkrank_context_options options);

inline ContextHandle make_context(linkrank_device device, u32 threads = 0) {
  return make_context({.device = device, .threads = threads});
}

linkrank_context_info info_of(const linkrank_context* context);

// A copy of a vector in GPU memory, for GPU cases.
class DeviceArray {
 public:
  template <class T>
  explicit DeviceArray(const std::vector<T>& values)
      : DeviceArray(view(values), values.size() * sizeof(T)) {}

  operator linkrank_array() const { return array_; }

  template <class T>
  std::vector<T> download() const {
    std::vector<T> values(array_.length);
    copy_to(values.data(), values.size() * sizeof(T));
    return values;
  }

 private:
  DeviceArray(linkrank_array host, u64 bytes);
  void copy_to(void* host, u64 bytes) const;

  linkrank_array array_;
  std::shared_ptr<void> memory_;
};

}  // namespace linkrank::test
