#pragma once

#include "impl/exec/cpu/instructions.h"

namespace linkrank::test {

// While it lives, the library may use no optional instructions but these.
struct OnlyInstructions {
  explicit OnlyInstructions(u32 instructions) { withheld_instructions = ~instructions; }
  ~OnlyInstructions() { withheld_instructions = 0; }
};

}  // namespace linkrank::test
