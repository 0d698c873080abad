// Splits a text on many threads, with the result and the first fault that one thread would give.
//
// A chunk starts after a line feed, on the guess that a record starts there. The guess is wrong
// only inside a quoted field, and then the chunk before ends elsewhere: such a chunk is read again.
#pragma once

#include <algorithm>
#include <atomic>
#include <optional>
#include <vector>

#include "cli/read/input.h"
#include "cli/read/parallel.h"
#include "cli/read/splitter.h"

namespace linkrank::cli {

template <class Rows>
struct Chunk {
  std::size_t begin, limit;
  Splitter splitter;  // owns the fields that had doubled quotes
  Rows rows;
  std::optional<BadLine> fault;
};

// Calls add(rows, record) for each record from `offset` on. There is at least one chunk.
template <class Rows, class Add>
std::vector<Chunk<Rows>> read_chunks(std::string_view text, Dialect dialect, std::size_t offset,
                                     const Reader& reader, const Add& add) {
  const auto read = [&](std::size_t begin, std::size_t limit) {
    Chunk<Rows> chunk{begin, limit, Splitter(text, dialect, begin)};
    try {
      while (chunk.splitter.next(limit)) add(chunk.rows, chunk.splitter.record());
    } catch (const BadLine& fault) {
      chunk.fault = fault;
    }
    return chunk;
  };

  std::vector<Chunk<Rows>> chunks;
  std::size_t begin = offset;
  do {
    const std::size_t feed = text.find('\n', begin + reader.chunk_bytes);
    const std::size_t limit = feed == std::string_view::npos ? text.size() : feed + 1;
    chunks.push_back({begin, limit, Splitter(text, dialect, begin)});
    begin = limit;
  } while (begin < text.size());

  std::atomic<std::size_t> done = 0;
  parallel_for(chunks.size(), reader.threads, [&](std::size_t index) {
    chunks[index] = read(chunks[index].begin, chunks[index].limit);
    reader.listener.advance(static_cast<double>(++done) / static_cast<double>(chunks.size()));
  });

  for (Chunk<Rows>& chunk : chunks) {
    if (chunk.begin != offset) chunk = read(offset, chunk.limit);
    if (chunk.fault) throw BadLine(*chunk.fault);
    offset = chunk.splitter.position();
  }
  return chunks;
}

// One member of each chunk's rows.
template <class Rows, class Part>
std::vector<const Part*> parts_of(const std::vector<Chunk<Rows>>& chunks, Part Rows::* member) {
  std::vector<const Part*> parts;
  parts.reserve(chunks.size());
  for (const Chunk<Rows>& chunk : chunks) parts.push_back(&(chunk.rows.*member));
  return parts;
}

}  // namespace linkrank::cli
