#include "impl/graph/link_log.h"

#include "capi/open_context.h"
#include "tests/support/api.h"

namespace linkrank::test {
namespace {

TEST_CASE(
    "a log of a million batches keeps their order and shares them, and is freed without "
    "recursion") {
  constexpr u32 kBatches = 1'000'000;
  const auto context = capi::open_context({.device = LINKRANK_CPU});
  Cpu cpu(*context);
  const Buffer<u32> numbers = cpu.allocate<u32>(kBatches);
  std::shared_ptr<const LinkLog> log, early;
  for (u32 i = 0; i < kBatches; ++i) {
    numbers[i] = i;
    log = std::make_shared<LinkLog>(log, LinkBatch{numbers.slice(i, 1), numbers.slice(i, 1)});
    if (i == 999) early = log;
  }
  const LinkBatch all = log->concatenate(cpu, {});
  CHECK(std::equal(numbers.begin(), numbers.end(), all.targets.begin(), all.targets.end()));
  log = nullptr;
  CHECK(early->concatenate(cpu, {}).sources.size() == 1000);
}

}  // namespace
}  // namespace linkrank::test
