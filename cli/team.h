// The processes of one `linkrank rank --mpi`.
#pragma once

#include <functional>

#include "capi/linkrank.hpp"
#include "cli/options.h"
#include "cli/read/links.h"

namespace linkrank::cli {

// A failure that has been printed already.
struct Reported {};

class Team {
 public:
  // Starts MPI, and calls `work` with the options that hold for this process. A failure anywhere is
  // printed by process 0, and thrown as Reported in all.
  static void run(RankOptions options,
                  const std::function<void(const Team&, const RankOptions&)>& work);

  bool leads() const { return process_ == 0; }
  const linkrank_context* context() const { return context_; }

  // Files go out in order, so that a later row is a later process's.
  bool reads(std::size_t file, std::size_t files) const {
    return file * processes_ / files == process_;
  }

  // Each process's value, which is below 2^44.
  std::vector<std::uint64_t> gather(std::uint64_t value) const;

  // Gives every process's links the columns and types that one process would have read.
  void match(Links& links) const;

 private:
  std::uint32_t process_ = 0, processes_ = 1;
  ContextHandle context_;
};

}  // namespace linkrank::cli
