#include "impl/exec/cpu/machine_limits.h"

#include <sched.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>

#include <charconv>
#include <cmath>
#include <cstdio>
#include <thread>
#include <vector>

#include "impl/core/error.h"

namespace linkrank {
namespace {

// The start of a file; empty if there is none.
std::string head_of(const std::string& path) {
  std::string bytes(4096, '\0');
  std::FILE* const file = std::fopen(path.c_str(), "re");
  if (file == nullptr) return {};
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
  std::fclose(file);
  return bytes;
}

// "max", -1 and an empty text all mean that there is no limit.
u64 limit_in(std::string_view digits) {
  u64 limit = kMaxU64;
  std::from_chars(digits.data(), digits.data() + digits.size(), limit);
  return limit;
}

std::string_view take_field(std::string_view& rest, char end) {
  const std::string_view field = rest.substr(0, rest.find(end));
  rest.remove_prefix(lesser(field.size() + 1, rest.size()));
  return field;
}

// The folders of the process's group and of those above it. Each line is ID:CONTROLLERS:GROUP, and
// version 2 lists no controllers.
std::vector<std::string> groups_of(std::string_view membership, const std::string& mount,
                                   std::string_view controller) {
  std::vector<std::string> folders;
  while (!membership.empty()) {
    std::string_view group = take_field(membership, '\n');
    take_field(group, ':');
    const std::string_view listed = take_field(group, ':');
    if (!listed.empty() &&
        text(",", listed, ",").find(text(",", controller, ",")) == std::string::npos)
      continue;
    for (size_t end = group.size(); end != std::string_view::npos; end = group.rfind('/')) {
      group = group.substr(0, end);
      folders.push_back(text(mount, "/", listed.empty() ? listed : controller, group, "/"));
    }
  }
  return folders;
}

}  // namespace

u64 control_group_memory(std::string_view membership, const std::string& mount) {
  u64 lowest = kMaxU64;
  for (const std::string& folder : groups_of(membership, mount, "memory")) {
    for (const char* file : {"memory.max", "memory.limit_in_bytes"})
      lowest = lesser(lowest, limit_in(head_of(folder + file)));
  }
  return lowest;
}

double control_group_quota(std::string_view membership, const std::string& mount) {
  double lowest = INFINITY;
  const auto lower_to = [&](u64 time, u64 period) {
    if (time == kMaxU64 || period == kMaxU64 || period == 0) return;
    lowest = lesser(lowest, static_cast<double>(time) / static_cast<double>(period));
  };
  for (const std::string& folder : groups_of(membership, mount, "cpu")) {
    const std::string both = head_of(folder + "cpu.max");
    lower_to(limit_in(both), limit_in(both.substr(both.find(' ') + 1)));
    lower_to(limit_in(head_of(folder + "cpu.cfs_quota_us")),
             limit_in(head_of(folder + "cpu.cfs_period_us")));
  }
  return lowest;
}

u64 machine_memory() {
  u64 limit = control_group_memory(head_of("/proc/self/cgroup"), "/sys/fs/cgroup");
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit own{}; getrlimit(resource, &own) == 0) limit = lesser<u64>(limit, own.rlim_cur);
  }
  struct sysinfo machine{};
  if (sysinfo(&machine) != 0) return limit;
  return lesser(limit, (u64{machine.totalram} + machine.totalswap) * machine.mem_unit);
}

u32 allowed_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return static_cast<u32>(CPU_COUNT(&cores));
  return greater(std::thread::hardware_concurrency(), 1U);
}

double core_quota() { return control_group_quota(head_of("/proc/self/cgroup"), "/sys/fs/cgroup"); }

}  // namespace linkrank
