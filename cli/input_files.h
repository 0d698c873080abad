// Reads all the files that `linkrank rank` was given.
#pragma once

#include <string>

#include "cli/options.h"
#include "cli/read/links.h"
#include "cli/requests.h"

namespace linkrank::cli {

struct InputFiles {
  AmountFiles amounts;
  std::string name;  // of the links
  Links links;
};

InputFiles read_files(const RankOptions& options, Console& console);

}  // namespace linkrank::cli
