#pragma once

#include <memory>

#include "impl/exec/cpu/cpu.h"
#include "impl/graph/links.h"

namespace linkrank {

// The batches that made a graph, in host memory, from which it is rebuilt if its GPU is lost. Each
// version of the graph adds one entry and shares the earlier ones.
class LinkLog {
 public:
  LinkLog(std::shared_ptr<const LinkLog> earlier, LinkBatch batch)
      : earlier_(std::move(earlier)),
        batch_(std::move(batch)),
        size_(batch_.sources.size() + (earlier_ ? earlier_->size_ : 0)) {}
  ~LinkLog();
  LinkLog(const LinkLog&) = delete;
  LinkLog& operator=(const LinkLog&) = delete;

  // Links in all batches, repeats included.
  u64 size() const { return size_; }

  // A copy of all batches, oldest first.
  LinkBatch concatenate(Cpu& cpu, const GraphShape& shape) const;

 private:
  std::shared_ptr<const LinkLog> earlier_;
  LinkBatch batch_;
  u64 size_;
};

}  // namespace linkrank
