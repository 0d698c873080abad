#include "impl/graph/graph.h"

#include "impl/exec/transfer.h"
#include "impl/graph/pairs.h"

namespace linkrank {

Graph::Graph(const Context& context, const Graph* base, GraphShape shape, const LinkArrays& arrays,
             Progress* progress) {
  home_ = dispatch(
      context, progress,
      [&](auto& exec) {
        shape_ = shape;
        links_ = {};
        log_ = nullptr;
        build(exec, base, arrays);
      },
      base != nullptr ? base->home_ : Placement{});
}

template <class Exec>
void Graph::build(Exec& exec, const Graph* base, const LinkArrays& arrays) {
  exec.host().enter(Phase::kBuild);
  // The least that sorting takes, or the offsets.
  exec.memory().require_room(
      greater(arrays.sources.length * 2 * (sizeof(u64) + shape_.value_bytes()),
              arrays.vertices * sizeof(u64)));
  LinkBatch batch;
  if (Exec::kIsGpu && exec.host().context().device == Device::kAuto) {
    const LinkBatch kept = import_links(exec.host(), arrays, shape_);
    log_ = base != nullptr ? base->log_ : nullptr;
    if (!log_ || !kept.sources.empty()) log_ = std::make_shared<LinkLog>(log_, kept);
    batch = {clone(exec, kept.sources),
             clone(exec, kept.targets),
             {clone(exec, kept.values.accounts), clone(exec, kept.values.weights)}};
  } else {
    batch = import_links(exec, arrays, shape_);
  }
  exec.memory().require_room(shape_.vertices * sizeof(u64));
  links_ = base != nullptr ? extend_links(exec, base->links(exec), std::move(batch), shape_)
                           : build_links(exec, std::move(batch), shape_);
  pair_count_ = count_pairs(exec, links_);

  // Links that are sent again and again must not grow the log without end.
  if (log_ && log_->size() > 2 * links_.size()) {
    log_ = std::make_shared<LinkLog>(
        nullptr,
        LinkBatch{to_host(exec, links_.sources),
                  to_host(exec, entry_rows(exec, links_.offsets, links_.size())),
                  {to_host(exec, links_.values.accounts), to_host(exec, links_.values.weights)}});
  }
}

}  // namespace linkrank
