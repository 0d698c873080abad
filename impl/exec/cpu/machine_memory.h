#pragma once

#include <string>
#include <string_view>

#include "impl/core/base.h"

namespace linkrank {

// The bytes that this process may use: memory and swap, or less under a container's or a service's
// limit. Passing that kills the process, with no allocation ever failing.
u64 machine_memory();

// The lowest limit of the control groups that `membership` lists, as /proc/self/cgroup does, and of
// their ancestors. `mount` is the folder that holds them.
u64 control_group_limit(std::string_view membership, const std::string& mount);

}  // namespace linkrank
