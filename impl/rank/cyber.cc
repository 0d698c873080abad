#include "impl/rank/iteration.h"

namespace linkrank {

template <class Exec>
Ranks rank_cyber(Exec& exec, Pairs&& pairs, const Request& request, const Buffer<double>& start) {
  // From the usual start, a vertex without in-links keeps the base rank for good.
  const SlicedGraph layout = lay_out(exec, pairs, filled(exec, start.size(), u8{1}),
                                     Product<Exec>::limits(exec, pairs.sources.size(), 1));
  pairs = {};
  const CyberModel model =
      CyberModel::of(request.damping, layout.relabelling.labels.size(), layout.matrix.linked_rows);
  const Buffer<u32> vertices = layout.relabelling.vertices;
  Buffer<double> ranks =
      tabulate<double>(exec, vertices.size() + 1, [=] LINKRANK_KERNEL(u64 label) {
        return start.empty() || label == vertices.size() ? model.base : start[vertices[label]];
      });
  return iterate(exec, layout, model, std::move(ranks), 1, request).front();
}

LINKRANK_INSTANTIATE(rank_cyber<Backend>);

}  // namespace linkrank
