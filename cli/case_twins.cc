#include "cli/case_twins.h"

#include <mutex>

#include "cli/read/parallel.h"
#include "cli/read/repeats.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

// They stay in the cache while they are folded and hashed.
constexpr std::size_t kIdsAtOnce = 1024;

// Each of them reads every hash, so more would only crowd the memory.
constexpr unsigned kMostSearchers = 16;

Buffer<std::uint64_t> folded_hashes(const Numbering& numbering, unsigned threads) {
  Buffer<std::uint64_t> hashes(numbering.count());
  for_ranges(hashes.size(), threads, [&](std::size_t begin, std::size_t end) {
    numbering.for_ids(begin, end, kIdsAtOnce, [&](std::uint64_t first, Strings ids) {
      ids.fold_case();
      for (std::size_t index = 0; index < ids.size(); ++index) {
        hashes[first + index] = std::hash<std::string_view>()(ids[index]);
      }
    });
  });
  return hashes;
}

}  // namespace

std::optional<std::pair<std::string, std::string>> find_case_twins(const Numbering& numbering,
                                                                   unsigned threads) {
  if (numbering.has_integers()) return {};
  const Buffer<std::uint64_t> hashes = folded_hashes(numbering, threads);
  const std::size_t count = hashes.size();
  std::mutex mutex;
  std::size_t earlier = count, later = count;
  // Twins have one hash, so each thread takes the ids whose hashes scale to its range.
  for_ranges(count, std::min(threads, kMostSearchers), [&](std::size_t begin, std::size_t end) {
    Buffer<std::uint32_t> own;
    for (std::size_t number = 0; number < count; ++number) {
      if (((hashes[number] >> 32) * count >> 32) - begin < end - begin) own.push_back(number);
    }
    for_each_repeat(
        own.size(), [&](std::size_t index) { return hashes[own[index]]; },
        [&](std::size_t a, std::size_t b) {
          return hashes[own[a]] == hashes[own[b]] &&
                 equal_ignoring_case(numbering.id_of(own[a]), numbering.id_of(own[b]));
        },
        [&](std::size_t a, std::size_t b) {
          const std::lock_guard lock(mutex);
          if (own[b] < later) std::tie(earlier, later) = std::pair(own[a], own[b]);
          return false;
        });
  });
  if (later == count) return {};
  return std::pair(numbering.id_of(earlier), numbering.id_of(later));
}

}  // namespace linkrank::cli
