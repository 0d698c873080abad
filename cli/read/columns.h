// Columns of ids and weights: gathered in parts, and joined into the arrays that the library takes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include "cli/read/buffer.h"

namespace linkrank::cli {

struct Strings {
  Buffer<std::uint64_t> offsets{1};
  Buffer<char> bytes;

  std::size_t size() const { return offsets.size() - 1; }
  std::string_view operator[](std::size_t index) const {
    return {bytes.data() + offsets[index], offsets[index + 1] - offsets[index]};
  }
};

using Ids = std::variant<Buffer<std::int64_t>, Strings>;
using Weights = std::variant<Buffer<std::uint64_t>, Buffer<double>>;

struct IdPart {
  std::vector<std::string_view> ids;
  std::size_t bytes = 0;
  bool integers = true;

  void add(std::string_view id);
};

// A finite number, 0 or more; otherwise a fault of the record at `offset`.
double parse_weight(std::string_view field, std::size_t offset);

// Holds integers until a weight is none, and from then on doubles.
struct WeightPart {
  std::vector<std::uint64_t> integers;
  std::vector<double> doubles;

  void add(std::string_view field, std::size_t offset);
};

using NumberPart = std::vector<std::uint32_t>;
using IdParts = std::vector<const IdPart*>;

bool all_integers(const IdParts& parts);
Strings join_strings(const IdParts& parts, unsigned threads);
Ids join_ids(const IdParts& parts, bool as_integers, unsigned threads);
Buffer<std::uint32_t> join_numbers(const std::vector<const NumberPart*>& parts, unsigned threads);
Weights join_weights(const std::vector<const WeightPart*>& parts, unsigned threads);

}  // namespace linkrank::cli
