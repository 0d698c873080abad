#include "cli/read/memory.h"

#include <doctest/doctest.h>

#include "tests/cli/shell.h"

namespace linkrank::test {
namespace {

TEST_CASE("the memory there is is the lowest limit of a control group or its parents") {
  const Shell shell;
  const auto available = [&] { return cli::available_memory(shell.path("")); };
  const std::uint64_t machine = available();
  shell.output_of("mkdir -p proc/self sys/fs/cgroup/a/b sys/fs/cgroup/memory/c");
  shell.write("proc/self/cgroup", "0::/a/b\n");
  shell.write("sys/fs/cgroup/a/b/memory.max", "max\n");
  CHECK(available() == machine);
  shell.write("sys/fs/cgroup/a/memory.max", "3000\n");
  CHECK(available() == 3000);
  shell.write("sys/fs/cgroup/memory.max", "2000\n");
  CHECK(available() == 2000);

  shell.write("proc/self/cgroup", "5:cpu:/a\n4:memory:/c\n");
  shell.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  CHECK(available() == machine);
  shell.write("sys/fs/cgroup/memory/c/memory.limit_in_bytes", "4000\n");
  CHECK(available() == 4000);
}

}  // namespace
}  // namespace linkrank::test
