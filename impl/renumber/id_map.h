// An immutable two-way map between ids and dense numbers.
//
// It is a short list of segments, each more than twice as long as the next. A longer map shares the
// segments of the one it extends and joins only the last few, so an id is copied a logarithmic
// number of times in all. Segments stay in host memory: a map outlives its GPU.
#pragma once

#include <vector>

#include "impl/core/table.h"
#include "impl/renumber/id_table.h"

namespace linkrank {

// The ids of consecutive numbers.
struct IdSegment {
  u64 first;
  IdColumn ids;
  Buffer<u64> slots;  // of an IdTable over them
};

struct IdMap {
  Type type = Type::kNone;  // an integer type or kStringIds; none until it has seen a column
  IdHash hash = IdHash::with_secret_key();
  std::vector<IdSegment> segments;

  u64 count() const {
    return segments.empty() ? 0 : segments.back().first + segments.back().ids.count;
  }

  // Whether a batch is long enough to pay for copying the map to a GPU.
  bool worth_uploading_for(u64 batch) const { return batch >= count() / 8; }
};

// Each id's number, or kNotFound.
template <class Id, class Exec>
Buffer<u64> find_numbers(Exec& exec, const IdMap& map, const Buffer<Id>& ids);

// The slots of an IdTable over these ids. It uses one for each distinct id.
template <class Id, class Exec>
Buffer<u64> index_ids(Exec& exec, const IdHash& hash, const IdColumn& ids);

// The map with distinct ids, which it does not yet hold, after its own.
template <class Id, class Exec>
IdMap append_ids(Exec& exec, IdMap map, const Buffer<Id>& ids);

// Writes each id's number, or -1.
template <class Exec>
void write_numbers(Exec& exec, const IdMap& map, const IdArrays& ids, const Array& numbers);

// The ids of `numbers`, or all ids if that is not given: values and, for strings, bytes.
template <class Exec>
Table ids_of_numbers(Exec& exec, const IdMap& map, const Array& numbers);

}  // namespace linkrank
