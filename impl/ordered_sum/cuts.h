// Cuts very long rows into the pieces that a GPU's blocks add. For portable sources.
#pragma once

#include "impl/exec/gpu/tuning.h"
#include "impl/exec/rows.h"

namespace linkrank::ordered {

inline constexpr u32 kPieceTerms = 2048;

// Where a row's terms lie.
struct Stretch {
  u64 begin, end;

  LINKRANK_HOST_DEVICE u64 length() const { return end - begin; }
};

struct Cut {
  Stretch stretch;
  u32 row;
  u32 first;   // the number of the row's first piece, among all rows' pieces
  u32 index;   // within the row
  u32 pieces;  // of the row
};

// The pieces of rows 0 to count - 1, in the order to start them. Each row's are in order, and the
// rows advance side by side, so that rows with ascending sources share what is in the cache.
template <class Exec, class StretchOf>
Buffer<Cut> cut_rows(Exec& exec, u64 count, const StretchOf& stretch_of) {
  constexpr int kStageBits = 6;
  if (count == 0) return {};
  const Buffer<u32> firsts = offsets_of<u32>(exec, count, [=] LINKRANK_KERNEL(u64 row) {
    return divide_up(stretch_of(row).length(), kPieceTerms);
  });
  Buffer<u32> pieces = sequence<u32>(exec, read_last(exec, firsts));
  const auto cut_of = [=] LINKRANK_KERNEL(u32 piece) {
    const auto row = static_cast<u32>(row_of(firsts, 0, count - 1, piece));
    return Cut{stretch_of(row), row, firsts[row], piece - firsts[row],
               firsts[row + 1] - firsts[row]};
  };
  if (count > 1 && pieces.size() > gpu_tuning::kPiecesAtOnce) {
    Buffer<u32> stages = tabulate<u32>(exec, pieces.size(), [=] LINKRANK_KERNEL(u64 piece) {
      const Cut cut = cut_of(piece);
      return (u64{2 * cut.index + 1} << (kStageBits - 1)) / cut.pieces;
    });
    exec.sort(stages, pieces, 0, kStageBits);
  }
  return tabulate<Cut>(exec, pieces.size(),
                       [=] LINKRANK_KERNEL(u64 turn) { return cut_of(pieces[turn]); });
}

}  // namespace linkrank::ordered
