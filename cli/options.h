// What the command line asks for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "capi/linkrank.h"
#include "cli/console.h"
#include "cli/documents.h"
#include "cli/read/error.h"
#include "cli/read/reader.h"

namespace linkrank::cli {

struct DeviceOptions {
  linkrank_device device = LINKRANK_AUTO;
  std::uint32_t threads = 0;
  std::uint64_t memory_limit = 0;
  std::uint32_t gpu = 0;
};

// A flag's name without its dashes, and its value if it takes one.
using Flags = std::vector<std::pair<std::string, std::optional<std::string>>>;

// What is left unset takes the library's default.
struct RankOptions : DeviceOptions {
  std::vector<std::string> links;
  TextOptions text;
  TableOptions table;
  std::optional<std::string> stakes, seeds, dangling, start;
  bool stakes_per_link = false;
  linkrank_repeats repeats = LINKRANK_REPEATS_DEFAULT;
  Flags reading;  // those that set `text`, `table` and `repeats`

  linkrank_model model = LINKRANK_PAGERANK;
  std::optional<double> damping, alpha, tolerance;
  std::optional<std::uint64_t> max_iterations;

  std::uint64_t top = 10;
  std::optional<std::string> output, receipt;
  std::optional<linkrank_commitment_scheme> commit;
  bool escape_formulas = true;
  bool json = false;
  bool mpi = false;
  Verbosity verbosity = Verbosity::kNormal;

  std::vector<std::string> inputs() const;
};

struct ExplainOptions {
  RankOptions ranking;
  std::string id;
};

struct ProveOptions : DeviceOptions {
  std::string ranks, id;
  linkrank_commitment_scheme commit = LINKRANK_RFC6962;
};

struct VerifyOptions {
  std::string document;
  RankOptions files;  // and the device; a receipt says the rest
  std::optional<std::string> ranks;
  std::optional<Hash> root;
};

struct InfoOptions {
  bool json = false;
};

// The help or the version.
struct TextToPrint {
  std::string text;
};

using Command = std::variant<RankOptions, ExplainOptions, ProveOptions, VerifyOptions, InfoOptions,
                             TextToPrint>;

struct UsageError : Failure {
  using Failure::Failure;
};

Command parse_command_line(int argc, const char* const* argv);

// Obeys a receipt's flags, and refuses any that is not about reading.
void apply_reading_flags(const Flags& flags, RankOptions& options);

}  // namespace linkrank::cli
