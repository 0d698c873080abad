// How an array of several dimensions lies in memory, in the terms of oneDNN's memory descriptors.
#pragma once

#include <string_view>
#include <vector>

#include "impl/core/array.h"
#include "impl/toolkit/divisor.h"

namespace linkrank {

inline constexpr u32 kMaxDims = 12;  // and inner blocks

// No two elements of a layout share a place. The default one has no dimensions and no type.
struct Layout {
  struct Block {
    u64 size;
    u64 dim;
    bool operator==(const Block&) const = default;
  };

  static Layout from_tag(Type type, const std::vector<i64>& dims, std::string_view tag);

  // Without strides, the last dimension is packed innermost.
  static Layout from_strides(Type type, const std::vector<i64>& dims,
                             const std::vector<i64>& strides);

  // Ignores the strides of unpadded dimensions of size 1, which are never followed.
  bool operator==(const Layout& other) const;

  // The product of a dimension's inner blocks.
  u64 block_of(u64 dim) const;

  Type type = Type::kNone;
  std::vector<u64> dims;
  std::vector<u64> padded_dims;
  std::vector<u64> strides;   // in elements, from one block of a dimension to the next
  std::vector<Block> blocks;  // outermost first
  u64 span = 0;               // in elements, with padding and gaps
};

// Turns an element's indexes into its place in a layout and back, on either back end. A place is a
// number in a mixed radix, with one digit for each dimension and one for each inner block.
class LayoutIndexer {
 public:
  explicit LayoutIndexer(const Layout& layout);

  // Adds to `indexes`, which start as zeros. False if the place is padding or a gap.
  LINKRANK_HOST_DEVICE bool indexes_at(u64 place, u64* indexes) const {
    for (u32 i = 0; i < digit_count_; ++i) {
      const auto [value, rest] = digits_[i].stride.divide(place);
      indexes[digits_[i].dim] += value * digits_[i].weight.value();
      if (indexes[digits_[i].dim] >= digits_[i].dim_size) return false;
      place = rest;
    }
    return place == 0;
  }

  // Uses `indexes` up.
  LINKRANK_HOST_DEVICE u64 place_of(u64* indexes) const {
    u64 place = 0;
    for (u32 i = 0; i < digit_count_; ++i) {
      const auto [value, rest] = digits_[i].weight.divide(indexes[digits_[i].dim]);
      place += value * digits_[i].stride.value();
      indexes[digits_[i].dim] = rest;
    }
    return place;
  }

 private:
  struct Digit {
    Divisor<u64> stride;  // what one step adds to the place
    Divisor<u64> weight;  // and to the index
    u64 dim;
    u64 dim_size;
  };

  u32 digit_count_ = 0;
  Digit digits_[2 * kMaxDims]{};  // by falling stride; none that is always 0
};

}  // namespace linkrank
