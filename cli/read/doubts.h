// Signs that a table of links may mean something else than it is read as. Each gives a warning
// with the flags that settle it.
#pragma once

#include "cli/read/links.h"
#include "cli/read/table.h"

namespace linkrank::cli {

class Doubts {
 public:
  Doubts(const Table& table, const Selection& selection, const TableOptions& options,
         Listener& listener);

  // Whether a column that was passed over fits better. Ask before the scan, which the wrong columns
  // may well fail.
  void about_columns() const;

  // Whether the first record is a link at all. `ends` are those of this table alone.
  void about_first_record(const NamedEnds& ends, bool both_ways) const;

  // The flags that read the table without its first record.
  std::string flags_to_skip_first() const;

  // Whether the writer puts text in quotes even where it need not.
  bool ids_are_quoted() const;

 private:
  bool about_commented_header() const;
  bool about_end(std::size_t end) const;
  void about_weight() const;
  bool fits_better(std::size_t column, std::size_t end) const;
  bool is_unlike_the_rest(std::size_t column) const;
  bool holds_numbers(std::size_t column) const;
  std::string name_of_column(std::size_t column) const;
  std::string flag_for(std::size_t role, std::size_t column) const;

  const Table& table_;
  const Selection& selection_;
  const TableOptions& options_;
  Listener& listener_;
  std::span<const Record> links_;  // the sample without its header
  Columns passed_over_;
};

}  // namespace linkrank::cli
