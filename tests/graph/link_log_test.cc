#include "impl/graph/link_log.h"

#include <algorithm>

#include "capi/open_context.h"
#include "tests/support/api.h"

namespace linkrank::test {
namespace {

TEST_CASE("a log of a million changes shares them, and is freed without recursion") {
  constexpr u32 kChanges = 1'000'000;
  const auto context = capi::open_context({.device = LINKRANK_CPU});
  Cpu cpu(*context);
  const auto list = [&](std::initializer_list<u64> values) {
    const Buffer<u64> buffer = cpu.allocate<u64>(values.size());
    std::ranges::copy(values, buffer.begin());
    return buffer;
  };
  const Buffer<u64> keys = cpu.allocate<u64>(kChanges);
  const Buffer<u64> comes = list({0, 1}), goes = list({0, kMaxU64});
  std::shared_ptr<const LinkLog> log = std::make_shared<LinkLog>(LinkBatch{}), early;
  // Each vertex links to itself, and every third change takes the link before it away again.
  std::vector<u32> left;
  for (u32 i = 0; i < kChanges; ++i) {
    const u32 vertex = i % 3 == 2 ? i - 1 : i;
    keys[i] = key_of(vertex, vertex);
    log = std::make_shared<LinkLog>(log, Changes{{keys.slice(i, 1)}, vertex == i ? comes : goes});
    if (i % 3 == 0) left.push_back(i);
    if (i == 998) early = log;
  }
  const GraphShape shape{.vertices = kChanges};
  CHECK(std::ranges::equal(log->replay(cpu, shape).base().sources, left));
  log = nullptr;
  CHECK(early->replay(cpu, shape).base().size() == 333);
}

}  // namespace
}  // namespace linkrank::test
