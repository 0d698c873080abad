#include "impl/iterate/slices.h"

#include "impl/ordered_sum/cuts.h"
#ifdef __CUDACC__
#include "impl/iterate/slice_walk.cuh"
#endif

namespace linkrank {
namespace {

// The keys that put columns in the order of their labels. Columns that are no rows have 0.
class LabelOrder {
 public:
  LabelOrder(const Pairs& pairs, const SlicePlan& plan)
      : tiled_(class_of(lesser<u64>(plan.sliced, 1U << 15))),
        cut_(greater(tiled_, class_of(lesser<u64>(plan.uncut, kMaxU32)))),
        long_(lesser(tiled_, class_of(plan.short_lane))),
        window_(static_cast<u32>(lesser(plan.window, pairs.rows() + 1))),
        long_window_(static_cast<u32>(lesser(plan.long_window, pairs.rows() + 1))),
        first_short_(after(kClasses - tiled_, pairs.rows() / long_window_ + 1, tiled_ - long_)),
        unlinked_(after(first_short_, pairs.rows() / window_ + 1, long_)) {}

  LINKRANK_HOST_DEVICE u32 key(u32 row, u64 length) const {
    const u32 own = class_of(length);
    if (own > tiled_) return kClasses - own;
    if (own > long_) return after(kClasses - own, row / long_window_, tiled_ - long_);
    return own > 0 ? after(first_short_ + long_ - own, row / window_, long_) : unlinked_;
  }

  // The key after the cut, the tiled, the long, and all linked rows.
  LINKRANK_HOST_DEVICE u32 end_of(u64 kind) const {
    const u32 ends[] = {kClasses - cut_, kClasses - tiled_, first_short_, unlinked_};
    return ends[kind];
  }

  int bits() const { return bits_below(u64{unlinked_} + 1); }

 private:
  static constexpr u32 kClasses = 248;

  // Short lengths have a class each; from 16 on there are eight for each doubling.
  LINKRANK_HOST_DEVICE static u32 class_of(u64 length) {
    if (length < 16) return static_cast<u32>(length);
    return static_cast<u32>((bits_of(static_cast<double>(length)) - bits_of(16)) >> 49) + 16;
  }

  LINKRANK_HOST_DEVICE static u32 after(u32 key, u64 windows, u32 classes) {
    return key + static_cast<u32>(windows) * classes;
  }

  u32 tiled_, cut_, long_;  // the last class that is not
  u32 window_, long_window_;
  u32 first_short_, unlinked_;
};

template <class Exec>
Labels label_columns(Exec& exec, const Pairs& pairs, const SlicePlan& plan, Slices& slices) {
  if (pairs.size() >= kMaxU32) {
    const u64 longest = exec.template reduce<Max>(
        pairs.rows(), [=] LINKRANK_KERNEL(u64 row) { return pairs.length(row); });
    require(longest < kMaxU32, "a vertex has ", longest, " pairs, which is too many");
  }
  const LabelOrder order(pairs, plan);
  Buffer<u32> keys = tabulate<u32>(exec, pairs.columns, [=] LINKRANK_KERNEL(u64 column) {
    const u64 row = column - pairs.first_row;
    return row < pairs.rows() ? order.key(static_cast<u32>(row), pairs.length(row)) : 0;
  });
  Buffer<u32> columns = sequence<u32>(exec, pairs.columns);
  exec.sort(keys, columns, 0, order.bits());

  const auto first_row = static_cast<u32>(pairs.columns - pairs.rows());
  const Buffer<u32> ends =
      to_host(exec, tabulate<u32>(exec, 4, [=] LINKRANK_KERNEL(u64 kind) {
                return lower_bound(keys, 0, keys.size(), order.end_of(kind)) - first_row;
              }));
  slices.cut_rows = ends[0];
  slices.tiled_rows = ends[1];
  slices.long_rows = ends[2];
  exec.for_each(columns.size(),
                [=] LINKRANK_KERNEL(u64 label) { keys[columns[label]] = static_cast<u32>(label); });
  return {keys, columns, first_row, ends[3], first_row + ends[3]};
}

// Where the pairs of each row are, in the labels' order. Rows past the last have none.
struct RowPairs {
  Pairs pairs;
  Labels labels;

  LINKRANK_HOST_DEVICE u64 first(u64 row) const { return offset(row, 0); }
  LINKRANK_HOST_DEVICE u64 length(u64 row) const { return offset(row, 1) - first(row); }

  LINKRANK_HOST_DEVICE u64 offset(u64 row, u64 after) const {
    if (row >= labels.rows) return 0;
    return pairs.offsets[labels.columns[labels.first_row + row] - pairs.first_row + after];
  }
};

template <class Exec>
Buffer<u16> lane_lengths(Exec& exec, const RowPairs& rows, const Slices& slices) {
  const u64 lanes = slices.per_segment * kLanes;
  const Buffer<u16> lengths = exec.template allocate<u16>(lanes * slices.segments);
  const u64 width = divide_up(rows.pairs.columns, slices.segments);
  exec.for_each(lanes, [=] LINKRANK_KERNEL(u64 lane) {
    u64 first = rows.first(slices.tiled_rows + lane);
    const u64 end = first + rows.length(slices.tiled_rows + lane);
    for (u64 done = 1; done <= slices.segments; ++done) {
      const u64 next =
          done == slices.segments ? end : lower_bound(rows.pairs.sources, first, end, done * width);
      lengths[(done - 1) * lanes + lane] = static_cast<u16>(next - first);
      first = next;
    }
  });
  return lengths;
}

template <class Exec>
Buffer<u64> place_groups(Exec& exec, const RowPairs& rows, const Slices& slices) {
  const u64 groups = slices.tiled_rows + slices.per_segment * slices.segments;
  return offsets_of(exec, groups, [=] LINKRANK_KERNEL(u64 group) {
    if (group < slices.tiled_rows) return divide_up(rows.length(group), kLanes) * kLanes;
    u64 slots = 0;
    for (u64 lane = 0; lane < kLanes; ++lane) {
      slots += slices.lengths[(group - slices.tiled_rows) * kLanes + lane];
    }
    return slots;
  });
}

template <class Exec, class T, class Value>
void fill_slices(Exec& exec, const RowPairs& rows, const Slices& slices, const Buffer<T>& slots,
                 const Value& value) {
  const u64 all = slices.per_segment * slices.segments;
#ifdef __CUDACC__
  exec.for_each(slices.slices_of(rows.labels.rows) * kLanes, [=] __device__(u64 lane) {
    u64 pair = rows.first(slices.tiled_rows + lane);
    for (u64 slice = lane / kLanes; slice < all; slice += slices.per_segment) {
      const u32 length = slices.lengths[slice * kLanes + lane % kLanes];
      SliceWalk(slices.group_starts[slices.tiled_rows + slice], length)
          .fill(slots.data(), [&](u32 term) { return value(pair + term); });
      pair += length;
    }
  });
#else
  const auto fill = [&](u64 first_slice) {
    u64 pairs[kLanes];
    for (u64 lane = 0; lane < kLanes; ++lane) {
      pairs[lane] = rows.first(slices.tiled_rows + first_slice * kLanes + lane);
    }
    for (u64 slice = first_slice; slice < all; slice += slices.per_segment) {
      slices.walk(slice, [&](u64 lane, u64 slot) { slots[slot] = value(pairs[lane]++); });
    }
  };
  exec.for_each(slices.slices_of(rows.labels.rows), fill, kLanes);
#endif
}

// Each slot's value(pair), or `padding`.
template <class T, class Exec, class Value>
Buffer<T> fill_slots(Exec& exec, const RowPairs& rows, const Slices& slices, T padding,
                     const Value& value) {
  const Buffer<u64> starts = slices.group_starts.slice(0, slices.tiled_rows + 1);
  const Buffer<T> slots = exec.template allocate<T>(slices.slots + 1);
  exec.for_each(1, [=] LINKRANK_KERNEL(u64) { slots[slots.size() - 1] = padding; });
  for_each_entry(exec, starts, slices.tiled_slots, [=] LINKRANK_KERNEL(u64 row, u64 slot) {
    const u64 within = slot - starts[row];
    const u64 in_tile = within % kTileSlots;
    const u32 depth = Slices::depth(slot - in_tile, starts[row + 1]);
    const u64 term = within - in_tile + within % kLanes * depth + in_tile / kLanes;
    slots[slot] = term < rows.length(row) ? value(rows.first(row) + term) : padding;
  });
  fill_slices(exec, rows, slices, slots, value);
  return slots;
}

// Of the labels from `first` on, moves those that are counted to the front and makes the
// others one.
template <class Exec>
Buffer<u32> close_up(Exec& exec, const Buffer<u32>& labels, u32 first,
                     const Buffer<u32>& counted_before) {
  return tabulate<u32>(exec, labels.size(), [=] LINKRANK_KERNEL(u64 i) -> u32 {
    const u32 label = labels[i];
    if (label < first || label == kMaxU32) return label;
    const u32 place = counted_before[label - first];
    if (place == counted_before[label - first + 1])
      return first + counted_before[counted_before.size() - 1];
    return first + place;
  });
}

}  // namespace

template <class Exec>
Slices arrange_slices(Exec& exec, const Pairs& pairs, const SlicePlan& plan, Labels& labels) {
  Slices slices{.segments = plan.segments, .weighing = plan.weighing, .footprint = plan.footprint};
  if (slices.by_source()) slices.padding = static_cast<u32>(pairs.columns + pairs.odd.count);
  labels = label_columns(exec, pairs, plan, slices);
  const RowPairs rows{pairs, labels};
  slices.per_segment = slices.slices_of(pairs.rows());
  slices.lengths = lane_lengths(exec, rows, slices);
  const Buffer<u64> starts = slices.group_starts = place_groups(exec, rows, slices);
  const u32 tiled_rows = slices.tiled_rows;
  const Buffer<u64> ends = to_host(exec, tabulate<u64>(exec, 2, [=] LINKRANK_KERNEL(u64 all) {
                                     return starts[all != 0 ? starts.size() - 1 : tiled_rows];
                                   }));
  slices.tiled_slots = ends[0];
  slices.slots = ends[1];
  slices.cuts = ordered::cut_rows(exec, slices.cut_rows, [=] LINKRANK_KERNEL(u64 row) {
    return ordered::Stretch{starts[row], starts[row + 1]};
  });

  const Buffer<u32> of_columns = labels.of_columns;
  const Buffer<u32> odd_sources =
      exec.template allocate<u32>(slices.by_source() ? pairs.odd.count : 0);
  slices.odd_sources = odd_sources;
  slices.sources = fill_slots(exec, rows, slices, slices.padding, [=] LINKRANK_KERNEL(u64 pair) {
    const u32 label = of_columns[pairs.sources[pair]];
    if (odd_sources.empty() || !pairs.odd.has(pair)) return label;
    odd_sources[pairs.odd.before(pair)] = label;
    return static_cast<u32>(pairs.columns + pairs.odd.before(pair));
  });
  return slices;
}

template <class Exec>
Buffer<double> slice_weights(Exec& exec, const Pairs& pairs, const Slices& slices,
                             const Labels& labels, const Weights& weights) {
  if (!slices.by_source()) {
    return fill_slots(exec, {pairs, labels}, slices, 0.0,
                      [=] LINKRANK_KERNEL(u64 pair) { return weights.of(pairs, pair); });
  }
  return tabulate<double>(exec, u64{slices.padding} + 1, [=] LINKRANK_KERNEL(u64 label) {
    const u64 odd = label - pairs.columns;
    if (label >= pairs.columns) return odd < pairs.odd.count ? weights.odd[odd] : 0;
    return weights.usual.empty() ? 0 : weights.usual[labels.columns[label]];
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
