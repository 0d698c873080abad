// Works out a delimited file's shape: its delimiter, its header, and which column is which.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/read/input.h"
#include "cli/read/splitter.h"

namespace linkrank::cli {

// What a column can mean, as the names that a header may give it; messages use the first. A header
// names a table's first two roles, and without a header they are its first two columns.
using Role = std::span<const std::string_view>;

inline constexpr std::string_view kAccountNames[] = {"account", "neuron"};
inline constexpr std::string_view kWeightNames[] = {"weight", "v"};

class Table {
 public:
  Table(const Input& input, std::span<const Role> roles, const TableOptions& options);

  Dialect dialect() const { return dialect_; }
  std::size_t first_offset() const { return first_offset_; }
  std::size_t body_offset() const { return body_offset_; }
  const std::vector<std::string>& first_fields() const { return first_; }  // none if it is empty
  bool has_header() const { return has_header_; }
  bool has(std::size_t role) const { return column_of_[role] != kAbsent; }
  std::size_t column_of(std::size_t role) const { return column_of_[role]; }

  // Refuses a record of another width than the first, or a second header.
  void check(const Record& record) const;

  // A field that must not be empty.
  std::string_view field(const Record& record, std::size_t role) const;

  // Tells what was passed over, and what was assumed of a file without a header.
  void report(const Input& input, std::size_t later_comments, std::string_view advice,
              Listener& listener) const;

  // The first record's fields in the columns that have no role.
  std::vector<std::string> unused_fields() const;

 private:
  static constexpr std::size_t kAbsent = std::string_view::npos;

  void assign_roles(const std::vector<std::string>& names);
  void assign_columns(const std::vector<std::string>& columns);

  std::span<const Role> roles_;
  Dialect dialect_;
  std::size_t first_offset_ = 0, body_offset_ = 0, comments_ = 0;
  std::vector<std::string> first_;
  bool has_header_ = false, header_is_unlike_data_ = false;
  std::vector<std::size_t> column_of_;
};

bool is_name_of(Role role, std::string_view name);

}  // namespace linkrank::cli
