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
using OtherBackend = Cpu;
#else
using Backend = Cpu;
using OtherBackend = class Gpu;
#endif

}  // namespace linkrank

// Emits the instance function<arguments..., Backend>. The other back end's is left to the other
// compiler, even where a file that is joined with this one calls it.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a template's name
#define LINKRANK_INSTANTIATE(function, ...)                                    \
  extern LINKRANK_INSTANCE(function<__VA_ARGS__ __VA_OPT__(, ) OtherBackend>); \
  LINKRANK_INSTANCE(function<__VA_ARGS__ __VA_OPT__(, ) Backend>)
// NOLINTEND(bugprone-macro-parentheses)
#define LINKRANK_INSTANCE(...) template decltype(__VA_ARGS__) __VA_ARGS__
