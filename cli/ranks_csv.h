#pragma once

#include "cli/console.h"
#include "cli/numbering.h"
#include "cli/output_file.h"

namespace linkrank::cli {

// Writes id,rank for every vertex in the order of their numbers, which is that of the Merkle
// leaves.
void write_ranks(OutputFile& output, const linkrank_ranking* ranking, const Numbering& vertices,
                 bool escape_formulas, Console& console);

}  // namespace linkrank::cli
