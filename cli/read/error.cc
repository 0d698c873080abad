#include "cli/read/error.h"

#include <new>
#include <system_error>

namespace linkrank::cli {

std::string cause_of(const std::exception& error) {
  if (const auto* fault = dynamic_cast<const BadLine*>(&error)) {
    return concat("line ", fault->line, ": ", error.what());
  }
  if (dynamic_cast<const std::bad_alloc*>(&error)) {
    return "out of memory: the system gives this process no more (see ulimit -v)";
  }
  const auto* refusal = dynamic_cast<const std::system_error*>(&error);
  if (refusal && refusal->code() == std::errc::resource_unavailable_try_again) {
    return "cannot start a thread: the system gives this process no more (see ulimit -u and -v)";
  }
  return error.what();
}

}  // namespace linkrank::cli
