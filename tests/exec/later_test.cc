#include "impl/exec/later.h"

#include <algorithm>
#include <span>
#include <vector>

#include "capi/open_context.h"
#include "impl/exec/dispatch.h"
#include "tests/ordered_sum/patterns.h"

namespace linkrank::test {
namespace {

TEST_ON_DEVICES("results that share a wait all arrive, whatever their sizes and places") {
  const auto context = capi::open_context({.device = device, .threads = 1});
  Random random(1);
  std::vector<u8> bytes(1 << 20);
  for (u8& byte : bytes) byte = static_cast<u8>(random());
  const std::vector<u64> sizes = {1, 0, 3, 4, 5, 100'001, 200'002, 7, 1 << 18, 300'000, 1025, 2};

  dispatch(*context, nullptr, [&](auto& exec) {
    const Buffer<u8> all = clone(exec, buffer_of(bytes));
    std::vector<Later<u8>> sent(sizes.size());
    for (u64 i = 0; i < sizes.size(); ++i) {
      sent[i] = {exec, all.slice(i, sizes[i])};
      if (i == 3) CHECK(read_last(exec, all) == bytes.back());
    }
    for (u64 i = sizes.size(); i-- > 0;) {
      INFO(sizes[i], " bytes");
      CHECK(std::ranges::equal(sent[i].get(exec), std::span(bytes).subspan(i, sizes[i])));
    }
  });
}

TEST_ON_DEVICES("a result is whole while work that was queued after it goes on") {
  const auto context = capi::open_context({.device = device, .threads = 1});
  Random random(2);
  std::vector<u64> words(1 << 22);
  for (u64& word : words) word = random();

  dispatch(*context, nullptr, [&](auto& exec) {
    const Buffer<u64> all = clone(exec, buffer_of(words));
    // Together they fill the mailbox several times over.
    constexpr u64 kSize = 10'000;
    for (u64 first = 0; first < 20 * kSize; first += kSize) {
      const Later sent(exec, clone(exec, all).slice(first, kSize));
      const Buffer<u64> meanwhile = clone(exec, all);
      CHECK(std::ranges::equal(sent.get(exec), std::span(words).subspan(first, kSize)));
    }
  });
}

}  // namespace
}  // namespace linkrank::test
