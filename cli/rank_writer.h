// Rows of id,rank or user,id,rank, in the format that a file's extension asks for.
#pragma once

#include <arrow/io/type_fwd.h>

#include <memory>
#include <span>
#include <string>

#include "cli/output_file.h"
#include "cli/read/columns.h"
#include "cli/read/reader.h"

namespace linkrank::cli {

struct RankColumns {
  bool has_users = false, integer_ids = false, escape_formulas = true;
};

class RankWriter {
 public:
  virtual ~RankWriter() = default;

  // `users` is empty unless the columns have them.
  virtual void write(const Strings& users, const Strings& ids, std::span<const double> ranks) = 0;
  virtual void finish() = 0;
};

// Finishing the writer leaves `output` to be finished.
std::unique_ptr<RankWriter> open_rank_writer(OutputFile& output, const std::string& path,
                                             const RankColumns& columns, Listener& listener);

using Sink = std::shared_ptr<arrow::io::OutputStream>;
enum class ArrowFormat { kParquet, kFile, kStream };

std::unique_ptr<RankWriter> open_csv_writer(Sink sink, char delimiter, bool terminal,
                                            const RankColumns& columns, Listener& listener);
std::unique_ptr<RankWriter> open_arrow_writer(const Sink& sink, ArrowFormat format,
                                              const RankColumns& columns);

}  // namespace linkrank::cli
