#include "impl/toolkit/layout.h"

#include <algorithm>
#include <charconv>
#include <numeric>

namespace linkrank {
namespace {

constexpr u64 kLargest = std::numeric_limits<i64>::max();

u64 product(u64 a, u64 b, u64 dim) {
  if (u128{a} * b > kLargest) {
    fail(Status::kOverflow, "the layout's size overflows 63 bits at dims[", dim, "]");
  }
  return a * b;
}

std::vector<u64> non_negative(const std::vector<i64>& values, const char* name) {
  for (u64 i = 0; i < values.size(); ++i) {
    require(values[i] >= 0, name, "[", i, "] is ", values[i], " but must not be negative");
  }
  return {values.begin(), values.end()};
}

Layout without_strides(Type type, const std::vector<i64>& dims) {
  require(type != Type::kNone, "a layout with dims or a tag needs a type");
  require(!dims.empty() && dims.size() <= kMaxDims, "dims has ", dims.size(),
          " elements but needs 1 to ", kMaxDims);
  const std::vector<u64> sizes = non_negative(dims, "dims");
  return {.type = type, .dims = sizes, .padded_dims = sizes};
}

// Sets the span from the strides, and checks that each dimension steps over all those inside it.
void measure(Layout& layout, u64 block_span) {
  if (std::ranges::count(layout.dims, 0) > 0) return;
  std::vector<u64> inside_out(layout.dims.size());
  std::iota(inside_out.begin(), inside_out.end(), 0);
  std::ranges::sort(inside_out, {}, [&](u64 dim) { return std::pair(layout.strides[dim], dim); });
  layout.span = block_span;
  for (const u64 dim : inside_out) {
    const u64 steps = layout.padded_dims[dim] / layout.block_of(dim);
    if (steps == 1) continue;
    require(layout.strides[dim] >= layout.span, "strides[", dim, "] is ", layout.strides[dim],
            " but must be at least ", layout.span, ", to step over the dimensions inside it");
    layout.span = product(layout.strides[dim], steps, dim);
  }
  product(layout.span, size_of(layout.type), inside_out.back());
}

// Pads the dimensions to their blocks, and packs them in this order, outermost first.
void pack(Layout& layout, const std::vector<u64>& order) {
  u64 block_span = 1;
  for (const Layout::Block& block : layout.blocks) {
    block_span = product(block_span, block.size, block.dim);
  }
  layout.strides.resize(order.size());
  u64 stride = block_span;
  for (auto dim = order.rbegin(); dim != order.rend(); ++dim) {
    const u64 steps = divide_up(layout.dims[*dim], layout.block_of(*dim));
    layout.padded_dims[*dim] = product(steps, layout.block_of(*dim), *dim);
    layout.strides[*dim] = stride;
    stride = product(stride, greater<u64>(steps, 1), *dim);
  }
  measure(layout, block_span);
}

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

// Any other character gives a number beyond kMaxDims.
u64 dim_named(char letter) { return static_cast<u8>(letter - (is_capital(letter) ? 'A' : 'a')); }

}  // namespace

Layout Layout::from_tag(Type type, const std::vector<i64>& dims, std::string_view tag) {
  Layout layout = without_strides(type, dims);
  const auto expect = [tag](bool condition, const auto&... fault) {
    require(condition, "tag \"", tag, "\" ", fault...);
  };
  const std::string_view letters = tag.substr(0, tag.find_first_of("0123456789"));
  expect(letters.size() == dims.size(), "has ", letters.size(), " letters for ", dims.size(),
         " dims");
  std::vector<u64> order;
  std::vector<bool> blocked(dims.size());
  for (const char letter : letters) {
    const u64 dim = dim_named(letter);
    expect(dim < dims.size(), "names no dimension at position ", order.size());
    expect(std::ranges::count(order, dim) == 0, "repeats a dimension at position ", order.size());
    order.push_back(dim);
    blocked[dim] = is_capital(letter);
  }

  const char* const end = tag.data() + tag.size();
  for (const char* next = tag.data() + letters.size(); next != end;) {
    u64 size = 0;
    const char* const letter = std::from_chars(next, end, size).ptr;
    expect(size > 0 && letter != end, "needs a block size and a letter at position ",
           next - tag.data());
    const u64 dim = dim_named(*letter);
    expect(!is_capital(*letter) && dim < dims.size() && blocked[dim],
           "needs the small letter of a capital at position ", letter - tag.data());
    layout.blocks.push_back({size, dim});
    next = letter + 1;
  }
  expect(layout.blocks.size() <= kMaxDims, "has more than ", kMaxDims, " blocks");
  for (const Block& block : layout.blocks) blocked[block.dim] = false;
  for (u64 i = 0; i < order.size(); ++i) {
    expect(!blocked[order[i]], "has no block for its capital at position ", i);
  }
  pack(layout, order);
  return layout;
}

Layout Layout::from_strides(Type type, const std::vector<i64>& dims,
                            const std::vector<i64>& strides) {
  if (type == Type::kNone && dims.empty() && strides.empty()) return {};
  if (strides.empty())
    return from_tag(type, dims, std::string_view("abcdefghijkl").substr(0, dims.size()));
  Layout layout = without_strides(type, dims);
  require(strides.size() == dims.size(), "there are ", dims.size(), " dims but ", strides.size(),
          " strides");
  layout.strides = non_negative(strides, "strides");
  measure(layout, 1);
  return layout;
}

bool Layout::operator==(const Layout& other) const {
  if (type != other.type || dims != other.dims || blocks != other.blocks) return false;
  for (u64 dim = 0; dim < dims.size(); ++dim) {
    if (padded_dims[dim] != 1 && strides[dim] != other.strides[dim]) return false;
  }
  return true;
}

u64 Layout::block_of(u64 dim) const {
  u64 size = 1;
  for (const Block& block : blocks) size *= block.dim == dim ? block.size : 1;
  return size;
}

LayoutIndexer::LayoutIndexer(const Layout& layout) {
  if (layout.span == 0) return;
  std::vector<u64> weights(layout.dims.size(), 1);
  std::vector<Digit> digits;
  const auto add_digit = [&](u64 dim, u64 steps, u64 stride) {
    if (steps == 1) return;
    digits.push_back({Divisor(stride), Divisor(weights[dim]), dim, layout.dims[dim]});
    weights[dim] *= steps;
  };
  u64 stride = 1;
  for (auto block = layout.blocks.rbegin(); block != layout.blocks.rend(); ++block) {
    add_digit(block->dim, block->size, stride);
    stride *= block->size;
  }
  for (u64 dim = 0; dim < layout.dims.size(); ++dim) {
    add_digit(dim, layout.padded_dims[dim] / weights[dim], layout.strides[dim]);
  }
  std::ranges::sort(digits, std::greater(),
                    [](const Digit& digit) { return digit.stride.value(); });
  std::ranges::copy(digits, digits_);
  digit_count_ = static_cast<u32>(digits.size());
}

}  // namespace linkrank
