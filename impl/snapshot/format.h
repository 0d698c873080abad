// What all snapshots share: a header and some arrays, each followed by its checksum.
// docs/snapshots.md is the specification.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "impl/exec/transfer.h"

namespace linkrank::snapshot {

enum class Content : u32 { kNone, kGraph, kIdMap, kRanking, kTree };

using Fields = std::array<u64, 6>;

// What is read or written at a time. It is a power of two, so that checksums fold.
inline constexpr u64 kWindowBytes = u64{4} << 20;

class Writer {
 public:
  using Write = FunctionRef<void(std::span<const u8>)>;

  Writer(Cpu& cpu, Write write) : cpu_(cpu), write_(write) {}

  Cpu& cpu() const { return cpu_; }
  void header(Content content, const Fields& fields);

  // fill(first, window) gives the elements from `first` on, in host memory.
  template <class T, class Fill>
  void array(u64 count, const Fill& fill) {
    section(count * sizeof(T),
            [&](u64 first, const Buffer<u8>& window) { fill(first / sizeof(T), window.as<T>()); });
  }

  template <class T>
  void array(const Buffer<T>& values) {
    array<T>(values.size(), [&](u64 first, const Buffer<T>& window) {
      copy(cpu_, values.slice(first, window.size()), window);
    });
  }

 private:
  void section(u64 bytes, FunctionRef<void(u64, const Buffer<u8>&)> fill);

  Cpu& cpu_;
  Write write_;
};

class Reader {
 public:
  // Fills the span, unless the bytes end first, and returns how many it read.
  using Read = FunctionRef<u64(std::span<u8>)>;

  // `size` is that of a file, which must hold one snapshot and nothing else.
  Reader(Cpu& cpu, Read read, std::optional<u64> size) : cpu_(cpu), read_(read), size_(size) {}

  Cpu& cpu() const { return cpu_; }

  // The content uses the first `used` fields.
  Fields header(Content content, u64 used);

  template <class T>
  Buffer<T> array(const char* name, u64 count) {
    return section(name, count, sizeof(T)).template as<T>();
  }

  // Follows the last array.
  void finish() const;

 private:
  Buffer<u8> section(const char* name, u64 count, u64 element_bytes);
  void take(std::span<u8> bytes, const char* name);

  Cpu& cpu_;
  Read read_;
  std::optional<u64> size_;
  u64 position_ = 0;
};

// Refuses a snapshot whose checksums hold, but which no release could have written.
template <class... Parts>
void require_sound(bool condition, const Parts&... parts) {
  require(condition, "the snapshot is inconsistent: ", parts...);
}

// They must rise from 0 to `total`.
void require_offsets(Cpu& cpu, const Buffer<u64>& offsets, u64 total);

}  // namespace linkrank::snapshot
