// A stream of bytes that can be looked ahead in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "cli/read/buffer.h"
#include "cli/read/reader.h"

namespace linkrank::cli {

class Input {
 public:
  // Writes up to `room` bytes, and returns how many: 0 only at the end.
  using Source = std::function<std::size_t(char* place, std::size_t room)>;

  Input(std::string name, Source source) : name(std::move(name)), source_(std::move(source)) {}

  // The next `count` bytes, or all that are left. They stay valid until the next peek or read.
  std::string_view peek(std::size_t count);

  // Passes over bytes that were peeked at.
  void skip(std::size_t count) { start_ += count; }

  // Fills `place`, unless the stream ends first.
  std::size_t read(char* place, std::size_t room);

  std::string name;
  std::optional<int> descriptor;  // if the bytes are those of a regular file, from its start

 private:
  Source source_;
  Buffer<char> ahead_;
  std::size_t start_ = 0;
  bool ended_ = false;
};

// "standard input" for "-".
std::string name_of(const std::string& path);

Input open_file(const std::string& path, Listener& listener);

}  // namespace linkrank::cli
