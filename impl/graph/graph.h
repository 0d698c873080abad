#pragma once

#include <memory>

#include "impl/exec/dispatch.h"
#include "impl/exec/lazy.h"
#include "impl/graph/link_log.h"
#include "impl/graph/links.h"
#include "impl/graph/lookup.h"

namespace linkrank {

// Immutable links that stay on the back end that built them, and outlive a GPU under device `auto`.
class Graph {
 public:
  // Builds a graph; or, given a `base`, that graph with more links.
  Graph(const Context& context, const Graph* base, GraphShape shape, const LinkArrays& arrays,
        Progress* progress);

  const GraphShape& shape() const { return shape_; }
  const Placement& home() const { return home_; }
  u64 link_count() const { return links_.size(); }
  u64 pair_count() const { return pair_count_; }

  // For work dispatched with home().
  template <class Exec>
  const Links& links(Exec& exec) const {
    if (Exec::kIsGpu || home_.device == Device::kCpu) return links_;
    Cpu& cpu = exec.host();
    return rebuilt_.get(cpu,
                        [&] { return build_links(cpu, log_->concatenate(cpu, shape_), shape_); });
  }

  template <class Exec>
  const OutLinks& out_links(Exec& exec) const {
    return out_links_.get(exec, [&] { return index_out_links(exec, links(exec)); });
  }

 private:
  template <class Exec>
  void build(Exec& exec, const Graph* base, const LinkArrays& arrays);

  GraphShape shape_;
  Placement home_;
  Links links_;
  u64 pair_count_ = 0;
  std::shared_ptr<const LinkLog> log_;
  Lazy<Links> rebuilt_;
  Lazy<OutLinks> out_links_;
};

}  // namespace linkrank
