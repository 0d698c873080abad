#include "tests/support/snapshots.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "tests/support/vectors.h"

namespace linkrank::test {
namespace {

constexpr u64 kChunkBytes = 1024;

Blob sha256(const Blob& message) {
  const std::string digits = digest_of(message);
  Blob hash;
  for (u64 i = 0; i < digits.size(); i += 2) hash.push_back(std::stoi(digits.substr(i, 2), {}, 16));
  return hash;
}

void append(Blob& blob, std::span<const u8> more) {
  blob.insert(blob.end(), more.begin(), more.end());
}

Blob checksum(std::span<const u8> bytes) {
  if (bytes.empty()) return sha256({});
  Blob message(1, bytes.size() > kChunkBytes);
  if (bytes.size() <= kChunkBytes) {
    append(message, bytes);
  } else {
    const u64 left = std::bit_floor(bytes.size() - 1);
    append(message, checksum(bytes.first(left)));
    append(message, checksum(bytes.subspan(left)));
  }
  return sha256(message);
}

// Where the next bytes of a call lie, or none if it is to fail.
std::optional<std::span<u8>> advance(void* user, u64 length) {
  Tape& tape = *static_cast<Tape*>(user);
  if (tape.calls_until_failure-- == 0) return std::nullopt;
  const u64 count = std::min({length, tape.most_at_once, tape.bytes.size() - tape.position});
  tape.position += count;
  return tape.bytes.subspan(tape.position - count, count);
}

}  // namespace

linkrank_stream Tape::stream() {
  const linkrank_reader read = [](void* user, void* data, u64 length) -> i64 {
    const auto part = advance(user, length);
    if (!part) return -1;
    std::ranges::copy(*part, static_cast<u8*>(data));
    return std::ssize(*part);
  };
  const linkrank_writer write = [](void* user, const void* data, u64 length) -> i64 {
    const auto part = advance(user, length);
    if (!part) return -1;
    std::copy_n(static_cast<const u8*>(data), part->size(), part->begin());
    return std::ssize(*part);
  };
  return {.size = sizeof(linkrank_stream), .read = read, .write = write, .user = this};
}

linkrank_stream appending_to(Blob& blob) {
  const linkrank_writer write = [](void* user, const void* data, u64 length) {
    append(*static_cast<Blob*>(user), {static_cast<const u8*>(data), length});
    return static_cast<i64>(length);
  };
  return {.size = sizeof(linkrank_stream), .write = write, .user = &blob};
}

Blob sealed(const Parts& parts) {
  Blob header{'L', 'I', 'N', 'K', 'R', 'A', 'N', 'K'};
  append(header, blob_of<u32>({parts.version, parts.content}));
  append(header, blob_of<u64>({parts.fields.begin(), parts.fields.end()}));
  Blob whole;
  const auto add = [&](Blob section) {
    section.resize((section.size() + 7) / 8 * 8);
    append(whole, section);
    append(whole, checksum(section));
  };
  add(header);
  for (const Blob& array : parts.arrays) add(array);
  return whole;
}

Parts graph_parts(const TestGraph& graph, u64 accounts) {
  std::vector<u64> offsets(graph.vertices + 1), weights;
  std::vector<u32> sources;
  for (const Link& link : reference_links(graph)) {
    ++offsets[link.target + 1];
    sources.push_back(link.source);
    weights.push_back(link.value);
  }
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  Parts parts{
      kGraphContent,
      {u64(graph.kind), graph.replace, graph.vertices, accounts, sources.size(), graph.undirected},
      {blob_of(offsets), blob_of(sources)}};
  if (graph.kind == LINKRANK_ACCOUNT_LINKS) {
    parts.arrays.push_back(blob_of<u32>({weights.begin(), weights.end()}));
  } else if (graph.kind != LINKRANK_PLAIN_LINKS) {
    parts.arrays.push_back(blob_of(weights));
  }
  return parts;
}

}  // namespace linkrank::test
