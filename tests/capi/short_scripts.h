// The calls that a round leaves out. Failing each step of a script in turn takes time by the square
// of its length, so these are several short ones.
#pragma once

#include "tests/capi/script.h"

namespace linkrank::test {

std::vector<std::unique_ptr<Script>> make_short_scripts();

// go-cyber's calculate_rank, with entropy. It aborts where another script would throw a Failure.
std::unique_ptr<Script> make_drop_in_call(u64 vertices);

}  // namespace linkrank::test
