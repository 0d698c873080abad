// Fails each allocation and each CUDA call of a round, and of the other calls, in turn.
#include "impl/core/faults.h"

#include <cstdlib>
#include <new>

#include "impl/exec/cpu/cpu.h"
#include "tests/capi/round.h"
#include "tests/capi/short_scripts.h"
#include "tests/support/snapshots.h"

#ifdef LINKRANK_WITH_CUDA
#include <cuda_runtime_api.h>
#endif

namespace {

// The library's bookkeeping, as opposed to its arrays, comes from operator new.
linkrank::FaultPoint small_allocation_fault;
std::atomic<linkrank::i64> small_allocations_held{0};

// An allocation is also a moment in the middle of a call, at which a test can cancel it.
linkrank::FaultPoint cancellation;
linkrank_progress* progress_to_cancel = nullptr;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  if (cancellation.trips()) linkrank_progress_cancel(progress_to_cancel);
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

using Scripts = std::vector<std::unique_ptr<Script>>;

Scripts all_scripts() {
  Scripts scripts = make_short_scripts();
  scripts.push_back(std::make_unique<Round>(LINKRANK_ACCOUNT_LINKS, kVertices));
  scripts.push_back(std::make_unique<Round>(LINKRANK_DOUBLE_WEIGHTS, kVertices));
  return scripts;
}

REGISTER_EXCEPTION_TRANSLATOR(const Failure& failure) { return failure.error.message; }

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

u64 expected_hash(Script& script) {
  const ContextHandle context = make_context(LINKRANK_CPU);
  return script.run(context, script.first_graph(context));
}

// One context meets every fault, and so shows that none does lasting harm. Returns their number.
i64 fail_each_allocation(Script& script, linkrank_device device, FaultPoint& fault) {
  const u64 expected = expected_hash(script);
  const ContextHandle context = make_context(device, 2);
  const GraphHandle older = script.first_graph(context);
  const linkrank_context_info before = info_of(context);
  i64 injected = 0;
  for (;; ++injected) {
    const Attempt attempt = with_fault(
        fault, injected + 1, [&] { return script.run(context, script.first_graph(context)); });
    INFO("allocation ", injected + 1);
    if (attempt.status == LINKRANK_OK || device == LINKRANK_AUTO) {
      REQUIRE(attempt.hash == expected);
    } else {
      REQUIRE(attempt.status == LINKRANK_OUT_OF_MEMORY);
    }
    REQUIRE(info_of(context).host_bytes == before.host_bytes);
    REQUIRE(info_of(context).gpu_bytes == before.gpu_bytes);
    if (!attempt.tripped) break;
  }
  CHECK(script.run(context, older) == expected);
  return injected;
}

void fail_each_allocation(linkrank_device device, FaultPoint& fault, const std::string& name) {
  i64 injected = 0;
  for (const auto& script : all_scripts()) injected += fail_each_allocation(*script, device, fault);
  CHECK(injected > 100);
  MESSAGE("failed ", injected, " ", name);
}

// A failed call loses the GPU for its context, so each needs a new one. Returns their number.
i64 fail_each_cuda_call(Script& script) {
  const u64 expected = expected_hash(script);
  for (i64 injected = 0;; ++injected) {
    INFO("call ", injected + 1);
    const ContextHandle context = make_context(LINKRANK_AUTO, 2);
    const GraphHandle older = script.first_graph(context);
    const Attempt attempt =
        with_fault(cuda_call_fault, injected + 1, [&] { return script.run(context, older); });
    // What lived only on the GPU is lost with it, but the graph is not.
    REQUIRE((attempt.status == LINKRANK_DEVICE_LOST || attempt.hash == expected));
    REQUIRE(info_of(context).device == (attempt.tripped ? LINKRANK_CPU : LINKRANK_GPU));
    REQUIRE(script.run(context, older) == expected);
    if (!attempt.tripped) return injected;
  }
}

#ifdef LINKRANK_WITH_CUDA
// It comes first, so that most kernels have yet to be loaded.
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

TEST_ON_DEVICES("stress: each host allocation fails in turn") {
  fail_each_allocation(device, host_allocation_fault, "host arrays");
  fail_each_allocation(device, small_allocation_fault, "small allocations");
}

TEST_ON_GPU("stress: each GPU allocation fails in turn") {
  fail_each_allocation(LINKRANK_GPU, gpu_allocation_fault, "GPU allocations");
  fail_each_allocation(LINKRANK_AUTO, gpu_allocation_fault, "GPU allocations under auto");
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

TEST_CASE("the drop-in and a round give one hash on any number of threads") {
  // So many that each of these thread counts cuts the loops in other places.
  constexpr u64 kManyVertices = 32 * Cpu::kGrain;
  Scripts scripts;
  scripts.push_back(make_drop_in_call(kManyVertices));
  scripts.push_back(std::make_unique<Round>(LINKRANK_DOUBLE_WEIGHTS, kManyVertices));
  for (const auto& script : scripts) {
    const auto hash_on = [&](u32 threads) {
      const ContextHandle context = make_context(LINKRANK_CPU, threads);
      return script->run(context, script->first_graph(context));
    };
    const u64 expected = hash_on(1);
    for (const u32 threads : {2, 7}) CHECK(hash_on(threads) == expected);
  }
}

// Cancels a call at each of its allocations in turn. Returns how often that stopped it midway.
template <class LongCall>
u64 cancel_at_each_allocation(const LongCall& long_call) {
  u64 stopped = 0;
  for (i64 nth = 1;; ++nth) {
    const ProgressHandle progress = create(linkrank_progress_create);
    progress_to_cancel = progress;
    cancellation.arm(nth);
    const linkrank_status status = long_call(progress);
    const bool tripped = !cancellation.armed();
    cancellation.arm(0);
    REQUIRE((status == LINKRANK_OK || (tripped && status == LINKRANK_CANCELLED)));
    if (!tripped) return stopped;
    stopped += status == LINKRANK_CANCELLED && info_of(progress).phase != LINKRANK_PHASE_IDLE;
  }
}

TEST_ON_DEVICES("each long call stops when it is cancelled after it has begun") {
  Random random(74);
  const TestGraph links = random_graph(random, LINKRANK_ACCOUNT_LINKS, kVertices, 3 * kVertices);
  const Columns columns(links.kind, links.links);
  const ContextHandle context = make_context(device, 2);
  const GraphHandle graph = make_graph(context, links);
  const RequestHandle request =
      make_request(context, {.model = LINKRANK_CYBER, .tolerance = 0, .max_iterations = 3});
  const RankingHandle ranking = rank(graph, request);
  std::vector<double> entropy(kVertices);
  CHECK(cancel_at_each_allocation([&](linkrank_progress* progress) {
          return linkrank_renumber(context, LINKRANK_ASCENDING, {columns.sources},
                                   {columns.targets}, kNoArray, kNoArray, progress,
                                   IdMapHandle().out(), nullptr);
        }) > 0);
  CHECK(cancel_at_each_allocation([&](linkrank_progress* progress) {
          return linkrank_graph_extend(graph, columns.targets, columns.sources, columns.values,
                                       nullptr, progress, GraphHandle().out(), nullptr);
        }) > 0);
  CHECK(cancel_at_each_allocation([&](linkrank_progress* progress) {
          return linkrank_graph_remove(graph, columns.sources, columns.targets, kNoArray, progress,
                                       nullptr, GraphHandle().out(), nullptr);
        }) > 0);
  Blob snapshot = saved(linkrank_graph_save, graph);
  Tape tape{snapshot};
  const linkrank_stream stream = tape.stream();
  CHECK(cancel_at_each_allocation([&](linkrank_progress* progress) {
          tape.position = 0;
          return linkrank_graph_save(graph, &stream, progress, nullptr);
        }) > 0);
  CHECK(cancel_at_each_allocation([&](linkrank_progress* progress) {
          tape.position = 0;
          return linkrank_graph_load(context, &stream, progress, GraphHandle().out(), nullptr);
        }) > 0);
  CHECK(cancel_at_each_allocation([&](linkrank_progress* progress) {
          return linkrank_rank(graph, request, progress, RankingHandle().out(), nullptr);
        }) > 0);
  CHECK(cancel_at_each_allocation([&](linkrank_progress* progress) {
          return linkrank_entropy(graph, request, ranking, view(entropy), kNoArray, kNoArray,
                                  nullptr, progress, nullptr);
        }) > 0);
  CHECK(cancel_at_each_allocation([&](linkrank_progress* progress) {
          return linkrank_tree_from_ranking(ranking, nullptr, progress, TreeHandle().out(),
                                            nullptr);
        }) > 0);
}

TEST_ON_GPU("stress: each CUDA call fails in turn") {
  i64 injected = 0;
  for (const auto& script : all_scripts()) injected += fail_each_cuda_call(*script);
  CHECK(injected > 100);
  MESSAGE("failed ", injected, " CUDA calls");
}

TEST_ON_GPU("stress: the drop-in gives the same bits whichever GPU allocation or CUDA call fails") {
  const auto script = make_drop_in_call(300);
  const i64 allocations = fail_each_allocation(*script, LINKRANK_AUTO, gpu_allocation_fault);
  const i64 calls = fail_each_cuda_call(*script);
  CHECK(std::min(allocations, calls) > 20);
  MESSAGE("failed ", allocations, " GPU allocations and ", calls, " CUDA calls in the drop-in");
}

TEST_ON_GPU("stress: a fault while a context tests its GPU sends `auto` to the CPU") {
  Round round(LINKRANK_ACCOUNT_LINKS, 100);
  const u64 expected = expected_hash(round);
  i64 injected = 0;
  for (FaultPoint* fault : {&gpu_allocation_fault, &cuda_call_fault}) {
    for (i64 nth = 1;; ++nth, ++injected) {
      ContextHandle context;
      const Attempt attempt = with_fault(*fault, nth, [&] {
        context = make_context(LINKRANK_AUTO, 2);
        return u64{0};
      });
      REQUIRE(info_of(context).device == (attempt.tripped ? LINKRANK_CPU : LINKRANK_GPU));
      REQUIRE(round.run(context, round.first_graph(context)) == expected);
      if (!attempt.tripped) break;
    }
  }
  CHECK(injected > 100);
  MESSAGE("failed ", injected, " GPU allocations and CUDA calls in making a context");
}

TEST_ON_GPU("a ranking moves to the CPU when the GPU is lost, unless the GPU was demanded") {
  Random random(71);
  const TestGraph graph = random_graph(random, LINKRANK_INTEGER_WEIGHTS, 300, 2000);
  for (const linkrank_device device : {LINKRANK_AUTO, LINKRANK_GPU}) {
    const ContextHandle context = make_context(device);
    const GraphHandle handle =
        extend(make_graph(context, {graph.kind, graph.vertices, {}, graph.replace}), graph.links);
    const RequestHandle request = make_request(context, {});
    const RankingHandle left_on_gpu = rank(handle, request);
    RankingHandle ranking;
    cuda_call_fault.arm(40);
    const linkrank_status status = linkrank_rank(handle, request, nullptr, ranking.out(), nullptr);
    REQUIRE(status == (device == LINKRANK_AUTO ? LINKRANK_OK : LINKRANK_DEVICE_LOST));
    check_fails(LINKRANK_DEVICE_LOST, "the GPU was lost", linkrank_ranking_copy, left_on_gpu,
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

}  // namespace
}  // namespace linkrank::test
