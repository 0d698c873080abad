// Ids as a commitment's leaves hold them: as text, or as the Solidity word that the text spells.
#pragma once

#include "impl/commit/bytes32.h"
#include "impl/commit/scheme.h"
#include "impl/renumber/id_map.h"

namespace linkrank {

struct LeafIds {
  IdColumn by_vertex;  // on the back end
  IdMap numbers;       // of the same byte strings
};

// By vertex, with integers in decimal.
template <class Exec>
IdColumn as_text(Exec& exec, const IdMap& map);

// Refuses an id that does not fit the scheme's type, and two that spell one word.
template <class Exec>
LeafIds leaf_ids(Exec& exec, Scheme scheme, const IdMap& map);

// The same for one id in host memory. The result points into `id` or `word`.
Bytes leaf_id(Scheme scheme, Bytes id, Bytes32& word);

// An id in host memory, for a message.
std::string quoted(Bytes id);

}  // namespace linkrank
