// A parallel radix sort, least significant digit first.
#include <array>
#include <vector>

#include "impl/exec/cpu/cpu.h"
#include "impl/exec/cpu/scatter.h"

namespace linkrank {
namespace {

// More buckets than this scatter to more pages than the TLB holds.
constexpr int kDigitBits = 8;
constexpr u64 kSmallestPart = u64{1} << 14;
constexpr u64 kLargestPart = u64{1} << 22;

using Histogram = std::array<u64, 1 << kDigitBits>;

// Turns each part's counts into the places where it writes. False if all keys share one digit.
bool counts_to_places(std::vector<Histogram>& parts, u64 total) {
  u64 place = 0;
  for (u64 digit = 0; digit < Histogram{}.size(); ++digit) {
    const u64 first = place;
    for (Histogram& part : parts) place += std::exchange(part[digit], place);
    if (place - first == total) return false;
  }
  return true;
}

}  // namespace

template <class Key, class Value>
void Cpu::sort(Buffer<Key>& keys, Buffer<Value>& values, int first_bit, int end_bit) {
  const u64 count = keys.size();
  if (count < 2 || first_bit >= end_bit) return;
  const u64 share = divide_up(count, u64{context_.pool.threads()} * 2);
  const u64 length = greater(kSmallestPart, lesser(share, kLargestPart));
  std::vector<Histogram> parts(divide_up(count, length));
  Buffer<Key> other_keys = allocate<Key>(count);
  Buffer<Value> other_values = allocate<Value>(values.size());

  for (int shift = first_bit; shift < end_bit; shift += kDigitBits) {
    const Key mask = (Key{1} << lesser(kDigitBits, end_bit - shift)) - 1;
    for_tasks(parts.size(), [&, shift, mask, from = keys.data()](u64 part) {
      Histogram counts{};
      const u64 end = lesser(count, (part + 1) * length);
      for (u64 index = part * length; index < end; ++index) ++counts[from[index] >> shift & mask];
      parts[part] = counts;
    });
    if (!counts_to_places(parts, count)) continue;

    for_tasks(parts.size(), [&](u64 part) {
      Histogram places = parts[part];
      const u64 first = part * length;
      const Key* const from_keys = keys.data();
      const Value* const from_values = values.data();
      Key* const to_keys = other_keys.data();
      Value* const to_values = other_values.data();
      scatter(
          lesser(length, count - first), places.data(),
          [=](u64 i) { return std::pair{from_keys[first + i] >> shift & mask, first + i}; },
          [=](u64 place, u64 index) {
            to_keys[place] = from_keys[index];
            if (to_values != nullptr) to_values[place] = from_values[index];
          });
    });
    std::swap(keys, other_keys);
    std::swap(values, other_values);
  }
}

template void Cpu::sort(Buffer<u32>&, Buffer<u32>&, int, int);
template void Cpu::sort(Buffer<u32>&, Buffer<u64>&, int, int);
template void Cpu::sort(Buffer<u64>&, Buffer<u32>&, int, int);
template void Cpu::sort(Buffer<u64>&, Buffer<u64>&, int, int);

}  // namespace linkrank
