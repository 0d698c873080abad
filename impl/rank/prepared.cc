#include "impl/rank/prepared.h"

#include "impl/exec/algorithms.h"
#include "impl/graph/bin_shares.h"

namespace linkrank {
namespace {

struct Prepared {
  Links links;  // the graph's, or their reverse
  PairedLinks paired;
  Matrix matrix;
  std::optional<Stakes> stakes;  // on the matrix's back end
};

template <class Exec>
void bring_over(Exec& exec, std::optional<Stakes>& stakes, const GraphShape& shape) {
  if (stakes) stakes->amounts = local(exec, stakes->amounts.slice(0, shape.accounts));
}

template <class Exec>
bool same_stakes(Exec& exec, const std::optional<Stakes>& a, const std::optional<Stakes>& b) {
  if (!a || !b) return !a && !b;
  const Buffer<u64> first = a->amounts;
  const Buffer<u64> second = b->amounts;
  return a->per_account == b->per_account && first.size() == second.size() &&
         count_if(exec, first.size(), [=] LINKRANK_KERNEL(u64 account) {
           return first[account] != second[account];
         }) == 0;
}

template <class Exec>
Links reversed(Exec& exec, const Links& links, const GraphShape& shape) {
  return build_links(exec,
                     {entry_rows(exec, links.offsets, links.size()),
                      links.sources,
                      {clone(exec, links.values.accounts), clone(exec, links.values.weights)}},
                     shape);
}

// Starts from the structure of `old`, if there is one, and lets go of its weights first.
template <class Exec>
Prepared prepare_graph(Exec& exec, const GraphView& graph, std::optional<Stakes> stakes, Form form,
                       u32 width_bits, std::shared_ptr<const Prepared> old) {
  Links links;
  PairedLinks paired;
  Structure structure;
  if (old) {
    links = old->links;
    paired = old->paired;
    structure = static_cast<const Structure&>(old->matrix);
    old = nullptr;
    exec.hold(std::make_shared<Prepared>(Prepared{links, paired, {structure}}));
  } else {
    // At the very least.
    exec.memory().require_room(graph.pair_count * sizeof(u16) + graph.shape.vertices * sizeof(u64));
    links = form == Form::kAmountsReversed ? reversed(exec, graph.links, graph.shape) : graph.links;
    paired = pair_up(exec, links, graph.pair_count);
    bring_over(exec, stakes, graph.shape);  // only now, so that a GPU has work meanwhile
  }
  // Bins do not depend on the weights, so they can come first, and help to work them out.
  if constexpr (!Exec::kIsGpu) {
    if (form == Form::kShares && paired.pairs.odd.count == paired.pairs.size()) {
      if (structure.pairs.offsets.empty()) {
        const Plan plan = choose_plan(exec, paired.pairs, {}, width_bits);
        if (plan.binned) structure = prepare(exec, paired.pairs, plan);
      }
      const std::optional<Weights> shares =
          structure.binned ? weigh_in_bins(exec, links, graph.shape, paired, stakes, structure.bins)
                           : std::nullopt;
      if (shares) {
        return {links, paired, with_weights(exec, structure, *shares, /*in_bins=*/true), stakes};
      }
    }
  }
  const Weights weights = form == Form::kShares
                              ? weigh(exec, links, graph.shape, paired, stakes)
                              : amounts_of(exec, links, graph.shape, paired, stakes);
  if (structure.pairs.offsets.empty()) {
    structure = prepare(exec, paired.pairs, choose_plan(exec, paired.pairs, weights, width_bits),
                        weights.dangling);
  }
  return {links, paired, with_weights(exec, structure, weights), stakes};
}

}  // namespace

template <class Exec>
void Preparations::with_matrix(Exec& exec, const GraphView& graph,
                               const std::optional<Stakes>& stakes, Form form, u32 width_bits,
                               FunctionRef<void(const Matrix&)> use) const {
  std::optional<Stakes> own = stakes;
  const std::shared_ptr<Kept> kept = slot(Exec::kIsGpu, form, width_bits);
  auto prepared = std::static_pointer_cast<const Prepared>(kept->get());
  if (prepared) bring_over(exec, own, graph.shape);
  if (!prepared || !same_stakes(exec, prepared->stakes, own)) {
    kept->set(nullptr);
    prepared = std::make_shared<Prepared>(
        prepare_graph(exec, graph, own, form, width_bits, std::move(prepared)));
  }
  exec.hold(prepared);
  use(prepared->matrix);
  exec.wait();  // other calls will read it on other streams
  kept->set(prepared);
  exec.memory().may_drop(kept);
}

template void Preparations::with_matrix(Backend&, const GraphView&, const std::optional<Stakes>&,
                                        Form, u32, FunctionRef<void(const Matrix&)>) const;

}  // namespace linkrank
