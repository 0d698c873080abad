#include "cli/case_twins.h"

#include "cli/read/repeats.h"
#include "cli/read/text.h"

namespace linkrank::cli {

std::optional<std::pair<std::string, std::string>> find_case_twins(const Numbering& numbering) {
  if (numbering.has_integers()) return {};
  const Buffer<std::size_t> hashes(numbering.count());
  numbering.for_all_ids([&](std::uint64_t first, Strings ids) {
    ids.fold_case();
    for (std::size_t index = 0; index < ids.size(); ++index) {
      hashes[first + index] = std::hash<std::string_view>()(ids[index]);
    }
  });
  std::optional<std::pair<std::string, std::string>> twins;
  for_each_repeat(
      hashes.size(), [&](std::size_t number) { return hashes[number]; },
      [&](std::size_t a, std::size_t b) {
        return hashes[a] == hashes[b] &&
               equal_ignoring_case(numbering.id_of(a), numbering.id_of(b));
      },
      [&](std::size_t a, std::size_t b) {
        twins.emplace(numbering.id_of(a), numbering.id_of(b));
        return false;
      });
  return twins;
}

}  // namespace linkrank::cli
