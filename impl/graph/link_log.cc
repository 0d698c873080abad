#include "impl/graph/link_log.h"

#include "impl/exec/transfer.h"

namespace linkrank {

// A chain has an entry for each of millions of blocks, too many to destroy by recursion. So a
// destructor that runs inside another hands its predecessor to the outer one's loop.
LinkLog::~LinkLog() {
  thread_local std::shared_ptr<const LinkLog>* outer = nullptr;
  if (outer != nullptr) {
    *outer = std::move(earlier_);
    return;
  }
  outer = &earlier_;
  while (earlier_) std::exchange(earlier_, nullptr).reset();
  outer = nullptr;
}

LinkBatch LinkLog::concatenate(Cpu& cpu, const GraphShape& shape) const {
  u64 end = size_;
  LinkBatch all{cpu.allocate<u32>(end), cpu.allocate<u32>(end),
                LinkValues::allocate(cpu, shape, end)};
  const auto place = [&](const auto& part, const auto& whole) {
    if (!part.empty()) copy(cpu, part, whole.slice(end - part.size(), part.size()));
  };
  for (const LinkLog* entry = this; entry != nullptr; entry = entry->earlier_.get()) {
    const LinkBatch& batch = entry->batch_;
    place(batch.sources, all.sources);
    place(batch.targets, all.targets);
    place(batch.values.accounts, all.values.accounts);
    place(batch.values.weights, all.values.weights);
    end -= batch.sources.size();
  }
  return all;
}

}  // namespace linkrank
