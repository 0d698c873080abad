// How much of the machine this process may use.
#pragma once

#include <string>
#include <string_view>

#include "impl/core/base.h"

namespace linkrank {

// Memory and swap, or less under a limit of the process or of its container. Passing the last kills
// the process, with no allocation ever failing.
u64 machine_memory();

// The cores that the scheduler may put this thread on.
u32 allowed_cores();

// The cores' worth of time that a container's quota grants; infinite without one.
double core_quota();

// The lowest limits of the control groups that `membership` lists, as /proc/self/cgroup does, and
// of their ancestors. `mount` is the folder that holds them.
u64 control_group_memory(std::string_view membership, const std::string& mount);
double control_group_quota(std::string_view membership, const std::string& mount);

}  // namespace linkrank
