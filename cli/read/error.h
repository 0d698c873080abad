// Failures that the user is told about.
#pragma once

#include <cstddef>
#include <sstream>
#include <stdexcept>
#include <string>

namespace linkrank::cli {

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

// "1 link", "2 links".
inline std::string counted(std::size_t count, const char* noun) {
  return concat(count, ' ', noun, count == 1 ? "" : "s");
}

struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw Failure(concat(parts...));
}

// A fault in a text. It holds an offset, so that lines are counted only when one is reported.
struct BadLine : std::runtime_error {
  BadLine(std::size_t at, const std::string& cause) : std::runtime_error(cause), offset(at) {}
  std::size_t offset;
};

template <class... Parts>
[[noreturn]] void fail_at(std::size_t offset, const Parts&... parts) {
  throw BadLine(offset, concat(parts...));
}

}  // namespace linkrank::cli
