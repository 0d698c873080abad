// The work that `rank`, `explain` and `verify` share: from files to a ranking, its roots and its
// receipt.
#pragma once

#include "cli/input_files.h"

namespace linkrank::cli {

struct Ranked {
  RequestHandle request;
  RankingHandle ranking;
  CommitmentHandle commitment;  // if one was asked for
};

class Job {
 public:
  // Reads the files and builds the graph.
  Job(const RankOptions& options, Console& console, const Team* team = nullptr);
  Job(const Job&) = delete;

  const NamedGraph& graph() const { return graph_; }
  const AmountFiles& amounts() const { return amounts_; }
  Requests requests() const { return {context_, graph_, amounts_, options_, console_}; }

  // For seeds without users.
  Ranked rank(const Requests& requests) const;
  std::string receipt(const Ranked& ranked) const;

 private:
  const RankOptions& options_;
  Console& console_;
  ContextHandle own_context_;
  const linkrank_context* context_;
  AmountFiles amounts_;
  NamedGraph graph_;
};

void warn_unless_converged(const linkrank_ranking_info& ranking, Console& console);

}  // namespace linkrank::cli
