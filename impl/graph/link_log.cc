#include "impl/graph/link_log.h"

namespace linkrank {
namespace {

u64 bytes_of(const LinkValues& values) {
  return values.accounts.size() * sizeof(u32) + values.weights.size() * sizeof(u64);
}

}  // namespace

LinkLog::LinkLog(LinkBatch first)
    : first_(std::move(first)),
      bytes_(first_.sources.size() * 2 * sizeof(u32) + bytes_of(first_.values)) {}

LinkLog::LinkLog(std::shared_ptr<const LinkLog> earlier, Changes changes)
    : earlier_(std::move(earlier)),
      changes_(std::move(changes)),
      bytes_(earlier_->bytes_ + changes_.size() * 2 * sizeof(u64) + bytes_of(changes_.values)) {}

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

Layers LinkLog::replay(Cpu& cpu, const GraphShape& shape) const {
  const LinkLog* oldest = this;
  while (oldest->earlier_) oldest = oldest->earlier_.get();
  Layers layers(build_links(cpu, clone(cpu, oldest->first_), shape));
  for (const LinkLog* entry = this; entry != oldest; entry = entry->earlier_.get()) {
    layers.add(cpu, entry->changes_);
  }
  return layers.merged(cpu, shape.vertices);
}

}  // namespace linkrank
