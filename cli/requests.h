// The library's requests, from the user's flags and files.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "cli/named_graph.h"
#include "cli/options.h"
#include "cli/read/amounts.h"

namespace linkrank::cli {

struct AmountFiles {
  std::optional<Stakes> stakes;
  std::optional<Seeds> seeds, dangling;
  std::optional<StartingRanks> start;
};

class Requests {
 public:
  // Looks the files' ids up, and fails if one is lacking.
  Requests(const linkrank_context* context, const NamedGraph& graph, const AmountFiles& files,
           const RankOptions& options, Listener& listener);

  const linkrank_request_options& options() const { return options_; }

  // How many rows of the stakes' file are for accounts without links.
  std::uint64_t unused_stakes() const {
    return files_.stakes ? files_.stakes->ids.size() - stakes_.size() : 0;
  }

  // With all that the files give, but as yet without seeds.
  RequestHandle make() const;

  // Adds these rows of the seeds' file as one set.
  void add_seeds(linkrank_request* request, std::span<const std::size_t> rows) const;

 private:
  const linkrank_context* context_;
  const AmountFiles& files_;
  linkrank_request_options options_;
  linkrank_stake_basis basis_;
  Buffer<std::uint64_t> stakes_;
  Buffer<std::int64_t> seed_vertices_, dangling_vertices_;
  Buffer<double> start_;
};

}  // namespace linkrank::cli
