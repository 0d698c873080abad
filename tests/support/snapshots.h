// Snapshots in memory, and docs/snapshots.md as plain code that shares nothing with the library.
#pragma once

#include <array>
#include <cstring>
#include <span>

#include "tests/support/reference.h"

namespace linkrank::test {

using Blob = std::vector<u8>;

// A stream over bytes that someone else owns. It allocates nothing.
struct Tape {
  std::span<u8> bytes;
  u64 position = 0;
  u64 most_at_once = ~u64{0};
  u64 calls_until_failure = ~u64{0};

  linkrank_stream stream();
};

// The handle's snapshot, as in saved(linkrank_graph_save, graph).
template <class T>
using Save = linkrank_status (*)(const T*, const linkrank_stream*, linkrank_progress*,
                                 linkrank_error*);
linkrank_stream appending_to(Blob& blob);

template <class T>
Blob saved(Save<T> save, const std::type_identity_t<T>* handle) {
  Blob blob;
  const linkrank_stream stream = appending_to(blob);
  call(save, handle, &stream, nullptr);
  return blob;
}

template <class Load>
auto loaded(Load load, const linkrank_context* context, Blob blob) {
  Tape tape{blob};
  const linkrank_stream stream = tape.stream();
  return create(load, context, &stream, nullptr);
}

template <class T>
Blob blob_of(const std::vector<T>& values) {
  const auto* first = reinterpret_cast<const u8*>(values.data());
  return {first, first + values.size() * sizeof(T)};
}

enum Content : u32 { kGraphContent = 1, kIdMapContent, kRankingContent, kTreeContent };

// What a snapshot says, before padding and checksums.
struct Parts {
  u32 content;
  std::array<u64, 6> fields;
  std::vector<Blob> arrays;
  u32 version = 1;

  template <class T>
  void set(u64 array, u64 index, T value) {
    std::memcpy(&arrays.at(array).at(index * sizeof value), &value, sizeof value);
  }
};

Blob sealed(const Parts& parts);

Parts graph_parts(const TestGraph& graph, u64 accounts);

}  // namespace linkrank::test
