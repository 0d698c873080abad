// The user's ids and the library's numbers, both ways.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "capi/linkrank.hpp"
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
  bool has_integers() const { return type_ != LINKRANK_UINT8; }

  // The ids 1 to `count` have no map until this makes one.
  void make_map(const linkrank_context* context);
  const linkrank_id_map* map() const { return map_; }

  // Each id's number, or -1.
  Buffer<std::int64_t> numbers_of(const Strings& ids) const;
  Strings ids_of(std::span<const std::uint32_t> numbers) const;
  std::string id_of(std::uint32_t number) const { return std::string(ids_of({&number, 1})[0]); }

  // Calls visit(first_number, ids) on runs of ids that cover the numbers, in order.
  using Visit = std::function<void(std::uint64_t, Strings)>;
  void for_ids(std::uint64_t begin, std::uint64_t end, std::uint64_t run, const Visit& visit) const;
  void for_all_ids(const Visit& visit) const { for_ids(0, count_, 1 << 16, visit); }

  // In a team, one process lists the ids. The others take part, and visit empty runs.
  void only_answer() { lists_ = false; }

 private:
  bool lists_ = true;
  IdMapHandle map_;
  std::uint64_t count_ = 0;
  linkrank_type type_ = LINKRANK_INT64;
};

linkrank_ids view_ids(const Strings& ids);
linkrank_ids view_ids(const Ids& ids);

}  // namespace linkrank::cli
