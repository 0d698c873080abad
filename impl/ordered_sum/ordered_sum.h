#pragma once

#include "impl/core/buffer.h"

namespace linkrank {

class Cpu;
class Gpu;

// Each row's terms added from left to right, with the rounding of a plain loop. Terms must not be
// negative or NaN. A sum that overflows is infinite.
Buffer<double> ordered_sums(Cpu& cpu, const Buffer<u64>& offsets, const Buffer<double>& terms);
Buffer<double> ordered_sums(Gpu& gpu, const Buffer<u64>& offsets, const Buffer<double>& terms);

}  // namespace linkrank
