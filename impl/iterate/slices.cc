#include "impl/iterate/slices.h"

#include "impl/exec/marking.h"
#include "impl/exec/rows.h"
#include "impl/ordered_sum/cuts.h"
#ifdef __CUDACC__
#include "impl/iterate/slice_walk.cuh"
#endif

namespace linkrank {
namespace {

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
  exec.for_each(
      slices.slices_of(rows.labels.rows) * kLanes,
      [=] __device__(u64 lane) {
        u64 pair = rows.first(slices.tiled_rows + lane);
        for (u64 slice = lane / kLanes; slice < all; slice += slices.per_segment) {
          const u32 length = slices.lengths[slice * kLanes + lane % kLanes];
          SliceWalk(slices.group_starts[slices.tiled_rows + slice], length)
              .fill(slots.data(), [&](u32 term) { return value(pair + term); });
          pair += length;
        }
      },
      kLanes);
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
  // The longest step comes first, so that a GPU has work while the others are queued.
  fill_slices(exec, rows, slices, slots, value);
  exec.for_each(1, [=] LINKRANK_KERNEL(u64) { slots[slots.size() - 1] = padding; });
  for_each_entry(exec, starts, slices.tiled_slots, [=] LINKRANK_KERNEL(u64 row, u64 slot) {
    const u64 within = slot - starts[row];
    const u64 in_tile = within % kTileSlots;
    const u32 depth = Slices::depth(slot - in_tile, starts[row + 1]);
    const u64 term = within - in_tile + within % kLanes * depth + in_tile / kLanes;
    slots[slot] = term < rows.length(row) ? value(rows.first(row) + term) : padding;
  });
  return slots;
}

}  // namespace

template <class Exec>
Slices arrange_slices(Exec& exec, const Pairs& pairs, const SlicePlan& plan, const Buffer<u8>& idle,
                      Labels& labels) {
  Slices slices{.segments = plan.segments,
                .weighing = plan.weighing,
                .cached = plan.cached,
                .wide = plan.wide};
  labels = label_columns(exec, pairs, plan,
                         plan.weighing == Weighing::kProducts ? idle : Buffer<u8>{}, slices);
  const RowPairs rows{pairs, labels};
  slices.per_segment = slices.slices_of(pairs.rows());
  slices.lengths = lane_lengths(exec, rows, slices);
  const Buffer<u64> starts = slices.group_starts = place_groups(exec, rows, slices);
  // One trip to the host brings all that it needs, and it makes few cuts sooner than a GPU does.
  const u32 cut_rows = slices.cut_rows, tiled_rows = slices.tiled_rows;
  const Buffer<u64> known = to_host(
      exec, tabulate<u64>(exec, cut_rows + 3, [=] LINKRANK_KERNEL(u64 i) {
        return starts[i <= cut_rows ? i : i == cut_rows + 1 ? tiled_rows : starts.size() - 1];
      }));
  slices.tiled_slots = known[cut_rows + 1];
  slices.slots = known[cut_rows + 2];

  const Buffer<u32> of_columns = labels.of_columns;
  const Marks odd = slices.by_source() ? pairs.odd : Marks{};
  const Buffer<u32> odd_sources = slices.odd_sources = exec.template allocate<u32>(odd.count);
  for_each_mark(exec, odd, [=] LINKRANK_KERNEL(u64 pair, u64 place) {
    odd_sources[place] = of_columns[pairs.sources[pair]];
  });
  const u64 columns = pairs.columns;
  const u32* const sources = pairs.sources.data();
  if (slices.by_source()) slices.padding = static_cast<u32>(columns + odd.count);
  slices.sources = fill_slots(exec, rows, slices, slices.padding, [=] LINKRANK_KERNEL(u64 pair) {
    const u32 label = of_columns[sources[pair]];
    return odd.has(pair) ? static_cast<u32>(columns + odd.before(pair)) : label;
  });
  slices.cuts = local(
      exec, ordered::cut_rows(exec.host(), known.slice(0, cut_rows + 1), known.slice(1, cut_rows)));
  return slices;
}

template <class Exec>
Buffer<double> slice_weights(Exec& exec, const Pairs& pairs, Slices& slices, const Labels& labels,
                             const Weights& weights) {
  if (!slices.by_source()) {
    return fill_slots(exec, {pairs, labels}, slices, 0.0,
                      [=] LINKRANK_KERNEL(u64 pair) { return weights.of(pairs, pair); });
  }
  const u64 count = u64{slices.padding} + 1;
  const bool coded = slices.weighing == Weighing::kSources;
  const WeightCodes codes = coded ? WeightCodes(count) : WeightCodes();
  const Buffer<u16> by_label = exec.template allocate<u16>(coded ? count : 0);
  const Buffer<double> all =
      tabulate<double>(exec, count + (coded ? codes.count() : 0), [=] LINKRANK_KERNEL(u64 label) {
        if (label >= count) return WeightCodes::weight_of(static_cast<u32>(label - count));
        const u64 odd = label - pairs.columns;
        double weight = odd < pairs.odd.count ? weights.odd[odd] : 0;
        if (label < pairs.columns && !weights.usual.empty())
          weight = weights.usual[labels.columns[label]];
        if (coded) by_label[label] = static_cast<u16>(codes.code_for(weight));
        return weight;
      });
  if (!coded) return all;

  // Other calls may be reading the slots as they are.
  const Buffer<u32> slots = slices.sources;
  const WeightCodes former = std::exchange(slices.codes, codes);
  slices.sources = tabulate<u32>(exec, slots.size(), [=] LINKRANK_KERNEL(u64 slot) {
    const u32 label = former.label_in(slots[slot]);
    return codes.slot_of(label, by_label[label]);
  });
  return all;
}

LINKRANK_INSTANTIATE(arrange_slices);
LINKRANK_INSTANTIATE(slice_weights);

}  // namespace linkrank
