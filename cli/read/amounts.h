// Files that give ids an amount: stakes, seeds, and ranks to start from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "cli/read/columns.h"
#include "cli/read/error.h"
#include "cli/read/input.h"

namespace linkrank::cli {

// No id comes twice, unless for different users.
template <class Amount>
struct Amounts {
  std::string name;
  bool is_text = true;
  Strings ids;
  Buffer<Amount> amounts;
  Buffer<std::uint64_t> lines;
  std::optional<Strings> users;

  std::string place(std::size_t row) const { return place_in(name, is_text, lines[row]); }
};

using Stakes = Amounts<std::uint64_t>;
using Seeds = Amounts<double>;
using StartingRanks = Amounts<double>;

Stakes read_stakes(Input input, const Reader& reader);

// Without a column of weights, each seed weighs 1.
Seeds read_seeds(Input input, const Reader& reader);

// As --output writes them.
StartingRanks read_starting_ranks(Input input, const Reader& reader);

// Each user's rows, with the users in the order of their first. Without users there is one group.
struct Groups {
  Buffer<std::size_t> starts, rows;

  std::size_t size() const { return starts.size() - 1; }
  std::span<const std::size_t> operator[](std::size_t group) const {
    return {rows.data() + starts[group], starts[group + 1] - starts[group]};
  }
};

Groups group_by_user(const Seeds& seeds);

}  // namespace linkrank::cli
