// Moves data between a caller's arrays, the host and a back end. Every input is checked here, on
// its way in, before any kernel can follow it.
#pragma once

#include "impl/core/array.h"
#include "impl/exec/conversion.h"
#include "impl/exec/cpu/cpu.h"

namespace linkrank {

// One element of an array, for a message.
std::string describe_element(Cpu& cpu, const Array& array, u64 index);

template <class Exec, class T>
void copy(Exec& exec, const Buffer<T>& from, const Buffer<T>& to) {
  exec.convert(array_of(from), array_of(to));
}

// A copy, on this back end, of a buffer anywhere.
template <class Exec, class T>
Buffer<T> clone(Exec& exec, const Buffer<T>& buffer) {
  Buffer<T> result = exec.template allocate<T>(buffer.size());
  copy(exec, buffer, result);
  return result;
}

// The buffer itself if it is on this back end, otherwise a copy that is.
template <class Exec, class T>
Buffer<T> local(Exec& exec, const Buffer<T>& buffer) {
  return buffer.on_device() == Exec::kIsGpu ? buffer : clone(exec, buffer);
}

template <class Exec, class T>
Buffer<T> to_host(Exec& exec, const Buffer<T>& buffer) {
  if (!buffer.on_device()) return buffer;
  Buffer<T> result = exec.host().template allocate<T>(buffer.size());
  copy(exec, buffer, result);
  return result;
}

template <class Exec, class T>
T read(Exec& exec, const Buffer<T>& buffer, u64 index) {
  T value{};
  copy(exec, buffer.slice(index, 1), Buffer<T>::borrowed(&value, 1, false));
  return value;
}

template <class Exec, class T>
T read_last(Exec& exec, const Buffer<T>& buffer) {
  return read(exec, buffer, buffer.size() - 1);
}

// Integers of any type, as T.
template <class T, class Exec>
Buffer<T> import_integers(Exec& exec, const Array& array) {
  require_integers(array);
  Buffer<T> result = exec.template allocate<T>(array.length);
  if (const u64 at = exec.convert(array, array_of(result)); at != kNotFound) {
    fail(Status::kInvalidArgument, describe_element(exec.host(), array, at),
         ", which does not fit ", name_of(kTypeOf<T>));
  }
  return result;
}

// Integers from 0 to count - 1, as T. `counted` says what they index, as in "vertices".
template <class T, class Exec>
Buffer<T> import_indexes(Exec& exec, const Array& array, u64 count, const char* counted) {
  require_integers(array);
  Buffer<T> result = exec.template allocate<T>(array.length);
  const u64 at = count == 0 && array.length > 0
                     ? 0
                     : exec.convert(array, array_of(result), {.lowest = 0, .highest = count - 1});
  if (at != kNotFound) {
    fail(Status::kInvalidArgument, describe_element(exec.host(), array, at), ", outside the ",
         count, " ", counted);
  }
  return result;
}

template <class Exec>
Buffer<double> import_doubles(Exec& exec, const Array& array, Domain::Doubles domain) {
  require_type(array, Type::kF64);
  Buffer<double> result = exec.template allocate<double>(array.length);
  if (const u64 at = exec.convert(array, array_of(result), {.doubles = domain}); at != kNotFound) {
    fail(Status::kInvalidArgument, describe_element(exec.host(), array, at), " but must be finite",
         domain == Domain::kNonNegative ? " and not negative" : "");
  }
  return result;
}

// Elements of exactly type T, unchecked and for this call only: no copy is made if none is needed.
template <class T, class Exec>
Buffer<T> borrow(Exec& exec, const Array& array) {
  require_type(array, kTypeOf<T>);
  if (array.packed() && array.on_device == Exec::kIsGpu) {
    return Buffer<T>::borrowed(static_cast<T*>(array.data), array.length, array.on_device);
  }
  Buffer<T> result = exec.template allocate<T>(array.length);
  exec.convert(array, array_of(result));
  return result;
}

// Refuses an output that `length` values of `type` cannot go to. One that was not given passes.
void require_output(const Array& output, Type type, u64 length, const char* because);

// Writes to an output unless it was not given. Integers may go to any integer type that holds them.
template <class Exec>
void export_values(Exec& exec, const Array& values, const Array& output) {
  if (!output.given()) return;
  require_output(output, values.type, values.length, "one for each value of the result");
  if (const u64 at = exec.convert(values, output); at != kNotFound) {
    exec.wait();
    Array named = values;
    named.name = output.name;
    fail(Status::kOverflow, describe_element(exec.host(), named, at), ", which does not fit ",
         name_of(output.type));
  }
}

template <class Exec, class T>
void export_values(Exec& exec, const Buffer<T>& values, const Array& output) {
  export_values(exec, array_of(values), output);
}

}  // namespace linkrank
