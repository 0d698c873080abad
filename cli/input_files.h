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

// For the work that the command line does itself.
unsigned own_threads(const DeviceOptions& options);

Reader make_reader(const DeviceOptions& options, const TextOptions& text, Console& console);

InputFiles read_files(const RankOptions& options, Console& console);

}  // namespace linkrank::cli
