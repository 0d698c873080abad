// For portable sources: those that the host compiler builds for the CPU, and nvcc again for the
// GPU. Their headers declare `template <class Exec>` functions, and each defines them once.
#pragma once

#ifdef __CUDACC__
#include "impl/exec/gpu/gpu.h"
#else
#include "impl/exec/cpu/cpu.h"
#endif

namespace linkrank {

#ifdef __CUDACC__
using Backend = Gpu;
#else
using Backend = Cpu;
#endif

}  // namespace linkrank

// Emits a function template's instance, as in LINKRANK_INSTANTIATE(build_graph<Backend>).
#define LINKRANK_INSTANTIATE(...) template decltype(__VA_ARGS__) __VA_ARGS__
