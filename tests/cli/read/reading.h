// Runs the readers on bytes, and spells out what they made of them.
#pragma once

#include <string>

#include "cli/read/input.h"

namespace linkrank::test {

struct Reading {
  // Rows such as <a|b|5>. Text ids are in 'quotes', and doubles end in d.
  std::string rows;
  std::string notes, error;

  bool operator==(const Reading&) const = default;
};

struct ReadSettings {
  cli::TableOptions table;
  cli::TextOptions text;
  std::size_t block_bytes = 1 << 20;
  unsigned threads = 1;
  std::uint64_t memory_limit = 256 << 20;
};

// The file is named f.
Reading links_in(const std::string& bytes, const ReadSettings& settings = {});
Reading stakes_in(const std::string& bytes);
Reading seeds_in(const std::string& bytes);
Reading ranks_in(const std::string& bytes);

}  // namespace linkrank::test
