#include "impl/ordered_sum/ordered_sum.h"

#include <cmath>
#include <numeric>

#include "capi/open_context.h"
#include "impl/exec/dispatch.h"
#include "impl/exec/transfer.h"
#include "tests/ordered_sum/patterns.h"

namespace linkrank::test {
namespace {

TEST_ON_DEVICES("ordered sums have the bits of a plain loop") {
  const auto context = capi::open_context({.device = device, .threads = 3});
  Random random(1);
  for (const auto& named : kPatterns) {
    INFO(named.first);
    Rows rows(random, named.second);
    std::vector<double> sums(rows.sums.size());
    dispatch(*context, nullptr, [&](auto& exec) {
      copy(exec,
           ordered_sums(exec, local(exec, buffer_of(rows.offsets)),
                        local(exec, buffer_of(rows.terms))),
           buffer_of(sums));
    });
    check_same(sums, rows.sums);
  }
}

TEST_ON_DEVICES("the stage that iterates sums its rows as a plain loop does") {
  const ContextHandle context = make_context(device);
  Random random(2);
  for (const auto& named : kPatterns) {
    INFO(named.first);
    const Rows rows(random, named.second);
    // With ranks of 1 the weights are the terms. This damping halves exactly, and among so many
    // vertices the base rank hides the last bit only of the tiniest sums; tests/iterate sees those.
    const std::vector<double> ranks(1 << 16, 1.0);
    std::vector<u64> counts = kLengths;
    counts.resize(ranks.size());
    const std::vector<u32> sources(rows.terms.size(), 7);
    std::vector<double> next(ranks.size());
    if (std::isinf(rows.sums.back())) {
      check_fails(LINKRANK_OVERFLOW, "more than the largest double", linkrank_stage_iterate,
                  context, view(counts), view(sources), view(rows.terms), 0.5, view(ranks),
                  view(next));
      continue;
    }
    call(linkrank_stage_iterate, context, view(counts), view(sources), view(rows.terms), 0.5,
         view(ranks), view(next));

    const double base = 0x1p-17;
    const double unlinked = static_cast<double>(ranks.size() - (kLengths.size() - 1)) * 0x1p-16;
    std::vector<double> expected(ranks.size(), base);
    for (u64 row = 1; row < kLengths.size(); ++row) {
      expected[row] = rows.sums[row] * 0.5 + (0.5 * (base * unlinked) + base);
    }
    check_same(next, expected);
  }
}

TEST_CASE("these rows would show a sum in the wrong order") {
  Random random(3);
  const Rows rows(random, kPatterns.front().second);
  const auto length = static_cast<std::ptrdiff_t>(kLengths.back());
  CHECK(std::accumulate(rows.terms.rbegin(), rows.terms.rbegin() + length, 0.0) !=
        rows.sums.back());
}

}  // namespace
}  // namespace linkrank::test
