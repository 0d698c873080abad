// Results as text for people, and as JSON for programs.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "capi/linkrank.h"

namespace linkrank::cli {

struct RankedVertex {
  std::string id;
  std::uint32_t number;
  double rank;
};

struct RankReport {
  linkrank_request_options request;
  linkrank_graph_info graph;
  std::uint64_t links_read;
  linkrank_ranking_info ranking;
  linkrank_tree_info tree;
  std::vector<RankedVertex> top;
};

std::string top_table(const RankReport& report);
std::string summary(const RankReport& report);
std::string as_json(const RankReport& report);

struct DeviceReport {
  std::string version;
  std::uint32_t threads;
  std::vector<std::string> gpus;
  std::string reason;  // why there are none
};

std::string summary(const DeviceReport& report);
std::string as_json(const DeviceReport& report);

}  // namespace linkrank::cli
