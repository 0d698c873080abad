#include "impl/iterate/slices.h"

#include "impl/exec/rows.h"

namespace linkrank {
namespace {

// Labels the columns that are no rows, then the rows by falling length, and counts each kind.
template <class Exec>
Labels label_columns(Exec& exec, const Pairs& pairs, const SlicePlan& plan, Slices& slices) {
  const u64 longest = exec.template reduce<Max>(
      pairs.rows(), [=] LINKRANK_KERNEL(u64 row) { return pairs.length(row); });
  require(longest < kMaxU32, "a vertex has ", longest, " pairs, which is too many");
  Buffer<u32> keys = tabulate<u32>(exec, pairs.columns, [=] LINKRANK_KERNEL(u64 column) {
    const u64 row = column - pairs.first_row;
    return row < pairs.rows() ? longest + 1 - pairs.length(row) : 0;
  });
  Buffer<u32> columns = sequence<u32>(exec, pairs.columns);
  exec.sort(keys, columns, 0, bits_below(longest + 2));

  const auto first_row = static_cast<u32>(pairs.columns - pairs.rows());
  const Buffer<u32> longer_than =
      to_host(exec, tabulate<u32>(exec, 3, [=] LINKRANK_KERNEL(u64 kind) {
                const u64 lengths[] = {0, plan.sliced, plan.uncut};
                const u64 key = longest + 1 - lesser(longest, lengths[kind]);
                return lower_bound(keys, 0, keys.size(), key) - first_row;
              }));
  slices.tiled_rows = longer_than[1];
  slices.cut_rows = longer_than[2];
  exec.for_each(columns.size(),
                [=] LINKRANK_KERNEL(u64 label) { keys[columns[label]] = static_cast<u32>(label); });
  return {keys, columns, first_row, longer_than[0], first_row + longer_than[0]};
}

// Each slot's value(pair), or `padding`.
template <class T, class Exec, class Value>
Buffer<T> fill_slots(Exec& exec, const Pairs& pairs, const Slices& slices, const Labels& labels,
                     T padding, const Value& value) {
  const Buffer<u64> starts = slices.group_starts;
  const Buffer<T> slots = exec.template allocate<T>(read_last(exec, starts));
  for_each_entry(exec, starts, slots.size(), [=] LINKRANK_KERNEL(u64 group, u64 slot) {
    const u64 within = slot - starts[group];
    const u64 lane = within % kLanes;
    u64 row = slices.first_row(group);
    u64 term = within / kLanes;
    if (group < slices.tiled_rows) {
      const u64 in_tile = within % kTileSlots;
      const u32 depth = Slices::depth(slot - in_tile, starts[group + 1]);
      term = within - in_tile + lane * depth + in_tile / kLanes;
    } else {
      row += lane;
    }
    T result = padding;
    if (row < labels.rows) {
      const u64 given = labels.columns[labels.first_row + row] - pairs.first_row;
      if (term < pairs.length(given)) result = value(pairs.offsets[given] + term);
    }
    slots[slot] = result;
  });
  return slots;
}

// Of the labels from `first` on, moves those that are counted to the front and drops the others.
template <class Exec>
Buffer<u32> close_up(Exec& exec, const Buffer<u32>& labels, u32 first,
                     const Buffer<u32>& counted_before) {
  return tabulate<u32>(exec, labels.size(), [=] LINKRANK_KERNEL(u64 i) -> u32 {
    const u32 label = labels[i];
    if (label < first || label == Slices::kPadding) return label;
    const u32 place = counted_before[label - first];
    if (place == counted_before[label - first + 1]) return Slices::kPadding;
    return first + place;
  });
}

}  // namespace

template <class Exec>
Slices arrange_slices(Exec& exec, const Pairs& pairs, const SlicePlan& plan, Labels& labels) {
  Slices slices;
  labels = label_columns(exec, pairs, plan, slices);
  // A slice is as deep as its first row is long.
  slices.group_starts =
      offsets_of(exec, slices.groups_of(pairs.rows()), [=] LINKRANK_KERNEL(u64 group) {
        const u64 column = labels.columns[labels.first_row + slices.first_row(group)];
        const u64 length = pairs.length(column - pairs.first_row);
        return (group < slices.tiled_rows ? divide_up(length, kLanes) : length) * kLanes;
      });
  slices.sources =
      fill_slots(exec, pairs, slices, labels, u32{Slices::kPadding},
                 [=] LINKRANK_KERNEL(u64 pair) { return labels.of_columns[pairs.sources[pair]]; });
  return slices;
}

template <class Exec>
Buffer<double> slice_weights(Exec& exec, const Pairs& pairs, const Slices& slices,
                             const Labels& labels, const Weights& weights) {
  if (pairs.odd.count != 0 || pairs.size() == 0) {
    return fill_slots(exec, pairs, slices, labels, 0.0,
                      [=] LINKRANK_KERNEL(u64 pair) { return weights.of(pairs, pair); });
  }
  const Buffer<double> by_label = gather(exec, weights.usual, labels.columns);
  return tabulate<double>(exec, slices.sources.size(), [=] LINKRANK_KERNEL(u64 slot) {
    return slices.sources[slot] != Slices::kPadding ? by_label[slices.sources[slot]] : 0.0;
  });
}

template <class Exec>
bool add_rows(Exec& exec, const Buffer<u8>& distinct, Slices& slices, Labels& labels) {
  const Labels old = labels;
  const u64 rowless = old.columns.size() - old.shared;
  const Buffer<u32> added_before = offsets_of<u32>(
      exec, rowless, [=] LINKRANK_KERNEL(u64 i) { return distinct[old.columns[old.shared + i]]; });
  const u32 added = read_last(exec, added_before);
  if (added == 0) return false;

  labels = {close_up(exec, old.of_columns, old.shared, added_before),
            exec.template allocate<u32>(old.shared + added), old.first_row, old.rows + added,
            old.shared + added};
  slices.sources = close_up(exec, slices.sources, old.shared, added_before);
  exec.for_each(old.columns.size(), [=] LINKRANK_KERNEL(u64 column) {
    const u32 label = labels.of(column);
    if (label != labels.shared) labels.columns[label] = static_cast<u32>(column);
  });
  return true;
}

LINKRANK_INSTANTIATE(arrange_slices<Backend>);
LINKRANK_INSTANTIATE(slice_weights<Backend>);
LINKRANK_INSTANTIATE(add_rows<Backend>);

}  // namespace linkrank
