#include "impl/graph/bin_shares.h"

#include <algorithm>
#include <cfloat>

#include "impl/exec/algorithms.h"
#include "impl/exec/cpu/streams.h"

namespace linkrank {
namespace {

// Calls visit(its source's place in the part, its weight) for each pair from a part, by ascending
// target for each source.
template <class Visit>
void visit_pairs_from(const Pairs& pairs, const Bins& bins, u64 part, double* weights,
                      const Visit& visit) {
  const u64 first_column = bins.parts[part].first_column;
  for (u64 bin = 0; bin < bins.count(); ++bin) {
    const Bins::Block& next = bins.blocks_of(lesser(bin + 1, bins.count() - 1))[part];
    const Bins::Block block = bins.blocks_of(bin)[part];
    const u16* const from = bins.from.data() + block.start.value;
    const u16* const to = bins.to.data() + block.start.odd;
    double* const own = weights + block.start.odd;
    // Blocks are mostly too short for the hardware to notice, so requests run on into the next.
    const u64 lead = lesser<u64>(block.pairs, cpu_tuning::kWeightsAhead);
    i64 value = -1;
    for (u64 first = 0; first < block.pairs; first += kBurst) {
      const u64 ahead = first + lead;
      const u64 wanted =
          ahead < block.pairs ? block.start.odd + ahead : next.start.odd + ahead - block.pairs;
      stream_in(weights + wanted);
      stream_in(bins.to.data() + wanted);
      for (u64 pair = first; pair < lesser<u64>(first + kBurst, block.pairs); ++pair) {
        value += to[pair] / Bins::kFlag;
        visit(from[value], own[pair]);
      }
    }
    if (bins.pieces(bin) == 0) continue;
    const u64* const hub = &pairs.offsets[bins.parts[bin].end_row];
    const auto first_from = [&](u64 some_part) {
      return lower_bound(pairs.sources, hub[0], hub[1], bins.parts[some_part].first_column);
    };
    for (u64 pair = first_from(part), end = first_from(part + 1); pair < end; ++pair) {
      visit(pairs.sources[pair] - first_column, weights[pair]);
    }
  }
}

// Each returns whether the total has overflowed.
bool add_to(u64& total, u64 amount) { return __builtin_add_overflow(total, amount, &total); }
bool add_to(double& total, double amount) { return (total += amount) > DBL_MAX; }

template <class Amount>
std::optional<Weights> share_out(Cpu& cpu, const Pairs& pairs, const Bins& bins,
                                 Buffer<Amount> amounts) {
  const Buffer<double> weights =
      bin_weights(cpu, pairs, bins, {.odd = amounts.template as<double>()});
  amounts = {};
  const Buffer<u8> dangling = cpu.allocate<u8>(pairs.columns);
  const Buffer<Amount> scratch =
      cpu.allocate<Amount>(cpu.workers_for(bins.count()) * bins.widest_part);
  std::atomic<bool> any_overflowed{false};
  cpu.for_tasks_by_worker(bins.count(), [&](u64 worker, u64 part) {
    run_vectorised([&] {
      const u64 width = bins.width(part);
      Amount* __restrict const totals = &scratch[worker * bins.widest_part];
      std::fill_n(totals, width, 0);
      bool overflowed = false;
      visit_pairs_from(pairs, bins, part, weights.data(), [&](u64 source, double amount) {
        overflowed |= add_to(totals[source], std::bit_cast<Amount>(amount));
      });
      if (overflowed) any_overflowed = true;
      visit_pairs_from(pairs, bins, part, weights.data(), [&](u64 source, double& weight) {
        weight = share(static_cast<double>(std::bit_cast<Amount>(weight)),
                       static_cast<double>(totals[source]));
      });
      std::transform(totals, totals + width, &dangling[bins.parts[part].first_column],
                     [](Amount total) { return total == 0; });
    });
  });
  if (any_overflowed) return {};
  return Weights{.odd = weights, .dangling = dangling};
}

// Not a reduce, which would leave so few items to one thread.
u64 most_from_one_part(Cpu& cpu, const Bins& bins) {
  u64 most = 0;
  cpu.for_tasks(bins.count(), [&](u64 part) {
    u64 sent = 0;
    for (u64 bin = 0; bin < bins.count(); ++bin) sent += bins.blocks_of(bin)[part].pairs;
    atomic_max(&most, sent);
  });
  return most;
}

}  // namespace

std::optional<Weights> weigh_in_bins(Cpu& cpu, const Links& links, const GraphShape& shape,
                                     const PairedLinks& paired, const std::optional<Stakes>& stakes,
                                     const Bins& bins) {
  const Pairs& pairs = paired.pairs;
  const bool doubles = shape.kind == LinkKind::kDoubleWeights;
  const u64 bearable = pairs.size() * (doubles ? cpu_tuning::kSortedTotalCost : 1);
  if (most_from_one_part(cpu, bins) * cpu.threads() > bearable) return {};
  const LinkWeights weights = link_weights(cpu, links, shape, stakes);
  if (doubles) {
    return share_out(cpu, pairs, bins, double_amounts(cpu, links, paired.starts));
  }
  if (shape.kind == LinkKind::kIntegerWeights && paired.starts.uniform()) {
    return share_out(cpu, pairs, bins, weights.amounts);
  }
  OddAmounts odd = odd_amounts(cpu, links, paired, weights);
  if (odd.overflowed(cpu) != kNotFound) return {};
  return share_out(cpu, pairs, bins, std::move(odd.amounts));
}

}  // namespace linkrank
