// Failures that the user is told about.
#pragma once

#include <cstddef>
#include <cstdint>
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

// A fault in one row. While a block is parsed, its line counts from the start of the block.
struct BadLine : std::runtime_error {
  BadLine(std::uint64_t at, const std::string& cause) : std::runtime_error(cause), line(at) {}
  std::uint64_t line;
};

template <class... Parts>
[[noreturn]] void fail_at(std::uint64_t line, const Parts&... parts) {
  throw BadLine(line, concat(parts...));
}

// Text has lines, and other tables have rows.
inline std::string place_in(const std::string& file, bool is_text, std::uint64_t line) {
  return concat(file, is_text ? ": line " : ": row ", line, ": ");
}

// In words that name the line, or the resource that ran out.
std::string cause_of(const std::exception& error);

// Returns work(), and puts the file's name before the cause of any failure.
template <class Work>
auto naming_file(const std::string& name, const Work& work) {
  try {
    return work();
  } catch (const std::exception& error) {
    fail(name, ": ", cause_of(error));
  }
}

}  // namespace linkrank::cli
