#pragma once

#include "tools/cli/console.h"
#include "tools/cli/numbering.h"
#include "tools/cli/output_file.h"

namespace linkrank::cli {

// Writes id,rank for every vertex in the order of their numbers, which is that of the Merkle
// leaves.
void write_ranks(OutputFile& output, const linkrank_ranking* ranking, const Numbering& vertices,
                 bool escape_formulas, Console& console);

}  // namespace linkrank::cli
