#include "impl/rank/sliced_matrix.h"

#include "impl/exec/rows.h"

namespace linkrank {
namespace {

// Sorts the vertices by falling length, and counts the rows of each kind.
template <class Exec>
Buffer<u32> order_rows(Exec& exec, const Buffer<u64>& offsets, const Buffer<u8>& distinct,
                       RowLimits limits, SlicedMatrix& matrix) {
  const u64 vertices = offsets.size() - 1;
  const u64 longest = exec.template reduce<Max>(
      vertices, [=] LINKRANK_KERNEL(u64 vertex) { return offsets[vertex + 1] - offsets[vertex]; });
  require(longest < kMaxU32, "a vertex has ", longest, " pairs, which is too many");
  Buffer<u32> keys = tabulate<u32>(exec, vertices, [=] LINKRANK_KERNEL(u64 vertex) {
    const u64 length = offsets[vertex + 1] - offsets[vertex];
    return length > 0 || (!distinct.empty() && distinct[vertex] != 0) ? longest - length
                                                                      : longest + 1;
  });
  Buffer<u32> order = sequence<u32>(exec, vertices);
  exec.sort(keys, order, 0, bits_below(longest + 2));

  const Buffer<u32> counts = to_host(
      exec, tabulate<u32>(exec, 4, [=] LINKRANK_KERNEL(u64 kind) {
        const u64 bounds[] = {longest + 1, longest, longest - lesser(longest, limits.sliced),
                              longest - lesser(longest, limits.uncut)};
        return lower_bound(keys, 0, vertices, bounds[kind]);
      }));
  matrix.rows = counts[0];
  matrix.linked_rows = counts[1];
  matrix.tiled_rows = counts[2];
  matrix.cut_rows = counts[3];
  return order;
}

template <class Exec>
void fill(Exec& exec, const Pairs& pairs, const SlicedGraph& layout) {
  const SlicedMatrix matrix = layout.matrix;
  const Relabelling relabelling = layout.relabelling;
  for_each_entry(
      exec, matrix.group_starts, matrix.columns.size(), [=] LINKRANK_KERNEL(u64 group, u64 slot) {
        const u64 within = slot - matrix.group_starts[group];
        const u64 lane = within % kLanes;
        u64 row = group;
        u64 term = within / kLanes;
        if (group < matrix.tiled_rows) {
          const u64 in_tile = within % kTileSlots;
          const u32 depth = SlicedMatrix::depth(slot - in_tile, matrix.group_starts[group + 1]);
          term = within - in_tile + lane * depth + in_tile / kLanes;
        } else {
          row = matrix.tiled_rows + (group - matrix.tiled_rows) * kLanes + lane;
        }

        u32 column = 0;
        double weight = 0;
        if (row < matrix.rows) {
          const u32 vertex = relabelling.vertices[row];
          if (const u64 pair = pairs.offsets[vertex] + term;
              pair < pairs.offsets[u64{vertex} + 1]) {
            column = relabelling.labels[pairs.sources[pair]];
            weight = pairs.weights[pair];
          }
        }
        matrix.columns[slot] = column;
        matrix.weights[slot] = weight;
      });
}

}  // namespace

template <class Exec>
SlicedGraph lay_out(Exec& exec, const Pairs& pairs, const Buffer<u8>& distinct, RowLimits limits) {
  SlicedMatrix matrix;
  const Buffer<u64> offsets = pairs.offsets;
  const Buffer<u32> order = order_rows(exec, offsets, distinct, limits, matrix);
  const u64 rows = matrix.rows;
  const u64 tiled = matrix.tiled_rows;

  const Buffer<u32> labels = exec.template allocate<u32>(order.size());
  exec.for_each(order.size(), [=] LINKRANK_KERNEL(u64 place) {
    labels[order[place]] = static_cast<u32>(lesser(place, rows));
  });

  // A slice is as deep as its first row is long.
  matrix.group_starts =
      offsets_of(exec, tiled + divide_up(rows - tiled, kLanes), [=] LINKRANK_KERNEL(u64 group) {
        const u64 vertex = order[group < tiled ? group : tiled + (group - tiled) * kLanes];
        const u64 length = offsets[vertex + 1] - offsets[vertex];
        return (group < tiled ? divide_up(length, kLanes) : length) * kLanes;
      });
  const u64 slots = read_last(exec, matrix.group_starts);
  matrix.columns = exec.template allocate<u32>(slots);
  matrix.weights = exec.template allocate<double>(slots);

  SlicedGraph layout{matrix, {labels, order.slice(0, rows)}};
  fill(exec, pairs, layout);
  return layout;
}

LINKRANK_INSTANTIATE(lay_out<Backend>);

}  // namespace linkrank
