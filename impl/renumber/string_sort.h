#pragma once

#include "impl/renumber/ids.h"

namespace linkrank {

// The indexes of distinct strings, in ascending order of their bytes.
template <class Exec>
Buffer<u64> ascending_order(Exec& exec, const Buffer<Bytes>& strings);

}  // namespace linkrank
