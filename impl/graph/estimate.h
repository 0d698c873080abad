#pragma once

#include "impl/graph/links.h"
#include "impl/iterate/slices.h"

namespace linkrank {

// An upper bound on the bytes that building a graph and ranking it once holds at a time. linkrank.h
// says what it leaves out.
constexpr u64 estimate_memory(const GraphShape& shape, u64 links) {
  constexpr u64 kPerLink[] = {31, 35, 43, 51};  // by kind: three are for scratch and segments
  constexpr u64 kPerVertex = 64;
  constexpr u64 kPerAccount = 32;
  constexpr u64 kFixed = u64{1} << 20;
  // A row too long for a slice has more pairs than there are lanes, and pads its last column.
  const u64 padding =
      lesser(shape.vertices, links / kLanes) * kLanes * (sizeof(u32) + sizeof(double));
  return padding + links * kPerLink[static_cast<int>(shape.kind)] + shape.vertices * kPerVertex +
         shape.accounts * kPerAccount + kFixed;
}

}  // namespace linkrank
