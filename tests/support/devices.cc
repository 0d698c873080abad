#include "tests/support/devices.h"

#include <dlfcn.h>

#include <cstdlib>
#include <string_view>

namespace linkrank::test {
namespace {

// Asks the driver, not the library: this runs before main, and a library that wrongly refuses a
// GPU must fail its tests instead of skipping them.
bool gpu_present() {
#ifdef LINKRANK_WITH_CUDA
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (driver == nullptr) return false;
  const auto initialise = reinterpret_cast<int (*)(unsigned)>(dlsym(driver, "cuInit"));
  return initialise != nullptr && initialise(0) == 0;
#else
  return false;
#endif
}

}  // namespace

bool skip_gpu_tests() {
  static const bool skip = [] {
    const char* required = std::getenv("LINKRANK_REQUIRE_GPU");
    if (required != nullptr && std::string_view(required) == "1") return false;
    return !gpu_present();
  }();
  return skip;
}

}  // namespace linkrank::test
