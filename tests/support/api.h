// What tests need besides linkrank.hpp to call the C API.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "capi/linkrank.hpp"
#include "tests/support/devices.h"

namespace linkrank::test {

using u8 = std::uint8_t;
using i32 = std::int32_t;
using u32 = std::uint32_t;
using i64 = std::int64_t;
using u64 = std::uint64_t;

inline constexpr linkrank_status kInvalid = LINKRANK_INVALID_ARGUMENT;

// For an argument: the values last until the end of the statement.
template <class T>
linkrank_array list_of(std::initializer_list<T> values) {
  return view(values);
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

// A file in the folder that LINKRANK_VECTORS names, or else in tests/vectors.
std::string vector_path(const std::string& file);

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
