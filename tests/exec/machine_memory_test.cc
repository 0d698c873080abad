#include "impl/exec/cpu/machine_memory.h"

#include <doctest/doctest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace linkrank::test {
namespace {

TEST_CASE("the lowest limit above the process counts, in either version of control groups") {
  const auto mount =
      std::filesystem::temp_directory_path() / ("groups-" + std::to_string(getpid()));
  const auto write = [&](const char* file, const char* limit) {
    std::filesystem::create_directories((mount / file).parent_path());
    std::ofstream(mount / file) << limit << '\n';
  };
  write("system/memory.max", "5000");
  write("system/node/memory.max", "max");
  write("memory/memory.limit_in_bytes", "9223372036854771712");
  write("memory/node/memory.limit_in_bytes", "7000");
  CHECK(control_group_limit("0::/system/node\n", mount) == 5000);
  CHECK(control_group_limit("5:cpu:/\n4:memory:/node\n0::/\n", mount) == 7000);
  CHECK(control_group_limit("0::/other", mount) == kMaxU64);
  CHECK(control_group_limit("", mount) == kMaxU64);
  std::filesystem::remove_all(mount);
}

}  // namespace
}  // namespace linkrank::test
