// A file that --output wrote, as the leaves of its trees.
#pragma once

#include "cli/numbering.h"
#include "cli/options.h"

namespace linkrank::cli {

struct RanksFile {
  std::string name;
  Strings ids;
  Buffer<std::uint64_t> values;
  Numbering numbering;  // by row
  bool ascends = true;  // as all files do that are not of a go-cyber export, until they are sorted

  CommitmentHandle commit(linkrank_commitment_scheme scheme) const;
};

RanksFile read_ranks_file(const linkrank_context* context, const std::string& path,
                          const DeviceOptions& options, Console& console);

}  // namespace linkrank::cli
