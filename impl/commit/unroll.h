#pragma once

// Goes before a hash's loop, so that its indexes become constants and its arrays registers.
#if defined(__CUDA_ARCH__)
#define LINKRANK_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define LINKRANK_UNROLL
#else
#define LINKRANK_UNROLL _Pragma("GCC unroll 64")
#endif
