#pragma once

namespace linkrank::test {

// Runs a kernel that traps, and says whether CUDA reported it.
bool run_fatal_kernel();

}  // namespace linkrank::test
