#include "impl/ordered_sum/cuts.h"

#include <array>
#include <numeric>

#include "impl/exec/gpu/tuning.h"

namespace linkrank::ordered {

Buffer<Cut> cut_rows(Cpu& cpu, const Buffer<u64>& begins, const Buffer<u64>& ends) {
  constexpr u64 kStages = 64;
  const auto for_each_cut = [&](const auto& body) {
    for (u32 row = 0, first = 0; row < ends.size(); ++row) {
      const auto pieces = static_cast<u32>(divide_up(ends[row] - begins[row], kPieceTerms));
      for (u32 index = 0; index < pieces; ++index) {
        body(Cut{{begins[row], ends[row]}, row, first, index, pieces},
             (2 * u64{index} + 1) * (kStages / 2) / pieces);
      }
      first += pieces;
    }
  };
  std::array<u64, kStages + 1> turns{};
  for_each_cut([&](const Cut&, u64 stage) { ++turns[stage]; });
  std::exclusive_scan(turns.begin(), turns.end(), turns.begin(), u64{0});
  const Buffer<Cut> cuts = cpu.allocate<Cut>(turns.back());
  const bool at_once = cuts.size() <= gpu_tuning::kPiecesAtOnce;
  for_each_cut([&](const Cut& cut, u64 stage) {
    cuts[at_once ? cut.first + cut.index : turns[stage]++] = cut;
  });
  return cuts;
}

}  // namespace linkrank::ordered
