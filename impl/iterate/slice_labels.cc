// The order of the slices' rows.
#include "impl/exec/algorithms.h"
#include "impl/exec/gpu/tuning.h"
#include "impl/exec/later.h"
#include "impl/iterate/slices.h"

namespace linkrank {
namespace {

// The keys that put columns in the order of their labels. Columns that are no rows have 0.
class LabelOrder {
 public:
  LabelOrder(const Pairs& pairs, const SlicePlan& plan)
      : length_bits_(plan.local ? bits_below(gpu_tuning::kLaneDepth) : 0),
        tiled_(class_of(lesser<u64>(plan.sliced, 1U << 15))),
        cut_(greater(tiled_, class_of(lesser<u64>(plan.uncut, kMaxU32)))),
        long_(lesser(tiled_, class_of(plan.short_lane))),
        window_(static_cast<u32>(lesser(plan.window, pairs.rows() + 1))),
        long_window_(static_cast<u32>(lesser(plan.long_window, pairs.rows() + 1))),
        tiled_window_(plan.local ? long_window_ : static_cast<u32>(pairs.rows() + 1)),
        first_long_(after(kClasses - cut_, pairs.rows() / tiled_window_ + 1, cut_ - tiled_)),
        first_short_(after(first_long_, pairs.rows() / long_window_ + 1, tiled_ - long_)),
        unlinked_(after(first_short_, pairs.rows() / window_ + 1, long_)) {}

  LINKRANK_HOST_DEVICE u32 key(u32 row, u64 length, bool idle) const {
    const u32 own = class_of(length);
    if (own > cut_) return kClasses - own;
    if (own > tiled_) return after(kClasses - own, row / tiled_window_, cut_ - tiled_);
    if (own > long_) return after(first_long_ + tiled_ - own, row / long_window_, tiled_ - long_);
    return own > 0 ? after(first_short_ + long_ - own, row / window_, long_)
                   : unlinked_ + (idle ? 1 : 0);
  }

  // The key after the cut, the tiled, the long, and all linked rows.
  LINKRANK_HOST_DEVICE u32 end_of(u64 kind) const {
    const u32 ends[] = {kClasses - cut_, first_long_, first_short_, unlinked_};
    return ends[kind];
  }

  int bits() const { return bits_below(u64{unlinked_} + 2); }

 private:
  static constexpr u32 kClasses = 248;

  // Short lengths have a class each; from 16 on there are eight for each doubling.
  LINKRANK_HOST_DEVICE u32 class_of(u64 terms) const {
    const u64 length = (terms + (1U << length_bits_) - 1) >> length_bits_;
    if (length < 16) return static_cast<u32>(length);
    return static_cast<u32>((bits_of(static_cast<double>(length)) - bits_of(16)) >> 49) + 16;
  }

  LINKRANK_HOST_DEVICE static u32 after(u32 key, u64 windows, u32 classes) {
    return key + static_cast<u32>(windows) * classes;
  }

  u32 length_bits_;         // that do not count
  u32 tiled_, cut_, long_;  // the last class that is not
  u32 window_, long_window_, tiled_window_;
  u32 first_long_, first_short_, unlinked_;
};

// Of the labels from `first` on, moves those that are counted to the front and merges the others.
template <class Exec>
Buffer<u32> close_up(Exec& exec, const Buffer<u32>& labels, u32 first,
                     const Buffer<u32>& counted_before) {
  return tabulate<u32>(exec, labels.size(), [=] LINKRANK_KERNEL(u64 i) -> u32 {
    const u32 label = labels[i];
    if (label < first || label == kMaxU32) return label;
    const u32 place = counted_before[label - first];
    const bool counted = place != counted_before[label - first + 1];
    return first + (counted ? place : counted_before[counted_before.size() - 1]);
  });
}

}  // namespace

template <class Exec>
Labels label_columns(Exec& exec, const Pairs& pairs, const SlicePlan& plan, const Buffer<u8>& idle,
                     Slices& slices) {
  if (pairs.size() >= kMaxU32) {
    const u64 longest = exec.template reduce<Max>(
        pairs.rows(), [=] LINKRANK_KERNEL(u64 row) { return pairs.length(row); });
    require(longest < kMaxU32, "a vertex has ", longest, " pairs, which is too many");
  }
  const LabelOrder order(pairs, plan);
  Buffer<u32> columns = exec.template allocate<u32>(pairs.columns);
  Buffer<u32> keys = tabulate<u32>(exec, pairs.columns, [=] LINKRANK_KERNEL(u64 column) -> u32 {
    const u64 row = column - pairs.first_row;
    const u32 key = row < pairs.rows() ? order.key(static_cast<u32>(row), pairs.length(row),
                                                   !idle.empty() && idle[column] != 0)
                                       : 0;
    columns[column] = static_cast<u32>(column);
    return key;
  });
  exec.sort(keys, columns, 0, order.bits());

  const auto first_row = static_cast<u32>(pairs.columns - pairs.rows());
  const Later found(exec, tabulate<u32>(exec, 4, [=] LINKRANK_KERNEL(u64 kind) {
                      return lower_bound(keys, 0, keys.size(), order.end_of(kind)) - first_row;
                    }));
  exec.for_each(columns.size(),
                [=] LINKRANK_KERNEL(u64 label) { keys[columns[label]] = static_cast<u32>(label); });
  const Buffer<u32>& ends = found.get(exec);
  slices.cut_rows = ends[0];
  slices.tiled_rows = ends[1];
  slices.long_rows = ends[2];
  return {keys, columns, first_row, ends[3], first_row + ends[3]};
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

LINKRANK_INSTANTIATE(label_columns);
LINKRANK_INSTANTIATE(add_rows);

}  // namespace linkrank
