// The workloads for the benchmark, which loads them with ctypes.
#include <stdexcept>

#include "bench/graphs/workloads.h"

using namespace linkrank::workloads;

#pragma GCC visibility push(default)
extern "C" {

// Writes the numbers of vertices, drawn links and accounts. False if the name is unknown.
bool workload_sizes(const char* name, std::uint64_t* sizes) {
  try {
    const Recipe recipe = recipe_named(name);
    sizes[0] = recipe.vertices();
    sizes[1] = recipe.drawn;
    sizes[2] = kAccounts;
    return true;
  } catch (const std::invalid_argument&) {
    return false;
  }
}

void workload_draw(const char* name, std::uint32_t* sources, std::uint32_t* targets,
                   std::uint32_t* accounts, std::uint64_t* stakes) {
  draw(recipe_named(name), sources, targets, accounts, stakes);
}
}
#pragma GCC visibility pop
