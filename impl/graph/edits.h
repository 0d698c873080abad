// Turns what a caller asks for into changes to the links that are there.
#pragma once

#include <optional>

#include "impl/graph/layers.h"

namespace linkrank {

// What goes is taken away first.
struct Edit {
  LinkArrays added;
  LinkArrays removed;             // `values` are accounts; without them, all links of each pair go
  std::optional<Array> replaced;  // vertices whose out-links go, and at which added links start
  Array vertices;                 // whose links go, in and out
  Array accounts;                 // whose links go

  bool only_adds() const {
    return !replaced && !removed.sources.given() && !vertices.given() && !accounts.given();
  }
};

struct Edited {
  Changes changes;
  u64 links_gained = 0;  // wrapped if negative
  u64 pairs_gained = 0;  // likewise
  u64 links_removed = 0;
};

// Raises the shape's counts to hold the added links.
template <class Exec>
Edited work_out(Exec& exec, const Layers& layers, const Edit& edit, GraphShape& shape);

}  // namespace linkrank
