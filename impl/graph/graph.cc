#include "impl/graph/graph.h"

#include "impl/exec/later.h"
#include "impl/graph/estimate.h"
#include "impl/graph/pairs.h"

namespace linkrank {
namespace {

template <class Exec>
bool keeps_log(Exec& exec) {
  return Exec::kIsGpu && exec.host().context().device == Device::kAuto;
}

template <class Exec>
LinkValues to_host(Exec& exec, const LinkValues& values) {
  return {to_host(exec, values.accounts), to_host(exec, values.weights)};
}

template <class Exec>
Changes to_host(Exec& exec, const Changes& changes) {
  const Later keys(exec, changes.keys), before(exec, changes.before);
  const LinkValues values = to_host(exec, changes.values);
  return {SortedLinks{keys.get(exec), values}, before.get(exec)};
}

template <class Exec>
std::shared_ptr<const LinkLog> new_log(Exec& exec, const Links& links) {
  return std::make_shared<LinkLog>(LinkBatch{
      to_host(exec, links.sources), to_host(exec, entry_rows(exec, links.offsets, links.size())),
      to_host(exec, links.values)});
}

}  // namespace

Graph::Graph(const Context& context, const Graph* base, const GraphShape& shape, const Edit& edit,
             Progress* progress) {
  const auto work = [&](auto& exec) {
    shape_ = shape;
    layers_ = nullptr;
    log_ = nullptr;
    exec.host().enter(Phase::kBuild);
    // The least that sorting takes, or the offsets.
    exec.memory().require_room(
        greater(edit.added.sources.length * 2 * (sizeof(u64) + shape_.value_bytes()),
                edit.added.vertices * sizeof(u64)));
    const bool anew = base == nullptr || (base->link_count_ == 0 && edit.only_adds());
    Layers layers = anew ? build(exec, edit.added) : change(exec, *base, edit);
    // Links that come and go, or are sent again and again, must not grow the log without end.
    const bool new_start = log_ && log_->outgrows(link_count_, shape_);
    if (new_start || layers.worth_merging()) layers = layers.merged(exec, shape_.vertices);
    if (new_start) log_ = new_log(exec, layers.base());
    layers_ = std::make_shared<Layers>(std::move(layers));
  };
  home_ =
      dispatch(context, progress, work, base != nullptr ? base->workplace(context) : Placement{});
}

Graph::Graph(const Context& context, const GraphShape& shape, const Links& links,
             Progress* progress)
    : shape_(shape) {
  home_ = dispatch(context, progress, [&](auto& exec) {
    layers_ = nullptr;
    log_ = keeps_log(exec) ? new_log(exec.host(), links) : nullptr;
    layers_ = std::make_shared<Layers>(count(exec, local(exec, links)));
  });
}

Placement Graph::workplace(const Context& context) const {
  if (home_.device == Device::kGpu || merged_.made_on_gpu()) return {};
  const std::shared_ptr<Accelerator> gpu = context.gpu.get_or_retry();
  return gpu && gpu->has_room(estimate_memory(shape_, link_count_)) ? Placement{} : home_;
}

template <class Exec>
Layers Graph::build(Exec& exec, const LinkArrays& arrays) {
  LinkBatch batch;
  if (keeps_log(exec)) {
    const LinkBatch kept =
        as_directed(exec.host(), import_links(exec.host(), arrays, shape_), shape_);
    log_ = std::make_shared<LinkLog>(kept);
    batch = clone(exec, kept);
  } else {
    batch = as_directed(exec, import_links(exec, arrays, shape_), shape_);
  }
  exec.memory().require_room(shape_.vertices * sizeof(u64));
  return count(exec, build_links(exec, std::move(batch), shape_));
}

template <class Exec>
Layers Graph::change(Exec& exec, const Graph& base, const Edit& edit) {
  Layers layers = *base.layers(exec);
  const Edited edited = work_out(exec, layers, edit, shape_);
  if (shape_.vertices > base.shape_.vertices) {
    exec.memory().require_room(shape_.vertices * sizeof(u64));
  }
  link_count_ = base.link_count_ + edited.links_gained;
  pair_count_ = base.pair_count_ + edited.pairs_gained;
  links_removed_ = edited.links_removed;
  const Changes& changes = edited.changes;
  if (keeps_log(exec)) log_ = base.log_ ? base.log_ : new_log(exec.host(), base.links(exec.host()));
  if (log_ && changes.size() > 0) log_ = std::make_shared<LinkLog>(log_, to_host(exec, changes));
  layers.add(exec, changes);
  return layers;
}

template <class Exec>
Layers Graph::count(Exec& exec, Links links) {
  link_count_ = links.size();
  pair_count_ = count_pairs(exec, links);
  return Layers(std::move(links));
}

}  // namespace linkrank
