// Forces each kind of bins, and holds their shares to those that are worked out pair by pair.
#include "impl/graph/bin_shares.h"

#include <algorithm>
#include <cfloat>

#include "capi/open_context.h"
#include "impl/exec/algorithms.h"
#include "impl/iterate/matrix.h"
#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

// A graph's links, with every pair odd.
struct Bare {
  Bare(Cpu& cpu, const TestGraph& graph)
      : shape{static_cast<LinkKind>(graph.kind), graph.replace, graph.vertices, kRandomAccounts} {
    const auto column = [&]<class T>(u64 Link::* field, T) {
      return tabulate<T>(cpu, graph.links.size(), [&](u64 i) { return graph.links[i].*field; });
    };
    LinkBatch batch{column(&Link::source, u32{}), column(&Link::target, u32{})};
    if (shape.kind == LinkKind::kAccounts) {
      batch.values.accounts = column(&Link::value, u32{});
      stakes = {tabulate<u64>(cpu, kRandomAccounts, [](u64 account) { return account << 30; })};
    } else if (shape.kind != LinkKind::kPlain) {
      batch.values.weights = column(&Link::value, u64{});
    }
    links = build_links(cpu, std::move(batch), shape);
    paired = pair_up(cpu, links, count_pairs(cpu, links));
    paired.pairs.odd = {paired.pairs.size()};
  }

  std::optional<Weights> weigh_in(Cpu& cpu, const Bins& bins) const {
    return weigh_in_bins(cpu, links, shape, paired, stakes, bins);
  }

  GraphShape shape;
  std::optional<Stakes> stakes;
  Links links;
  PairedLinks paired;
};

constexpr BinPlan kWidest{32768, kMaxU32, kMaxU32, 1, kMaxU64};

TEST_CASE("shares worked out in bins have the bits of those worked out pair by pair") {
  const auto context = capi::open_context({.device = LINKRANK_CPU, .threads = 2});
  Cpu cpu(*context);
  Random random(70);
  for (u64 round = 0; round < 8; ++round) {
    TestGraph graph = random_graph(random, kAllKinds[round % 4], 250'000, 200'000);
    graph.replace = round >= 4 && graph.kind != LINKRANK_ACCOUNT_LINKS;
    const Bare bare(cpu, graph);
    const Weights expected = weigh(cpu, bare.links, bare.shape, bare.paired, bare.stakes);
    for (const BinPlan& plan : {kWidest,
                                {2000, 10'000, 300, 100, kMaxU64},
                                {2000, kMaxU32, 300, 100, kMaxU64, true},
                                {32768, kMaxU32, kMaxU32, 1, kMaxU64, true}}) {
      INFO("round ", round, ", parts of ", plan.part_vertices, ", packed ", plan.packed);
      const Bins bins = arrange_bins(cpu, bare.paired.pairs, plan);
      CHECK((bins.ends().first_piece > 0) == (plan.hub == 300));
      CHECK((bins.widest_part > Bins::kFlag) == (plan.packed && plan.part_vertices == 32768));
      const Weights weights = bare.weigh_in(cpu, bins).value_or(Weights{});
      REQUIRE_FALSE(weights.odd.empty());
      CHECK(std::ranges::equal(weights.odd.as<u64>(),
                               bin_weights(cpu, bare.paired.pairs, bins, expected).as<u64>()));
      CHECK(std::ranges::equal(weights.dangling, expected.dangling));
    }
  }
}

TEST_CASE("bins give no shares if a total overflows, or if one part would keep threads waiting") {
  const auto gives_shares = [](const TestGraph& graph, u32 threads) {
    const auto context = capi::open_context({.device = LINKRANK_CPU, .threads = threads});
    Cpu cpu(*context);
    const Bare bare(cpu, graph);
    return bare.weigh_in(cpu, arrange_bins(cpu, bare.paired.pairs, kWidest)).has_value();
  };
  const u64 half = u64{1} << 63;
  const auto huge = std::bit_cast<u64>(DBL_MAX);
  const TestGraph fits{LINKRANK_INTEGER_WEIGHTS, 3, {{0, 1, half}, {2, 1, half - 1}}};
  CHECK(gives_shares(fits, 1));
  CHECK_FALSE(gives_shares(fits, 2));
  for (const u64 target : {0, 2}) {  // one pair, and two
    CHECK_FALSE(gives_shares({LINKRANK_INTEGER_WEIGHTS, 3, {{0, 1, half}, {target, 1, half}}}, 1));
    CHECK_FALSE(gives_shares({LINKRANK_DOUBLE_WEIGHTS, 3, {{0, 1, huge}, {target, 1, huge}}}, 1));
  }
}

}  // namespace
}  // namespace linkrank::test
