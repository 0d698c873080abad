// Files that give ids an amount: stakes and seeds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "cli/read/columns.h"
#include "cli/read/input.h"

namespace linkrank::cli {

// The ids are distinct.
template <class Amount>
struct Amounts {
  Input input;
  Strings ids;
  std::vector<Amount> amounts;
  std::vector<std::size_t> offsets;  // of the records, for messages
};

using Stakes = Amounts<std::uint64_t>;
using Seeds = Amounts<double>;

Stakes read_stakes(Input input, const Reader& reader);

// In a file of one column, each seed weighs 1.
Seeds read_seeds(Input input, const Reader& reader);

}  // namespace linkrank::cli
