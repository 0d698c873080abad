// The user's ids and the library's numbers, both ways.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cli/library.h"
#include "cli/read/columns.h"

namespace linkrank::cli {

class Numbering {
 public:
  Numbering() = default;

  // The ids 1 to `count`.
  explicit Numbering(std::uint64_t count) : count_(count) {}

  // As linkrank_renumber.
  Numbering(const linkrank_context* context, linkrank_id_order order, linkrank_ids sources,
            linkrank_ids targets, linkrank_array source_numbers, linkrank_array target_numbers);

  std::uint64_t count() const { return count_; }

  // Each id's number, or -1.
  std::vector<std::int64_t> numbers_of(const Strings& ids) const;
  Strings ids_of(std::span<const std::uint32_t> numbers) const;

 private:
  Handle<linkrank_id_map> map_{nullptr, linkrank_id_map_destroy};
  std::uint64_t count_ = 0;
  bool integers_ = true;
};

linkrank_ids view_ids(const Strings& ids);
linkrank_ids view_ids(const Ids& ids);
std::size_t size_of(const Ids& ids);

}  // namespace linkrank::cli
