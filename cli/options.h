// What the command line asks for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "capi/linkrank.h"
#include "cli/console.h"
#include "cli/read/error.h"
#include "cli/read/reader.h"

namespace linkrank::cli {

// What is left unset takes the library's default.
struct RankOptions {
  std::vector<std::string> links;
  TextOptions text;
  TableOptions table;
  std::optional<std::string> stakes, seeds, start;
  bool stakes_per_link = false;
  linkrank_repeats repeats = LINKRANK_REPEATS_DEFAULT;

  linkrank_model model = LINKRANK_PAGERANK;
  std::optional<double> damping, tolerance;
  std::optional<std::uint64_t> max_iterations;

  linkrank_device device = LINKRANK_AUTO;
  std::uint32_t threads = 0;
  std::uint64_t memory_limit = 0;

  std::uint64_t top = 10;
  std::optional<std::string> output;
  bool escape_formulas = true;
  bool json = false;
  Verbosity verbosity = Verbosity::kNormal;

  std::vector<std::string> inputs() const;
};

struct InfoOptions {
  bool json = false;
};

// The help or the version.
struct TextToPrint {
  std::string text;
};

using Command = std::variant<RankOptions, InfoOptions, TextToPrint>;

struct UsageError : Failure {
  using Failure::Failure;
};

Command parse_command_line(int argc, const char* const* argv);

}  // namespace linkrank::cli
