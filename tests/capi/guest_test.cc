// Sharing a GPU with others, and making do with one that is full, plain or wrong.
#include <cfenv>

#include "capi/kernel_check.h"
#include "capi/open_context.h"
#include "capi/self_test.h"
#include "impl/core/faults.h"
#include "impl/exec/cpu/cpu.h"
#include "tests/capi/round.h"

#ifdef LINKRANK_WITH_CUDA
#include <cuda_runtime_api.h>
#endif

namespace linkrank::test {
namespace {

u64 hash_on(const linkrank_context* context, Round& round) {
  return round.run(context, round.first_graph(context));
}

// Turns each of the kernel check's results wrong in turn. Returns their number.
template <class Check>
i64 for_each_wrong_result(const Check& check) {
  for (i64 nth = 1;; ++nth) {
    self_test_fault.arm(nth);
    const bool passed = check();
    const bool tripped = !self_test_fault.armed();
    self_test_fault.arm(0);
    CHECK(passed == !tripped);
    if (!tripped) return nth - 1;
  }
}

TEST_CASE("the self-tests pass on this CPU, and fail if it rounds otherwise or one bit is wrong") {
  const auto context = capi::open_context({.device = LINKRANK_CPU, .threads = 1});
  Cpu cpu(*context);
  CHECK(capi::passes_self_test(cpu));
  CHECK(for_each_wrong_result([&] { return capi::passes_kernel_check(cpu); }) > 10);
  std::fesetround(FE_UPWARD);
  const bool passed = capi::passes_self_test(cpu) || capi::passes_kernel_check(cpu);
  std::fesetround(FE_TONEAREST);
  CHECK(!passed);
}

TEST_ON_GPU("a GPU that gets one bit of the self-test wrong is refused") {
  CHECK(for_each_wrong_result([] {
          const linkrank_context_info info = info_of(make_context(LINKRANK_AUTO, 1));
          return info.device == LINKRANK_GPU || !std::string(info.reason).ends_with("self-test");
        }) > 25);
  const linkrank_context_options options{sizeof options, LINKRANK_GPU};
  self_test_fault.arm(1);
  check_fails(LINKRANK_NO_GPU, "self-test", linkrank_context_create, &options,
              ContextHandle().out());
}

TEST_ON_GPU("an error that does not persist costs one call the GPU, and no more") {
  Random random(120);
  const TestGraph links = random_graph(random, LINKRANK_PLAIN_LINKS, 300, 2000);
  const Outcome expected = reference_rank(links, {});
  for (const linkrank_device device : {LINKRANK_AUTO, LINKRANK_GPU}) {
    const ContextHandle context = make_context(device, 1);
    const GraphHandle graph = make_graph(context, links);
    const RequestHandle request = make_request(context, {});
    const RankingHandle earlier = rank(graph, request);
    passing_cuda_fault.arm(5);
    if (device == LINKRANK_GPU) {
      check_fails(LINKRANK_DEVICE_LOST, "still works", linkrank_rank, graph, request, nullptr,
                  RankingHandle().out());
    } else {
      CHECK(info_of(rank(graph, request)).device == LINKRANK_CPU);
    }
    check_same(outcome_of(earlier), expected);
    CHECK(info_of(rank(graph, request)).device == LINKRANK_GPU);
  }
}

TEST_ON_GPU("a GPU without memory pools gives the same bits") {
  Round round(LINKRANK_ACCOUNT_LINKS, 50'000);
  memory_pools_withheld = true;
  const ContextHandle context = make_context(LINKRANK_GPU);
  memory_pools_withheld = false;
  CHECK(hash_on(context, round) == hash_on(make_context(LINKRANK_CPU), round));
  call(linkrank_context_trim, context);
  CHECK(info_of(context).gpu_bytes == 0);
}

TEST_ON_GPU("a graph that was built on the CPU for want of room goes back to the GPU") {
  Random random(121);
  TestGraph links = random_graph(random, LINKRANK_INTEGER_WEIGHTS, 3000, 20'000);
  const std::vector<Link> more = random_graph(random, links.kind, 3000, 100).links;
  const ContextHandle context =
      make_context({.device = LINKRANK_AUTO, .gpu_memory_limit = 20 << 20});
  const RequestHandle request = make_request(context, {});
  std::vector<TreeHandle> ballast;
  for (u64 leaves = 1 << 19; leaves >= 1024; leaves /= 2) {
    for (u64 held = kMaxU64; held != info_of(context).gpu_bytes;) {
      held = info_of(context).gpu_bytes;
      ballast.push_back(
          create(linkrank_tree_create, context, view(std::vector<u64>(leaves)), nullptr, nullptr));
    }
  }
  const GraphHandle graph = make_graph(context, links);
  CHECK(info_of(graph).device == LINKRANK_CPU);
  CHECK(info_of(extend(graph, more)).device == LINKRANK_CPU);
  CHECK(info_of(rank(graph, request)).device == LINKRANK_CPU);

  ballast.clear();
  const RankingHandle ranking = rank(graph, request);
  CHECK(info_of(ranking).device == LINKRANK_GPU);
  check_same(outcome_of(ranking), reference_rank(links, {}));
  const GraphHandle extended = extend(graph, more);
  CHECK(info_of(extended).device == LINKRANK_GPU);

  links.links.insert(links.links.end(), more.begin(), more.end());
  cuda_call_fault.arm(1);
  check_same(outcome_of(rank(extended, request)), reference_rank(links, {}));
  CHECK(info_of(context).device == LINKRANK_CPU);
}

TEST_ON_GPU("a GPU that was full when the context was made is tried again") {
  Random random(122);
  const TestGraph links = random_graph(random, LINKRANK_PLAIN_LINKS, 300, 2000);
  gpu_allocation_fault.arm(1);
  const ContextHandle context = make_context(LINKRANK_AUTO, 1);
  REQUIRE(info_of(context).device == LINKRANK_CPU);
  const GraphHandle graph = make_graph(context, links);
  const RequestHandle request = make_request(context, {});
  // The limit only turns a hang into a failure.
  const auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(5);
  RankingHandle ranking = rank(graph, request);
  while (info_of(ranking).device != LINKRANK_GPU && std::chrono::steady_clock::now() < limit) {
    ranking = rank(graph, request);
  }
  CHECK(info_of(context).device == LINKRANK_GPU);
  CHECK(info_of(ranking).device == LINKRANK_GPU);
  check_same(outcome_of(ranking), reference_rank(links, {}));
}

#ifdef LINKRANK_WITH_CUDA
TEST_ON_GPU("mapped pinned memory counts as the GPU's") {
  constexpr u32 kCount = 400'000;
  void* mapped = nullptr;
  REQUIRE(cudaHostAlloc(&mapped, kCount * (2 * sizeof(u32) + sizeof(double)),
                        cudaHostAllocMapped) == cudaSuccess);
  const std::shared_ptr<void> owner(mapped, cudaFreeHost);
  const std::span ends(static_cast<u32*>(mapped), 2 * kCount);
  const std::span ranks(static_cast<double*>(mapped) + kCount, kCount);
  TestGraph links{LINKRANK_PLAIN_LINKS, kCount};
  for (u32 link = 0; link < kCount; ++link) {
    links.links.push_back({ends[kCount + link] = link / 3, ends[link] = link});
  }
  const auto on_gpu = [](auto values) {
    linkrank_array array = view(values);
    array.memory = LINKRANK_DEVICE_MEMORY;
    return array;
  };
  const Settings settings{.max_iterations = 3};
  const Outcome expected = reference_rank(links, settings);
  for (const linkrank_device device : {LINKRANK_AUTO, LINKRANK_GPU}) {
    const ContextHandle context = make_context(device);
    const GraphHandle graph =
        create(linkrank_graph_create, context, links.kind, on_gpu(ends.first(kCount)),
               on_gpu(ends.last(kCount)), kNoArray, nullptr, nullptr);
    std::ranges::fill(ranks, 0);
    call(linkrank_ranking_copy, rank(graph, make_request(context, settings)), on_gpu(ranks));
    CHECK(std::ranges::equal(ranks, expected.ranks));
  }
}
#endif

}  // namespace
}  // namespace linkrank::test
