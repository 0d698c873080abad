// A core adds a term in about a nanosecond, so even a hub's row stays on one thread.
#include <numeric>

#include "impl/exec/algorithms.h"
#include "impl/ordered_sum/ordered_sum.h"

namespace linkrank {

Buffer<double> ordered_sums(Cpu& cpu, const Buffer<u64>& offsets, const Buffer<double>& terms) {
  const u64 rows = offsets.size() - 1;
  Buffer<double> sums = cpu.allocate<double>(rows);
  // A row costs its terms and one more.
  const auto row_at = [&](u64 cost) {
    return partition_point(0, rows, [&](u64 row) { return offsets[row] + row < cost; });
  };
  cpu.for_ranges(terms.size() + rows, Cpu::kGrain, [&](u64 begin, u64 end) {
    for (u64 row = row_at(begin), last = row_at(end); row < last; ++row) {
      sums[row] =
          std::accumulate(terms.data() + offsets[row], terms.data() + offsets[row + 1], 0.0);
    }
  });
  return sums;
}

}  // namespace linkrank
