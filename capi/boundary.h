// What every entry point does with its caller's arguments, and with exceptions.
#pragma once

#include <cstring>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>

#include "capi/linkrank.h"
#include "impl/core/array.h"
#include "impl/core/function_ref.h"
#include "impl/core/progress.h"
#include "impl/exec/context.h"
#include "impl/group/group.h"

struct linkrank_context {
  std::shared_ptr<const linkrank::Context> context;
  std::shared_ptr<linkrank::Group> group;  // if it is joined
};

struct linkrank_progress {
  linkrank::Progress state;
};

namespace linkrank::capi {

// Runs an entry point's body under the default floating-point environment, and turns whatever it
// throws into a status.
// `call` is the entry point's name.
linkrank_status guard(linkrank_error* error, FunctionRef<void()> body,
                      const char* call = __builtin_FUNCTION()) noexcept;

// The same for a call that is collective if `handle` belongs to a group.
template <class Handle>
linkrank_status guard_together(const Handle* handle, linkrank_error* error,
                               FunctionRef<void()> body,
                               const char* call = __builtin_FUNCTION()) noexcept {
  if (handle == nullptr || !handle->group) return guard(error, body, call);
  return guard(error, [&] { handle->group->run(call, body); }, call);
}

// Thrown for an argument that is spread over a group, by a call that needs it whole.
struct Spread {
  const char* argument;
};

template <class T>
void require_whole(const T& handle, const char* name) {
  if constexpr (requires { handle.part; }) {
    if (handle.part) throw Spread{name};
  }
}

// For the calls that a group supports.
template <class T>
T& required_part(T* pointer, const char* name) {
  require(pointer != nullptr, name, " is NULL");
  return *pointer;
}

template <class T>
T& required(T* pointer, const char* name) {
  require_whole(required_part(pointer, name), name);
  return *pointer;
}

// guard, for a body that returns a std::unique_ptr to a new handle.
template <class Handle, class Make>
linkrank_status create(Handle** handle, const char* name, linkrank_error* error, const Make& make,
                       const char* call = __builtin_FUNCTION()) {
  return guard(
      error,
      [&] {
        required(handle, name) = nullptr;
        *handle = make().release();
      },
      call);
}

// Another process may fail after this one has made its handle.
template <class Owner, class Handle, class Make>
linkrank_status create_together(const Owner* owner, Handle** handle, const char* name,
                                linkrank_error* error, const Make& make,
                                const char* call = __builtin_FUNCTION()) {
  std::unique_ptr<Handle> made;
  const linkrank_status status = guard_together(
      owner, error,
      [&] {
        required(handle, name) = nullptr;
        made = make();
      },
      call);
  if (status == LINKRANK_OK) *handle = made.release();
  return status;
}

inline Progress* state_of(linkrank_progress* progress) {
  return progress != nullptr ? &progress->state : nullptr;
}

template <class A, class B>
void require_same_context(const A& a, const char* a_name, const B& b, const char* b_name) {
  require_whole(a, a_name);
  require_whole(b, b_name);
  require(a.context == b.context, a_name, " and ", b_name, " belong to different contexts");
}

template <class Enum>
Enum enum_from(i32 value, Enum last, const char* name) {
  require(value >= 0 && value <= static_cast<i32>(last), name, " is ", value, ", which is unknown");
  return static_cast<Enum>(value);
}

// Checks a view's type, length, stride, alignment and device. Without a context, only host memory
// will do.
Array checked(const Context* context, const linkrank_array& array, const char* name);

// Packed bytes in host memory, as many as a multiple of `unit`.
std::span<const u8> host_bytes(const linkrank_array& array, const char* name, u64 unit = 1);

// Refuses outputs that share a byte with each other or with an input. Columns of one array of
// structs interleave without sharing any.
void require_apart(std::initializer_list<Array> outputs, std::initializer_list<Array> inputs = {});

// For init functions: writes as much of `defaults` as the caller has room for, and zeros after it.
void write_defaults(void* options, size_t size, const void* defaults, size_t known) noexcept;
void read_options(void* known, size_t known_size, const void* options, const char* name);
void write_result(void* result, const void* known, size_t known_size, const char* name);

// The caller's options, with `defaults` for what they are too short to hold.
template <class Options>
Options options_from(const Options* options, Options defaults = {}) {
  if (options != nullptr) read_options(&defaults, sizeof defaults, options, "options");
  return defaults;
}

// The same for a struct with pointers, which mean nothing in part, or without each other. One that
// grows must pass the size that it had at first.
template <class Options>
Options with_pointers_from(const Options* options, const char* name,
                           size_t first_size = sizeof(Options)) {
  Options known{};
  if (options == nullptr) return known;
  read_options(&known, sizeof known, options, name);
  require(known.size >= first_size && known.size % sizeof(void*) == 0, name, "->size is ",
          known.size, " but must be the size of the struct");
  return known;
}

// Writes as much of a result as its `size` asks for.
template <class Result>
void write_result(Result* result, const Result& value, const char* name) {
  write_result(result, &value, sizeof value, name);
}

template <size_t kSize>
void write_text(char (&field)[kSize], std::string_view value) noexcept {
  field[value.copy(field, kSize - 1)] = '\0';
}

}  // namespace linkrank::capi
