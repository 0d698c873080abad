#pragma once

#include <memory>
#include <mutex>

#include "impl/exec/dispatch.h"
#include "impl/graph/edits.h"
#include "impl/graph/link_log.h"

namespace linkrank {

// Immutable links that stay on the back end that built them. Under device `auto` they outlive a
// GPU, and go to one that has room again.
class Graph {
 public:
  // Stands in for a graph that is spread over a group, and must not be asked for links.
  Graph(const GraphShape& shape, u64 links, u64 pairs)
      : shape_(shape), home_{Device::kCpu}, link_count_(links), pair_count_(pairs) {}

  // Builds a graph of the added links; or, given a `base`, that graph as edited.
  Graph(const Context& context, const Graph* base, const GraphShape& shape, const Edit& edit,
        Progress* progress);

  // Takes over sorted rows in host memory.
  Graph(const Context& context, const GraphShape& shape, const Links& links, Progress* progress);

  const GraphShape& shape() const { return shape_; }
  const Placement& home() const { return home_; }
  u64 link_count() const { return link_count_; }
  u64 pair_count() const { return pair_count_; }
  u64 links_removed() const { return links_removed_; }  // by the edit that made it

  // Where long work should run: at home, unless that is the CPU and the GPU has room by now.
  Placement workplace(const Context& context) const;

  // These two are for work dispatched with either. At home, this one never waits for a merge.
  template <class Exec>
  std::shared_ptr<const Layers> layers(Exec& exec) const {
    return away<Exec>() ? merged(exec) : unmerged(exec);
  }

  template <class Exec>
  const Links& links(Exec& exec) const {
    return merged(exec)->base();
  }

 private:
  template <class Exec>
  bool away() const {
    return Exec::kIsGpu != (home_.device == Device::kGpu);
  }

  // The merged links take the place of the layers, so that later versions start from them.
  template <class Exec>
  const std::shared_ptr<const Layers>& merged(Exec& exec) const {
    return merged_.get(exec, [&] {
      if (away<Exec>()) return std::make_shared<const Layers>(brought_to(exec));
      auto whole = std::make_shared<const Layers>(
          unmerged(exec)->merged(exec, shape_.vertices, link_count_));
      exec.wait();
      const std::lock_guard lock(mutex_);
      layers_ = whole;
      return whole;
    });
  }

  template <class Exec>
  Layers brought_to(Exec& exec) const {
    if constexpr (Exec::kIsGpu) {
      return Layers(local(exec, links(exec.host())));
    } else {
      return log_->replay(exec, shape_);
    }
  }

  template <class Exec>
  std::shared_ptr<const Layers> unmerged(Exec& exec) const {
    const std::lock_guard lock(mutex_);
    exec.hold(layers_);
    return layers_;
  }

  template <class Exec>
  Layers build(Exec& exec, const LinkArrays& arrays);
  template <class Exec>
  Layers change(Exec& exec, const Graph& base, const Edit& edit);
  template <class Exec>
  Layers count(Exec& exec, Links links);

  GraphShape shape_;
  Placement home_;
  u64 link_count_ = 0;
  u64 pair_count_ = 0;
  u64 links_removed_ = 0;
  std::shared_ptr<const LinkLog> log_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const Layers> layers_;
  Lazy<std::shared_ptr<const Layers>> merged_;
};

}  // namespace linkrank
