#ifdef __x86_64__
#include "impl/commit/sha256_vectors.h"

#include "impl/commit/sha256_cpu.h"
#include "impl/exec/cpu/instructions.h"

namespace linkrank::sha256 {

const Hasher kWithAvx2{
    [](const u64* values, u64 count, Hash* hashes) {
      run_with_avx2([=] { SideBySide<EightWords>::of_leaves(values, count, hashes); });
    },
    [](const Hash* children, u64 count, Hash* parents) {
      run_with_avx2([=] { SideBySide<EightWords>::of_pairs(children, count, parents); });
    }};

const Hasher kWithAvx512{
    [](const u64* values, u64 count, Hash* hashes) {
      run_with_avx512([=] { SideBySide<SixteenWords>::of_leaves(values, count, hashes); });
    },
    [](const Hash* children, u64 count, Hash* parents) {
      run_with_avx512([=] { SideBySide<SixteenWords>::of_pairs(children, count, parents); });
    }};

}  // namespace linkrank::sha256
#endif
