// A real fatal error. It disables CUDA for the rest of the process, so this is a program of its
// own.
#include "tests/capi/fatal_kernel.h"
#include "tests/capi/round.h"

namespace linkrank::test {
namespace {

TEST_ON_GPU("stress: a graph outlives a fault in the host program's own kernel") {
  Round round(LINKRANK_ACCOUNT_LINKS, 50'000);
  const ContextHandle context = make_context(LINKRANK_AUTO);
  const GraphHandle graph = round.first_graph(context);
  const RankingHandle left_on_gpu = rank(graph, make_request(context, {}));
  const u64 expected = round.run(context, graph);
  REQUIRE(info_of(left_on_gpu).device == LINKRANK_GPU);

#ifdef LINKRANK_WITH_CUDA
  REQUIRE(run_fatal_kernel());
#endif
  CHECK(round.run(context, graph) == expected);
  CHECK(info_of(context).device == LINKRANK_CPU);
  check_fails(LINKRANK_DEVICE_LOST, "the GPU was lost", linkrank_tree_from_ranking, left_on_gpu,
              nullptr, nullptr, TreeHandle().out());

  const ContextHandle later = make_context(LINKRANK_AUTO);
  CHECK(info_of(later).device == LINKRANK_CPU);
  CHECK(round.run(later, round.first_graph(later)) == expected);
}

}  // namespace
}  // namespace linkrank::test
