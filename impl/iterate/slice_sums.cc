#include <array>
#include <cstring>

#include "impl/exec/cpu/instructions.h"
#include "impl/exec/search.h"
#include "impl/iterate/sums_cpu.h"

namespace linkrank {
namespace {

using FourDoubles = double __attribute__((vector_size(4 * sizeof(double))));

template <u32 kWidth>
class SliceAdder {
 public:
  SliceAdder(const Matrix& matrix, const Sweep& sweep)
      : slices_(matrix.slices),
        sources_(matrix.slices.sources.data()),
        weights_(matrix.weights.data()),
        last_slot_(matrix.weights.size() - 1),
        sweep_(sweep) {
    sweep_.width_bits = bits_below(kWidth);
  }

  // Returns the number of rows, some of which may be padding.
  u64 add_group(u64 group, double* sums) const {
    if (group < slices_.tiled_rows) {
      const u64 first = slices_.group_starts[group];
      const u64 end = slices_.group_starts[group + 1];
      std::array<double, kWidth> sum{};
      for (u64 tile = first; tile < end; tile += kTileSlots) {
        const u32 depth = Slices::depth(tile, end);
        for (u64 lane = 0; lane < kLanes; ++lane) {
          for (u64 k = 0; k < depth; ++k) add(tile + k * kLanes + lane, kTileSlots, sum.data());
        }
      }
      std::copy(sum.begin(), sum.end(), sums);
      return 1;
    }
    // The lanes are independent, which hides the latency of both the additions and the loads.
    std::fill_n(sums, kLanes * kWidth, 0.0);
    slices_.walk(group - slices_.tiled_rows, [&](u64 lane, u64 slot) {
      add(slot, cpu_tuning::kSlotsAhead, sums + lane * kWidth);
    });
    return kLanes;
  }

 private:
  void add(u64 slot, u64 ahead, double* sum) const {
    __builtin_prefetch(sweep_.source(sources_[lesser(slot + ahead, last_slot_)], 0));
    const double* const ranks = sweep_.source(sources_[slot], 0);
    const double weight = weights_[slot];
    // Left to itself, GCC would take one vector at a time.
    using Some = std::conditional_t<kWidth == 1, double, FourDoubles>;
    static_assert(kWidth == 1 || kWidth % 4 == 0);
    for (u32 vector = 0; vector < kWidth; vector += 4) {
      Some terms, sums;
      std::memcpy(&terms, ranks + vector, sizeof terms);
      std::memcpy(&sums, sum + vector, sizeof sums);
      sums += terms * weight;
      std::memcpy(sum + vector, &sums, sizeof sums);
    }
  }

  const Slices& slices_;
  const u32* sources_;
  const double* weights_;
  u64 last_slot_;
  Sweep sweep_;
};

template <u32 kWidth>
void sum_groups(const Matrix& matrix, const Sweep& sweep, u64 first, u64 end, TakeSums take) {
  constexpr u64 kRowsAtOnce = 512;
  const SliceAdder<kWidth> adder(matrix, sweep);
  alignas(Cpu::kLineBytes) std::array<double, kRowsAtOnce * kWidth> sums;
  const u64 tiled = matrix.slices.tiled_rows;
  for (u64 group = first; group < end;) {
    const u64 first_row = group < tiled ? group : tiled + (group - tiled) * kLanes;
    u64 rows = 0;
    while (group < end && rows + kLanes <= kRowsAtOnce) {
      rows += adder.add_group(group++, &sums[rows * kWidth]);
    }
    take(first_row, lesser(rows, matrix.labels.rows - first_row), sums.data());
  }
}

}  // namespace

void sum_slices(Cpu& cpu, const Matrix& matrix, const Sweep& sweep, TakeSums take) {
  const u64 groups = matrix.slices.tiled_rows + matrix.slices.slices_of(matrix.labels.rows);
  const auto cost_before = [&](u64 group) {
    return matrix.slices.group_starts[group] + group * cpu_tuning::kRowCost * kLanes;
  };
  const auto group_at = [&](u64 cost) {
    return partition_point(0, groups, [&](u64 group) { return cost_before(group) < cost; });
  };
  cpu.for_ranges(cost_before(groups), cpu_tuning::kLightestBin, [&](u64 begin, u64 end) {
    run_vectorised([&] {
      if (sweep.width() == 1) {
        sum_groups<1>(matrix, sweep, group_at(begin), group_at(end), take);
      } else {
        sum_groups<cpu_tuning::kWidestBatch>(matrix, sweep, group_at(begin), group_at(end), take);
      }
    });
  });
}

}  // namespace linkrank
