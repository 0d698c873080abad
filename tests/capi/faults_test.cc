// Fails each allocation and each CUDA call of a round in turn.
#include "impl/core/faults.h"

#include <cstdlib>
#include <new>

#include "tests/capi/round.h"

#ifdef LINKRANK_WITH_CUDA
#include <cuda_runtime_api.h>
#endif

namespace {

// The library's bookkeeping, as opposed to its arrays, comes from operator new.
linkrank::FaultPoint small_allocation_fault;
std::atomic<linkrank::i64> small_allocations_held{0};

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  void* data = small_allocation_fault.trips() ? nullptr : std::malloc(bytes + (bytes == 0));
  if (data == nullptr) throw std::bad_alloc();
  ++small_allocations_held;
  return data;
}

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  ++small_allocations_held;
  return std::malloc(bytes + (bytes == 0));
}

[[gnu::noinline]] void operator delete(void* data) noexcept {
  if (data != nullptr) --small_allocations_held;
  std::free(data);
}

void operator delete(void* data, std::size_t /*bytes*/) noexcept { operator delete(data); }

namespace linkrank::test {
namespace {

// Enough for a row that the GPU cuts into pieces, and a subtree that it hashes.
constexpr u64 kVertices = 2500;
constexpr linkrank_link_kind kKinds[] = {LINKRANK_ACCOUNT_LINKS, LINKRANK_DOUBLE_WEIGHTS};

struct Attempt {
  linkrank_status status = LINKRANK_OK;
  u64 hash = 0;
  bool tripped = false;
};

template <class Work>
Attempt with_fault(FaultPoint& fault, i64 nth, const Work& work) {
  Attempt attempt;
  fault.arm(nth);
  try {
    attempt.hash = work();
  } catch (const Failure& failure) {
    attempt.status = failure.status;
  }
  attempt.tripped = !fault.armed();
  fault.arm(0);
  return attempt;
}

u64 expected_hash(Round& round) {
  const ContextHandle context = make_context(LINKRANK_CPU);
  return round.run(context, round.first_graph(context));
}

// One context meets every fault, and so shows that none does lasting harm.
void fail_each_allocation(linkrank_device device, FaultPoint& fault, const std::string& name,
                          bool must_finish) {
  i64 injected = 0;
  for (const linkrank_link_kind kind : kKinds) {
    Round round(kind, kVertices);
    const u64 expected = expected_hash(round);
    const ContextHandle context = make_context(device, 2);
    const GraphHandle older = round.first_graph(context);
    const linkrank_context_info before = info_of(context);
    for (i64 nth = 1;; ++nth, ++injected) {
      const Attempt attempt =
          with_fault(fault, nth, [&] { return round.run(context, round.first_graph(context)); });
      INFO("allocation ", nth);
      if (attempt.status == LINKRANK_OK || must_finish) {
        REQUIRE(attempt.hash == expected);
      } else {
        REQUIRE(attempt.status == LINKRANK_OUT_OF_MEMORY);
      }
      REQUIRE(info_of(context).host_bytes == before.host_bytes);
      REQUIRE(info_of(context).gpu_bytes == before.gpu_bytes);
      if (!attempt.tripped) break;
    }
    CHECK(round.run(context, older) == expected);
  }
  CHECK(injected > 100);
  MESSAGE("failed ", injected, " ", name);
}

TEST_ON_DEVICES("stress: each host allocation fails in turn") {
  fail_each_allocation(device, host_allocation_fault, "host arrays", false);
  fail_each_allocation(device, small_allocation_fault, "small allocations", false);
}

TEST_ON_GPU("stress: each GPU allocation fails in turn") {
  fail_each_allocation(LINKRANK_GPU, gpu_allocation_fault, "GPU allocations", false);
  fail_each_allocation(LINKRANK_AUTO, gpu_allocation_fault, "GPU allocations under auto", true);
}

TEST_CASE("each allocation of making a context and running a round fails in turn, and none leaks") {
  Round round(LINKRANK_ACCOUNT_LINKS, 100);
  expected_hash(round);
  const linkrank_context_options options{
      .size = sizeof options, .device = LINKRANK_CPU, .threads = 3};
  for (FaultPoint* fault : {&small_allocation_fault, &host_allocation_fault}) {
    i64 nth = 1;
    for (bool tripped = true; tripped; ++nth) {
      const i64 held = small_allocations_held;
      const Attempt attempt = with_fault(*fault, nth, [&] {
        ContextHandle context;
        if (const linkrank_status status =
                linkrank_context_create(&options, context.out(), nullptr))
          throw Failure{status};
        return round.run(context, round.first_graph(context));
      });
      const i64 leaked = small_allocations_held - held;
      tripped = attempt.tripped;
      REQUIRE(leaked == 0);
      REQUIRE(attempt.status == (tripped ? LINKRANK_OUT_OF_MEMORY : LINKRANK_OK));
    }
    MESSAGE("failed ", nth - 2, " allocations with a new context");
  }
}

TEST_ON_GPU("stress: each CUDA call fails in turn") {
  i64 injected = 0;
  for (const linkrank_link_kind kind : kKinds) {
    Round round(kind, kVertices);
    const u64 expected = expected_hash(round);
    bool tripped = true;
    for (i64 nth = 1; tripped; ++nth, injected += tripped) {
      INFO("call ", nth);
      const ContextHandle context = make_context(LINKRANK_AUTO, 2);
      const GraphHandle older = round.first_graph(context);
      const Attempt attempt =
          with_fault(cuda_call_fault, nth, [&] { return round.run(context, older); });
      tripped = attempt.tripped;
      // A ranking that lived only on the GPU is lost with it, but the graph is not.
      REQUIRE((attempt.status == LINKRANK_DEVICE_LOST || attempt.hash == expected));
      REQUIRE(info_of(context).device == (tripped ? LINKRANK_CPU : LINKRANK_GPU));
      REQUIRE(round.run(context, older) == expected);
    }
  }
  CHECK(injected > 100);
  MESSAGE("failed ", injected, " CUDA calls");
}

TEST_ON_GPU("a ranking moves to the CPU when the GPU is lost, unless the GPU was demanded") {
  Random random(71);
  const TestGraph graph = random_graph(random, LINKRANK_INTEGER_WEIGHTS, 300, 2000);
  for (const linkrank_device device : {LINKRANK_AUTO, LINKRANK_GPU}) {
    const ContextHandle context = make_context(device);
    const GraphHandle handle =
        extend(make_graph(context, {graph.kind, graph.vertices, {}, graph.replace}), graph.links);
    const RequestHandle request = make_request(context, {});
    const RankingHandle stranded = rank(handle, request);
    RankingHandle ranking;
    cuda_call_fault.arm(40);
    const linkrank_status status = linkrank_rank(handle, request, nullptr, ranking.out(), nullptr);
    REQUIRE(status == (device == LINKRANK_AUTO ? LINKRANK_OK : LINKRANK_DEVICE_LOST));
    check_fails(LINKRANK_DEVICE_LOST, "the GPU was lost", linkrank_ranking_copy, stranded,
                view(std::vector<double>(graph.vertices)));
    if (device == LINKRANK_GPU) continue;
    check_same(outcome_of(ranking), reference_rank(graph, {}));
    CHECK(info_of(ranking).device == LINKRANK_CPU);
    CHECK(std::string(info_of(ranking).reason).starts_with("the GPU was lost"));
  }
}

TEST_ON_GPU(
    "links that are replaced over and over do not pile up on the host, and survive the GPU") {
  Random random(72);
  TestGraph graph = random_graph(random, LINKRANK_INTEGER_WEIGHTS, 3000, 1000);
  graph.replace = true;
  const ContextHandle context = make_context(LINKRANK_AUTO);
  GraphHandle handle = make_graph(context, graph);
  const u64 first = info_of(context).host_bytes;
  for (int round = 0; round < 20; ++round) {
    for (Link& link : graph.links) link.value = random() % 100;
    handle = extend(handle, graph.links);
    CHECK(info_of(context).host_bytes <= 2 * first);
  }
  cuda_call_fault.arm(1);
  CHECK((links_of(handle) == reference_links(graph)));
  CHECK(info_of(context).device == LINKRANK_CPU);
}

#ifdef LINKRANK_WITH_CUDA
TEST_ON_GPU("stress: a GPU that is really full") {
  Round round(LINKRANK_ACCOUNT_LINKS, 1'000'000);
  const u64 expected = expected_hash(round);
  const ContextHandle automatic = make_context(LINKRANK_AUTO);
  const ContextHandle demanding = make_context(LINKRANK_GPU);
  const GraphHandle resident = round.first_graph(automatic);
  call(linkrank_context_trim, automatic);
  {
    std::vector<std::shared_ptr<void>> ballast;
    for (u64 bytes = u64{1} << 36; bytes >= u64{1} << 20; bytes /= 2) {
      for (void* data = nullptr; cudaMalloc(&data, bytes) == cudaSuccess;)
        ballast.emplace_back(data, cudaFree);
    }
    cudaGetLastError();
    CHECK(round.run(automatic, resident) == expected);
    CHECK(info_of(round.first_graph(automatic)).device == LINKRANK_CPU);
    const Attempt attempt = with_fault(
        cuda_call_fault, 0, [&] { return round.run(demanding, round.first_graph(demanding)); });
    CHECK(attempt.status == LINKRANK_OUT_OF_MEMORY);
  }
  CHECK(round.run(demanding, round.first_graph(demanding)) == expected);
  CHECK(info_of(round.first_graph(automatic)).device == LINKRANK_GPU);
}
#endif

}  // namespace
}  // namespace linkrank::test
