#include "impl/exec/cpu/machine_limits.h"

#include <doctest/doctest.h>
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <fstream>

#include "impl/exec/cpu/thread_pool.h"

namespace linkrank::test {
namespace {

struct Groups {
  ~Groups() { std::filesystem::remove_all(mount); }

  void write(const char* file, const char* limit) const {
    std::filesystem::create_directories((mount / file).parent_path());
    std::ofstream(mount / file) << limit << '\n';
  }

  std::filesystem::path mount =
      std::filesystem::temp_directory_path() / ("groups-" + std::to_string(getpid()));
};

TEST_CASE("the lowest limit above the process counts, in either version of control groups") {
  const Groups groups;
  groups.write("system/memory.max", "5000");
  groups.write("system/node/memory.max", "max");
  groups.write("memory/memory.limit_in_bytes", "9223372036854771712");
  groups.write("memory/node/memory.limit_in_bytes", "7000");
  CHECK(control_group_memory("0::/system/node\n", groups.mount) == 5000);
  CHECK(control_group_memory("5:cpu:/\n4:memory:/node\n0::/\n", groups.mount) == 7000);
  CHECK(control_group_memory("0::/other", groups.mount) == kMaxU64);
  CHECK(control_group_memory("", groups.mount) == kMaxU64);
  groups.write("memory.max", "2000");
  CHECK(control_group_memory("0::/system/node\n", groups.mount) == 2000);
}

TEST_CASE("so does the lowest quota of CPU time") {
  const Groups groups;
  groups.write("pod/cpu.max", "150000 100000");
  groups.write("pod/node/cpu.max", "max 100000");
  groups.write("free/cpu.max", "max 100000");
  groups.write("cpu/cpu.cfs_quota_us", "-1");
  groups.write("cpu/cpu.cfs_period_us", "100000");
  groups.write("cpu/node/cpu.cfs_quota_us", "25000");
  groups.write("cpu/node/cpu.cfs_period_us", "50000");
  CHECK(control_group_quota("0::/pod/node\n", groups.mount) == 1.5);
  CHECK(control_group_quota("3:cpuset:/\n2:cpu,cpuacct:/node\n", groups.mount) == 0.5);
  CHECK(std::isinf(control_group_quota("3:cpuset:/node\n2:cpu,cpuacct:/\n", groups.mount)));
  CHECK(std::isinf(control_group_quota("0::/free\n", groups.mount)));
}

TEST_CASE("a pool keeps to the quota by default, and does not spin beyond it") {
  CHECK(ThreadPool(0, INFINITY).threads() == allowed_cores());
  CHECK(ThreadPool(0, 1.5).threads() == lesser(allowed_cores(), 2U));
  CHECK(ThreadPool(0, 0.1).threads() == 1);
  CHECK(ThreadPool(4, 1).threads() == 4);
  CHECK(ThreadPool(2, 2).spins());
  CHECK(!ThreadPool(2, 1.5).spins());
}

}  // namespace
}  // namespace linkrank::test
