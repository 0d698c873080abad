#include "impl/exec/cpu/instructions.h"

#ifdef __x86_64__
#include <cpuid.h>
#else
#include <sys/auxv.h>
#endif

namespace linkrank {
namespace {

u32 supported_instructions() {
  u32 found = 0;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) found |= kAvx2;
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw")) {
    found |= kAvx512;
  }
  u32 a = 0, b = 0, c = 0, d = 0;
  if (__get_cpuid_count(7, 0, &a, &b, &c, &d) != 0 && (b & bit_SHA) != 0) found |= kShaExtensions;
#else
  if ((getauxval(AT_HWCAP) & HWCAP_SHA2) != 0) found |= kShaExtensions;
#endif
  return found;
}

}  // namespace

bool may_use(Instructions wanted) {
  static const u32 supported = supported_instructions();
  return (supported & ~withheld_instructions.load(std::memory_order_relaxed) & wanted) != 0;
}

}  // namespace linkrank
