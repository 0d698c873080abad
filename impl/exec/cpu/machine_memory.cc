#include "impl/exec/cpu/machine_memory.h"

#include <sys/sysinfo.h>

#include <charconv>
#include <cstdio>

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

// The lowest number in `file`, in the group on the line that has `marker` and in those above it.
u64 lowest_limit(std::string_view membership, std::string_view marker, const std::string& root,
                 const char* file) {
  const size_t at = membership.find(marker);
  if (at == std::string_view::npos) return kMaxU64;
  std::string_view group = membership.substr(at + marker.size());
  u64 lowest = kMaxU64;
  for (size_t end = lesser(group.find('\n'), group.size()); end != std::string_view::npos;
       end = group.rfind('/')) {
    group = group.substr(0, end);
    const std::string digits = head_of(text(root, group, "/", file));
    u64 limit = kMaxU64;
    std::from_chars(digits.data(), digits.data() + digits.size(), limit);
    lowest = lesser(lowest, limit);
  }
  return lowest;
}

}  // namespace

u64 control_group_limit(std::string_view membership, const std::string& mount) {
  return lesser(lowest_limit(membership, "0::", mount, "memory.max"),
                lowest_limit(membership, ":memory:", mount + "/memory", "memory.limit_in_bytes"));
}

u64 machine_memory() {
  const u64 limit = control_group_limit(head_of("/proc/self/cgroup"), "/sys/fs/cgroup");
  struct sysinfo machine{};
  if (sysinfo(&machine) != 0) return limit;
  return lesser(limit, (u64{machine.totalram} + machine.totalswap) * machine.mem_unit);
}

}  // namespace linkrank
