// A file's bytes, and how to read them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/cli/read/buffer.h"
#include "tools/cli/read/error.h"

namespace linkrank::cli {

// Hears how reading goes.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void note(const std::string& message) = 0;
  virtual void warn(const std::string& message) = 0;
  virtual void advance(double fraction) = 0;  // from any thread
};

// What the user says about a delimited file.
struct TableOptions {
  std::uint64_t skip = 0;
  std::vector<std::string> columns;
  std::optional<char> delimiter;

  bool given() const { return skip > 0 || !columns.empty() || delimiter; }
};

struct Reader {
  Listener& listener;
  unsigned threads = 1;
  std::uint64_t memory_limit = std::numeric_limits<std::uint64_t>::max();
  std::size_t chunk_bytes = std::size_t{1} << 20;
};

struct Input {
  std::string name;
  std::string_view bytes;
  Buffer<char> storage;

  // "links.csv: line 3: ", for the line that holds this offset.
  std::string place(std::size_t offset) const;

  // Returns parse(), and gives any BadLine its file and line.
  template <class Parse>
  auto locating_faults(const Parse& parse) const {
    try {
      return parse();
    } catch (const BadLine& fault) {
      fail(place(fault.offset), fault.what());
    }
  }
};

// Reads a whole file, or standard input for "-".
Input load(const std::string& path, const Reader& reader);

// Undoes gzip, drops a byte-order mark, and refuses by name the formats that we do not read.
Input unpack(Input input, const Reader& reader);

}  // namespace linkrank::cli
