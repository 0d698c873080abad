#include <algorithm>
#include <numeric>

#include "capi/open_context.h"
#include "impl/exec/dispatch.h"
#include "impl/exec/gpu/tuning.h"
#include "impl/exec/transfer.h"
#include "tests/ordered_sum/patterns.h"

namespace linkrank::test {
namespace {

template <class Key>
void check_sort(const Context& context, u64 count, int first_bit, int end_bit) {
  INFO(count, " keys, by bits ", first_bit, " to ", end_bit);
  Random random(count);
  std::vector<Key> keys(count);
  for (Key& key : keys) key = static_cast<Key>(random());
  std::vector<u32> places(count);
  std::iota(places.begin(), places.end(), 0);

  std::vector<u32> order = places;
  std::ranges::sort(order, {}, [&](u32 place) {
    return std::pair(u64{keys[place]} << (64 - end_bit) >> (64 - end_bit + first_bit), place);
  });
  const auto key_at = [&](u32 place) { return keys[place]; };
  dispatch(context, nullptr, [&](auto& exec) {
    for (const bool with_values : {false, true}) {
      Buffer<Key> sorted = clone(exec, buffer_of(keys));
      Buffer<u32> values = with_values ? clone(exec, buffer_of(places)) : Buffer<u32>{};
      exec.sort(sorted, values, first_bit, end_bit);
      CHECK(std::ranges::equal(to_host(exec, sorted), order, {}, {}, key_at));
      if (with_values) CHECK(std::ranges::equal(to_host(exec, values), order));
    }
  });
}

TEST_ON_DEVICES("a sort is stable, and minds only the bits that it is told") {
  using gpu_tuning::kFewKeys;
  const auto context = capi::open_context({.device = device, .threads = 3});
  for (const u64 count : {u64{2}, u64{33}, u64{512}, u64{513}, kFewKeys, kFewKeys + 1}) {
    check_sort<u32>(*context, count, 0, 32);
    check_sort<u32>(*context, count, 3, 5);
    check_sort<u64>(*context, count, 0, 64);
    check_sort<u64>(*context, count, 30, 41);
    check_sort<u64>(*context, count, 63, 64);
  }
}

}  // namespace
}  // namespace linkrank::test
