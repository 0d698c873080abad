#include "capi/kernel_check.h"

#include <algorithm>
#include <ranges>

#include "impl/commit/levels.h"
#include "impl/commit/openzeppelin.h"
#include "impl/commit/rfc6962.h"
#include "impl/core/faults.h"
#include "impl/exec/algorithms.h"
#include "impl/exec/dispatch.h"
#include "impl/exec/gpu/tuning.h"
#include "impl/models/entropy.h"
#include "impl/models/models.h"
#include "impl/rank/queries.h"

namespace linkrank::capi {
namespace {

constexpr u32 kVertices = 2500;  // enough for a row of two pieces
constexpr u32 kAccounts = 3;

// What the CPU gives, which tests hold to the plain definitions.
constexpr u64 kOfModels = 0xfbaa201c9ce88b73;
constexpr u64 kOfTheRest = 0x84f8e453545a7723;

constexpr SlicePlan kPlans[] = {
    {100, 1000, 8, 64, 64, 1, Weighing::kPairs},
    {100, 1000, 8, 64, 64, 2, Weighing::kPairs},
    {100, 1000, 8, 64, 64, 2, Weighing::kSources},
    {100, 1000, 8, 64, 64, 2, Weighing::kProducts},
    {100, 1000, 8, 64, 64, 1, Weighing::kProducts, true},
};

class Fingerprint {
 public:
  template <class Exec, class T>
  void add(Exec& exec, const Buffer<T>& values) {
    for (const u64 word : to_host(exec, values.template as<u64>())) mix(word);
    if (self_test_fault.trips()) value_ ^= 1;
  }

  template <class Exec>
  void add(Exec& exec, const Ranks& ranks) {
    add(exec, ranks.values);
    mix(bits_of(ranks.change));
  }

  void mix(u64 word) { value_ = std::rotl((value_ ^ word) * 0x9E3779B97F4A7C15, 29); }
  u64 value() const { return value_; }

 private:
  u64 value_ = 0;
};

// Rows for pieces, a warp, a long lane and short ones, and some without links. A source's links
// mostly have one account.
template <class Exec>
Links test_links(Exec& exec, const GraphShape& shape) {
  std::vector<u32> sources, targets, accounts;
  for (u32 target = 0; target < kVertices; ++target) {
    constexpr u32 kLongest[] = {kVertices - 1, 600, 70};
    for (u32 link = 0; link < (target < 3 ? kLongest[target] : target % 10); ++link) {
      sources.push_back((target * 37 + link * 1009) % (kVertices - 1));
      targets.push_back(target);
      accounts.push_back((sources.back() + (targets.size() % 97 == 0 ? 1 : 0)) % kAccounts);
    }
  }
  const auto placed = [&](std::vector<u32>& values) {
    return clone(exec, Buffer<u32>::borrowed(values.data(), values.size(), false));
  };
  return build_links(exec, {placed(sources), placed(targets), LinkValues{placed(accounts)}}, shape);
}

Request request_for(Model model, u64 iterations) {
  return {.model = model, .damping = 0.85, .max_iterations = iterations};
}

template <class Exec>
u64 of_models(Exec& exec, const Matrix& matrix) {
  Fingerprint seen;
  rank_pagerank(exec, matrix, request_for(Model::kPageRank, 2),
                [&](const Ranks& ranks) { seen.add(exec, ranks); });
  seen.add(exec, rank_cyber(exec, matrix, request_for(Model::kCyber, 1)));
  seen.add(exec, rank_katz(exec, matrix, {.tolerance = 1, .max_iterations = 1, .alpha = 0.1}));
  seen.add(exec, rank_eigenvector(exec, matrix, request_for(Model::kEigenvector, 1)));
  return seen.value();
}

template <class Exec>
u64 of_the_rest(Exec& exec, const Links& links, const LinkWeights& stakes, const Matrix& matrix) {
  Cpu& cpu = exec.host();
  Fingerprint seen;
  Request batch = request_for(Model::kPageRank, 2);
  for (u32 set = 0; set < cpu_tuning::kSmallestBatch; ++set) {
    batch.seed_sets.push_back({filled(cpu, 1, 10 * set), filled(cpu, 1, 1.0)});
  }
  batch.dangling = batch.seed_sets.back();
  rank_pagerank(exec, matrix, batch, [&](const Ranks& ranks) { seen.add(exec, ranks); });

  const Ranks ranks = rank_hits(exec, matrix, matrix, request_for(Model::kHubs, 1));
  const Entropy entropy = measure_entropy(exec, links, stakes, kAccounts, 0.85, ranks.values);
  seen.add(exec, ranks);
  seen.add(exec, entropy.luminosity);
  seen.add(exec, entropy.karma);
  seen.mix(bits_of(entropy.total));

  const Buffer<u64> leaves = to_fixed_point(exec, ranks.values.slice(0, 32));
  seen.add(exec, hash_levels(exec, leaves).heap);
  const IdColumn ids{local(exec, sequence<u64>(cpu, 3)), leaves.as<u8>(), 2};
  seen.add(exec, rfc6962::hash_nodes(exec, ids, leaves.slice(0, 2)));
  seen.add(
      exec,
      openzeppelin::hash_heap(exec, openzeppelin::IdForm::kString, ids, leaves.slice(0, 2)).nodes);
  seen.mix(rfc6962::root_of_bytes(exec, ranks.values.slice(0, 200).as<u8>()).words[0]);
  return seen.value();
}

// The links above are too few for the radix sort. Steps of a prime visit every number once.
template <class Exec>
bool sorts_many_keys(Exec& exec) {
  constexpr u64 kKeys = gpu_tuning::kFewKeys + 1, kPrime = 65537;
  const auto key_at = [](u64 place) { return place * kPrime % kKeys; };
  Buffer<u64> keys = local(exec, tabulate<u64>(exec.host(), kKeys, key_at));
  Buffer<u32> places = local(exec, sequence<u32>(exec.host(), kKeys));
  exec.sort(keys, places, 0, bits_below(kKeys));
  return std::ranges::equal(to_host(exec, places), std::views::iota(u64{0}, kKeys), {}, key_at);
}

}  // namespace

template <class Exec>
bool passes_kernel_check(Exec& exec) {
  const GraphShape shape{LinkKind::kAccounts, false, kVertices, kAccounts};
  const Links links = test_links(exec, shape);
  const PairedLinks paired = pair_up(exec, links, count_pairs(exec, links));
  const Stakes stakes{local(exec, tabulate<u64>(exec.host(), kAccounts, [](u64 account) {
                              return 999'999'937 + 123'456'789'012 * account;
                            }))};
  const Weights weights = weigh(exec, links, shape, paired, stakes);
  const auto matrix_for = [&](const SlicePlan& plan) {
    return with_weights(exec, prepare(exec, paired.pairs, {.slices = plan}, weights.dangling),
                        weights);
  };
  const Matrix first = matrix_for(kPlans[0]);
  const auto others = std::span(kPlans).subspan(1, Exec::kIsGpu ? std::dynamic_extent : 0);
  return of_the_rest(exec, links, link_weights(exec, links, shape, stakes), first) == kOfTheRest &&
         of_models(exec, first) == kOfModels && sorts_many_keys(exec) &&
         std::ranges::all_of(others, [&](const SlicePlan& plan) {
           // Products take another way where every vertex has a row.
           const Matrix matrix = matrix_for(plan);
           return of_models(exec, plan.cached ? with_all_rows(matrix) : matrix) == kOfModels;
         });
}

template bool passes_kernel_check(Cpu&);
#ifdef LINKRANK_WITH_CUDA
template bool passes_kernel_check(Gpu&);
#endif

}  // namespace linkrank::capi
