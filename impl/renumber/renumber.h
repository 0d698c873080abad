#pragma once

#include "impl/renumber/id_map.h"

namespace linkrank {

// The values are those of linkrank_id_order.
enum class IdOrder { kAscending, kFirstAppearance };

struct Renumbering {
  IdOrder order;
  IdArrays sources;
  IdArrays targets;  // as long as the sources, or not given
  Array source_numbers;
  Array target_numbers;
  bool wants_map;
};

// Writes each id's number: the one it has in `map`, or a new one after those. Returns the map with
// the new ids if that is wanted. The map's type must be set.
template <class Exec>
IdMap renumber(Exec& exec, const IdMap& map, const Renumbering& job);

}  // namespace linkrank
