// The graphs that tests and benchmarks use. They are defined in integer arithmetic, and link i
// depends only on the seed and i, so any language can rebuild them exactly.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace linkrank::workloads {

enum class Shape : std::int32_t {
  kChain,    // like a chain's: most vertices have a link or none, and one account made most links
  kHub,      // every vertex links to one hub, and to one other
  kRmat,     // R-MAT with Graph500's odds
  kUniform,  // no hubs and no locality
  kWeb,      // numbered as a crawl numbers pages: seven links in eight stay within their site
  kGrid,     // like roads: four near neighbours each
};

struct Recipe {
  Shape shape;
  std::uint32_t bits;  // of a linked vertex's number
  std::uint64_t drawn;
  std::uint64_t seed;

  // The unlinked ones keep the count off a power of two.
  std::uint64_t vertices() const { return (std::uint64_t{1} << bits) + 1001; }
};

inline constexpr std::uint32_t kAccounts = 1 << 16;

// Links in the order drawn, so unsorted and with repeats, and each account's whole stake.
struct Workload {
  std::uint64_t vertices;
  std::vector<std::uint32_t> sources, targets, accounts;
  std::vector<std::uint64_t> stakes;
};

// Throws for a name such as "chain-22" that is not in the table.
Recipe recipe_named(std::string_view name);

// Fills arrays of recipe.drawn links and of kAccounts stakes, on all cores.
void draw(const Recipe& recipe, std::uint32_t* sources, std::uint32_t* targets,
          std::uint32_t* accounts, std::uint64_t* stakes);

Workload make(std::string_view name);

}  // namespace linkrank::workloads
