// Columns of ids and weights, which grow into the arrays that the library takes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <variant>

#include "cli/read/buffer.h"

namespace linkrank::cli {

struct Strings {
  Buffer<std::uint64_t> offsets{1, 0};
  Buffer<char> bytes;

  std::size_t size() const { return offsets.size() - 1; }
  std::string_view operator[](std::size_t index) const {
    return {bytes.data() + offsets[index], offsets[index + 1] - offsets[index]};
  }
  void push_back(std::string_view text) {
    bytes.append(text);
    offsets.push_back(bytes.size());
  }
  void append(const Strings& more);

  void fold_case();
};

// In the first of these types that holds all of them.
class Ids {
 public:
  using Values = std::variant<Buffer<std::int32_t>, Buffer<std::int64_t>, Strings>;

  const Values& values() const { return values_; }
  std::size_t size() const;
  Buffer<std::int32_t>* narrow_integers() { return std::get_if<0>(&values_); }

  void push_back(std::int64_t id) {
    auto* narrow = narrow_integers();
    if (narrow && std::in_range<std::int32_t>(id)) {
      narrow->push_back(static_cast<std::int32_t>(id));
    } else {
      push_wide(id);
    }
  }
  void push_back(std::string_view id);
  void append(Ids& more);
  void fold_case();

  // To the type at this index of Values, unless it is wider already.
  void widen_to(std::size_t type);

  // Gives both the wider of their types.
  friend void match_types(Ids& a, Ids& b);

 private:
  void push_wide(std::int64_t id);

  Values values_;
};

using Weight = std::variant<std::uint64_t, double>;

// Integers until one weight is none. Converting an integer rounds as reading its digits would.
class Weights {
 public:
  using Values = std::variant<Buffer<std::uint64_t>, Buffer<double>>;

  const Values& values() const { return values_; }
  void push_back(Weight weight);
  void append(Weights& more);
  Buffer<double>& as_doubles();

 private:
  Values values_;
};

}  // namespace linkrank::cli
