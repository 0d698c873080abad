// The numbers are those of go-cyber's own tests of its ranking stages.
#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

const std::vector<u32> kCounts{0, 2, 0, 1, 3, 3};

TEST_ON_DEVICES("stage: start indexes") {
  std::vector<u64> starts(6);
  u64 total = 0;
  call(linkrank_stage_starts, make_context(device), list_of<u32>({0, 2, 0, 40, 13, 0}),
       view(starts), &total);
  CHECK(starts == std::vector<u64>{0, 0, 2, 2, 42, 55});
  CHECK(total == 55);
}

TEST_ON_DEVICES("stage: pair counts") {
  std::vector<u32> counts(6);
  call(linkrank_stage_pair_counts, make_context(device), view(kCounts),
       list_of<u64>({1, 1, 2, 2, 2, 1, 2, 1, 1}), view(counts));
  CHECK(counts == std::vector<u32>{0, 1, 0, 1, 2, 2});
}

TEST_ON_DEVICES("stage: out-stakes") {
  std::vector<u64> totals(6);
  call(linkrank_stage_out_stakes, make_context(device), view(kCounts),
       list_of<u64>({1, 0, 2, 0, 2, 1, 2, 1, 0}), list_of<u64>({1, 2, 3}), view(totals));
  CHECK(totals == std::vector<u64>{0, 3, 0, 3, 6, 6});
}

TEST_ON_DEVICES("stage: largest difference") {
  double difference = 0;
  call(linkrank_stage_largest_difference, make_context(device),
       list_of<double>({-1.324, 32.1, 0.001, 2.231, -3.22, -0.02}),
       list_of<double>({1.3242, 32.22, 0.032, 2.231, -3.232, 0.02}), &difference);
  CHECK(difference == 2.6482);
}

TEST_ON_DEVICES("stage: pairs") {
  const ContextHandle context = make_context(device);
  const std::vector<u32> counts{0, 0, 1, 5, 4, 0, 1, 0};
  const std::vector<u64> sources{7, 1, 4, 4, 4, 2, 5, 0, 0, 1, 3};
  std::vector<u32> pair_counts(8);
  std::vector<u64> pair_sources(8);
  std::vector<double> weights(8);
  call(linkrank_stage_pair_counts, context, view(counts), view(sources), view(pair_counts));
  call(linkrank_stage_pairs, context, view(counts), view(sources),
       list_of<u64>({0, 2, 0, 1, 2, 0, 1, 1, 2, 1, 1}), list_of<u64>({3, 1, 2}),
       list_of<u64>({3, 3, 3, 1, 6, 1, 0, 3}), view(pair_sources), view(weights));
  CHECK(pair_counts == std::vector<u32>{0, 0, 1, 3, 3, 0, 1, 0});
  CHECK(pair_sources == std::vector<u64>{7, 1, 4, 2, 5, 0, 1, 3});
  check_same(weights, {1, 2.0 / 3, 1, 1, 1, 1, 1.0 / 3, 1});
}

TEST_ON_DEVICES("stages: empty last rows get their offsets") {
  std::vector<u64> starts(4);
  call(linkrank_stage_starts, make_context(device), list_of<u32>({3, 0, 0, 0}), view(starts),
       nullptr);
  CHECK(starts == std::vector<u64>{0, 3, 3, 3});
}

TEST_ON_DEVICES("stages: zero over zero is zero, and bad lists are refused") {
  const ContextHandle context = make_context(device);
  const std::vector<u32> counts{2, 0}, sources{1, 1}, accounts{0, 0};
  std::vector<double> weight{-1};
  call(linkrank_stage_pairs, context, view(counts), view(sources), view(accounts),
       list_of<u64>({0}), list_of<u64>({0, 0}), kNoArray, view(weight));
  check_same(weight, {0});

  const auto refuses = [&](linkrank_status status, const std::string& words,
                           const std::vector<u32>& from, const std::vector<u64>& stakes,
                           u64 out_stake) {
    check_fails(status, words, linkrank_stage_pairs, context, view(counts), view(from),
                view(accounts), view(stakes), list_of<u64>({0, out_stake}), kNoArray, view(weight));
  };
  refuses(LINKRANK_INVALID_ARGUMENT, "vertex 1 has an out-stake of 0", sources, {5}, 0);
  refuses(LINKRANK_INVALID_ARGUMENT, "in_sources[1] is 2", {1, 2}, {5}, 10);
  refuses(LINKRANK_INVALID_ARGUMENT, "the sum of in_counts", {1}, {5}, 10);
  refuses(LINKRANK_INVALID_ARGUMENT, "in_accounts[0] is 0", sources, {}, 10);
  refuses(LINKRANK_OVERFLOW, "2^64", sources, {u64{1} << 63}, 10);
  check_fails(LINKRANK_INVALID_ARGUMENT, "ranks[1] is -1", linkrank_stage_iterate, context,
              view(counts), view(sources), list_of<double>({1, 1}), 0.5, list_of<double>({1, -1}),
              kNoArray);
  check_fails(LINKRANK_OVERFLOW, "starts[1] is 4294967295, which does not fit int32",
              linkrank_stage_starts, context, list_of<u32>({~0U, 0}), view(std::vector<i32>(2)),
              nullptr);
}

}  // namespace
}  // namespace linkrank::test
