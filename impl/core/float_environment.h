#pragma once

#include <cfenv>

namespace linkrank {

// Rounds to nearest, keeps denormals and masks traps on this thread while it lives. A host program
// may have changed any of them; merely loading code built with -ffast-math flushes denormals.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatEnvironment() { std::fesetenv(&saved_); }
  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

 private:
  std::fenv_t saved_{};
};

}  // namespace linkrank
