// Reads all the files that `linkrank rank` was given.
#pragma once

#include <string>

#include "cli/options.h"
#include "cli/read/links.h"
#include "cli/requests.h"
#include "cli/team.h"

namespace linkrank::cli {

struct InputFiles {
  AmountFiles amounts;
  std::string name;  // of the links
  Links links;
};

// For the work that the command line does itself.
unsigned own_threads(const DeviceOptions& options);

Reader make_reader(const DeviceOptions& options, const TextOptions& text, Console& console);

// In a team, only this process's share of the links.
InputFiles read_files(const RankOptions& options, Console& console, const Team* team);

}  // namespace linkrank::cli
