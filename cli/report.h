// Results as text for people, and as JSON for programs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "capi/linkrank.h"
#include "cli/read/columns.h"

namespace linkrank::cli {

struct TopVertices {
  Strings ids;
  Buffer<std::uint32_t> numbers;
  Buffer<double> ranks;
};

struct Ending {
  std::uint64_t iterations;
  double change;
  bool converged;
};

struct RankReport {
  linkrank_request_options request;
  linkrank_graph_info graph;
  std::uint64_t links_read;
  linkrank_ranking_info ranking;  // of the user who took longest, if there are users
  std::optional<linkrank_tree_info> tree;
  std::optional<linkrank_commitment_info> commitment;
  TopVertices top;  // each user's in turn
  Strings users;
  Buffer<Ending> user_endings;

  std::size_t places() const { return top.ranks.size() / std::max<std::size_t>(users.size(), 1); }
};

std::string top_table(const RankReport& report);
std::string summary(const RankReport& report);
std::string as_json(const RankReport& report);

std::string library_version();

struct DeviceReport {
  std::string version;
  std::uint32_t threads;
  std::vector<std::string> gpus;
  std::string reason;  // why there are none
};

std::string summary(const DeviceReport& report);
std::string as_json(const DeviceReport& report);

}  // namespace linkrank::cli
