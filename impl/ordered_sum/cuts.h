// Cuts very long rows into the pieces that a GPU's blocks add.
#pragma once

#include "impl/exec/cpu/cpu.h"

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

// The pieces of some rows, in the order to start them. Each row's are in order, and the rows
// advance side by side, so that rows with ascending sources share what is in the cache.
Buffer<Cut> cut_rows(Cpu& cpu, const Buffer<u64>& begins, const Buffer<u64>& ends);

}  // namespace linkrank::ordered
