#pragma once

#include "cli/options.h"

namespace linkrank::cli {

void run(const RankOptions& options);
void run(const ExplainOptions& options);
void run(const ProveOptions& options);
void run(const VerifyOptions& options);
void run(const InfoOptions& options);

}  // namespace linkrank::cli
