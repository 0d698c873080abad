#pragma once

#include <memory>

#include "impl/exec/cpu.h"
#include "impl/graph/links.h"

namespace linkrank {

// The batches that made a graph, in host memory, from which it is rebuilt if its GPU is lost. Each
// version of the graph adds one entry and shares the earlier ones.
class LinkLog {
 public:
  LinkLog(std::shared_ptr<const LinkLog> earlier, LinkBatch batch)
      : earlier_(std::move(earlier)), batch_(std::move(batch)) {}
  ~LinkLog();
  LinkLog(const LinkLog&) = delete;
  LinkLog& operator=(const LinkLog&) = delete;

  // A copy of all batches, oldest first.
  LinkBatch concatenate(Cpu& cpu, const GraphShape& shape) const;

 private:
  std::shared_ptr<const LinkLog> earlier_;
  LinkBatch batch_;
};

}  // namespace linkrank
