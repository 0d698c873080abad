#pragma once

#include <memory>

#include "impl/exec/cpu/cpu.h"
#include "impl/graph/layers.h"

namespace linkrank {

// A graph's first links and its changes since, in host memory, from which it is rebuilt if its GPU
// is lost. Each version of the graph adds one entry and shares the earlier ones.
class LinkLog {
 public:
  explicit LinkLog(LinkBatch first);
  LinkLog(std::shared_ptr<const LinkLog> earlier, Changes changes);
  ~LinkLog();
  LinkLog(const LinkLog&) = delete;
  LinkLog& operator=(const LinkLog&) = delete;

  // Whether it takes over twice the memory of a new log of the graph's `links`.
  bool outgrows(u64 links, const GraphShape& shape) const {
    return bytes_ > 2 * links * (2 * sizeof(u32) + shape.value_bytes());
  }

  Layers replay(Cpu& cpu, const GraphShape& shape) const;

 private:
  std::shared_ptr<const LinkLog> earlier_;
  LinkBatch first_;  // in the oldest entry
  Changes changes_;  // in the others
  u64 bytes_;
};

}  // namespace linkrank
