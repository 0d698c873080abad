// A file's bytes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "cli/read/buffer.h"
#include "cli/read/error.h"
#include "cli/read/reader.h"

namespace linkrank::cli {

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
