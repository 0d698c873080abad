// From exceptions to linkrank_error. That struct cannot grow, so the vertex lies in the message's
// spare room: after the terminating zero comes the vertex as an i64, or kNoVertex, if it fits.
#include <cstdio>
#include <new>
#include <optional>

#include "capi/boundary.h"
#include "impl/core/float_environment.h"

namespace linkrank::capi {
namespace {

constexpr size_t kMessageBytes = sizeof(linkrank_error::message);

// Where the vertex goes, if the message leaves room for it.
std::optional<size_t> vertex_offset(const linkrank_error& error) {
  const size_t offset = strnlen(error.message, kMessageBytes) + 1;
  if (offset + sizeof(i64) > kMessageBytes) return std::nullopt;
  return offset;
}

linkrank_status report(linkrank_error* error, linkrank_status status, const char* message,
                       i64 vertex = kNoVertex) {
  if (error == nullptr) return status;
  error->status = status;
  write_text(error->message, message);
  if (const auto offset = vertex_offset(*error); offset && status != LINKRANK_OK) {
    std::memcpy(error->message + *offset, &vertex, sizeof vertex);
  }
  return status;
}

}  // namespace

linkrank_status guard(linkrank_error* error, FunctionRef<void()> body, const char* call) noexcept {
  const DefaultFloatEnvironment environment;
  try {
    body();
    return report(error, LINKRANK_OK, "");
  } catch (const Error& failure) {
    return report(error, static_cast<linkrank_status>(failure.status()), failure.what(),
                  failure.vertex());
  } catch (const Spread& spread) {
    char message[kMessageBytes];
    std::snprintf(message, sizeof message, "%s is spread over a group, which %s does not support",
                  spread.argument, call);
    return report(error, LINKRANK_INVALID_ARGUMENT, message);
  } catch (const std::bad_alloc&) {
    return report(error, LINKRANK_OUT_OF_MEMORY, "out of host memory");
  } catch (const std::exception& failure) {
    return report(error, LINKRANK_INTERNAL_ERROR, failure.what());
  } catch (...) {
    return report(error, LINKRANK_INTERNAL_ERROR, "unknown exception");
  }
}

}  // namespace linkrank::capi

int64_t linkrank_error_vertex(const linkrank_error* error) {
  int64_t vertex = linkrank::kNoVertex;
  if (error == nullptr || error->status == LINKRANK_OK) return vertex;
  if (const auto offset = linkrank::capi::vertex_offset(*error)) {
    std::memcpy(&vertex, error->message + *offset, sizeof vertex);
  }
  return vertex;
}
