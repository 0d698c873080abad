// The one exception that the library throws. The C boundary turns it into a status.
#pragma once

#include <charconv>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace linkrank {

// The values are those of linkrank_status.
enum class Status {
  kInvalidArgument = 1,
  kOverflow,
  kOutOfMemory,
  kNoGpu,
  kDeviceLost,
  kCancelled,
  kInternal,
  kIoError,
};

inline constexpr std::int64_t kNoVertex = -1;

class Error : public std::runtime_error {
 public:
  Error(Status status, const std::string& message, std::int64_t vertex = kNoVertex)
      : std::runtime_error(message), status_(status), vertex_(vertex) {}
  Status status() const { return status_; }
  std::int64_t vertex() const { return vertex_; }

 private:
  Status status_;
  std::int64_t vertex_;
};

// Joins strings and numbers, whatever the host program's locale.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::string result;
  const auto append = [&result]<class Part>(const Part& part) {
    if constexpr (std::is_arithmetic_v<Part>) {
      char digits[32];
      result.append(digits, std::to_chars(digits, digits + sizeof digits, part).ptr);
    } else {
      result += part;
    }
  };
  (append(parts), ...);
  return result;
}

template <class... Parts>
[[noreturn]] void fail(Status status, const Parts&... parts) {
  throw Error(status, text(parts...));
}

// The same for a failure that is about one vertex, which callers can then name by their own ids.
template <class... Parts>
[[noreturn]] void fail_about(std::uint64_t vertex, Status status, const Parts&... parts) {
  throw Error(status, text(parts...), static_cast<std::int64_t>(vertex));
}

// Refuses an invalid argument unless `condition` holds.
template <class... Parts>
void require(bool condition, const Parts&... parts) {
  if (!condition) fail(Status::kInvalidArgument, parts...);
}

}  // namespace linkrank
