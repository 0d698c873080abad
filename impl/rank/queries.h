// What is read from finished ranks. A vertex beyond them has rank 0.
#pragma once

#include "impl/core/array.h"

namespace linkrank {

inline constexpr double kFixedPointScale = 1e15;

template <class Exec>
Buffer<u64> to_fixed_point(Exec& exec, const Buffer<double>& ranks);

// `Vertex` is u32 or u64.
template <class Vertex, class Exec>
Buffer<double> ranks_of(Exec& exec, const Buffer<double>& ranks, const Buffer<Vertex>& vertices);

// Sorts ascending vertices by falling fixed-point rank, and uses them up.
template <class Exec>
Buffer<u32> sort_by_rank(Exec& exec, const Buffer<double>& ranks, Buffer<u32> vertices);

template <class Exec>
Buffer<u32> sort_all_by_rank(Exec& exec, const Buffer<double>& ranks);

template <class Exec>
double largest_difference(Exec& exec, const Buffer<double>& a, const Buffer<double>& b);

}  // namespace linkrank
