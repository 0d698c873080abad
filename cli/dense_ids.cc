#include "cli/dense_ids.h"

#include <atomic>
#include <mutex>

#include "cli/read/parallel.h"

namespace linkrank::cli {

std::optional<Buffer<std::int32_t>> number_dense_ids(std::span<std::int32_t> sources,
                                                     std::span<std::int32_t> targets,
                                                     unsigned threads) {
  if (sources.empty()) return {};
  const auto for_runs = [&](const auto& work) {
    for_ranges(sources.size(), threads, [&](std::size_t begin, std::size_t end) {
      for (const auto ids : {sources, targets}) work(ids.subspan(begin, end - begin));
    });
  };

  std::int64_t lowest = INT32_MAX, highest = INT32_MIN;
  std::mutex bounds;
  for_runs([&](std::span<std::int32_t> ids) {
    std::int32_t low = INT32_MAX, high = INT32_MIN;
    for (const std::int32_t id : ids) {
      low = std::min(low, id);
      high = std::max(high, id);
    }
    const std::lock_guard lock(bounds);
    lowest = std::min<std::int64_t>(lowest, low);
    highest = std::max<std::int64_t>(highest, high);
  });
  const std::int64_t span = highest - lowest + 1;
  if (span > std::min<std::int64_t>(2 * std::ssize(sources), INT32_MAX)) return {};

  // Looking first keeps the threads from taking each other's cache lines.
  const Buffer<std::uint8_t> seen(span, 0);
  for_runs([marks = seen.data(), lowest](std::span<std::int32_t> ids) {
    for (const std::int32_t id : ids) {
      const std::atomic_ref mark(marks[id - lowest]);
      if (mark.load(std::memory_order_relaxed) == 0) mark.store(1, std::memory_order_relaxed);
    }
  });

  Buffer<std::int32_t> distinct;
  const Buffer<std::int32_t> numbers(span);
  for (std::int64_t place = 0; place < span; ++place) {
    numbers[place] = static_cast<std::int32_t>(distinct.size());
    if (seen[place] != 0) distinct.push_back(static_cast<std::int32_t>(lowest + place));
  }
  for_runs([&](std::span<std::int32_t> ids) {
    for (std::int32_t& id : ids) id = numbers[id - lowest];
  });
  return distinct;
}

}  // namespace linkrank::cli
