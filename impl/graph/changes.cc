#include "impl/graph/changes.h"

#include "impl/exec/rows.h"
#include "impl/graph/find_each.h"

namespace linkrank {
namespace {

// Puts each of `own` where it goes among `own` and `other`; equal links go first or last.
template <class Exec>
void place_among(Exec& exec, const Changes& own, const Changes& other, bool first,
                 const Changes& both) {
  find_each(exec, other, own, Match::kLink, [=] LINKRANK_KERNEL(u64 entry, Entries equal) {
    const u64 passed = first ? equal.first : equal.end;
    both.keys[entry + passed] = own.keys[entry];
    both.values.set(entry + passed, own.values[entry]);
    both.before[entry + passed + 1] = own.before[entry + 1] + other.before[passed];
    if (entry + passed == 0) both.before[0] = 0;
  });
}

}  // namespace

template <class Exec>
Changes collapse(Exec& exec, const Changes& raw) {
  if (raw.size() == 0) return {};
  const Buffer<u64> lasts = select_indexes<u64>(exec, raw.size(), [=] LINKRANK_KERNEL(u64 entry) {
    if (raw.repeats(entry + 1)) return false;
    if (!raw.repeats(entry)) return raw.count(entry) != 0;
    return raw.links_in(raw.find(raw.at(entry, Match::kLink))) != 0;
  });
  if (lasts.size() == raw.size()) return raw;
  if (lasts.empty()) return {};
  const Changes kept{
      {exec.template allocate<u64>(lasts.size()), raw.values.allocate_alike(exec, lasts.size())},
      exec.template allocate<u64>(lasts.size() + 1)};
  exec.for_each(lasts.size(), [=] LINKRANK_KERNEL(u64 entry) {
    kept.keys[entry] = raw.keys[lasts[entry]];
    kept.values.set(entry, raw.values[lasts[entry]]);
    kept.before[entry + 1] = raw.before[lasts[entry] + 1];
    if (entry == 0) kept.before[0] = 0;
  });
  return kept;
}

template <class Exec>
Changes sum_of(Exec& exec, const Changes& a, const Changes& b) {
  if (a.size() == 0 || b.size() == 0) return a.size() == 0 ? b : a;
  const u64 size = a.size() + b.size();
  const Changes both{{exec.template allocate<u64>(size), a.values.allocate_alike(exec, size)},
                     exec.template allocate<u64>(size + 1)};
  place_among(exec, a, b, true, both);
  place_among(exec, b, a, false, both);
  return collapse(exec, both);
}

template <class Exec>
Changes negated(Exec& exec, const Changes& changes) {
  return {changes, tabulate<u64>(exec, changes.before.size(),
                                 [=] LINKRANK_KERNEL(u64 i) { return 0 - changes.before[i]; })};
}

template <class Exec>
Changes transposed(Exec& exec, const Changes& changes) {
  if (changes.size() == 0) return {};
  Buffer<u64> keys = tabulate<u64>(exec, changes.size(), [=] LINKRANK_KERNEL(u64 entry) {
    return key_of(changes.column(entry), changes.row(entry));
  });
  Buffer<u64> counts = tabulate<u64>(
      exec, changes.size(), [=] LINKRANK_KERNEL(u64 entry) { return changes.count(entry); });
  exec.sort(keys, counts, kRowShift, 2 * kRowShift);
  const Buffer<u64> before =
      offsets_of(exec, counts.size(), [=] LINKRANK_KERNEL(u64 entry) { return counts[entry]; });
  // If an initialiser after nested braces with an empty member throws, GCC 12 destroys the rest
  // twice.
  return collapse(exec, {SortedLinks{keys}, before});
}

template <class Exec>
Patched patch(Exec& exec, const Links& old, const Changes& changes) {
  return {old, changes, tabulate<u64>(exec, changes.size() + 2, [=] LINKRANK_KERNEL(u64 run) {
            if (run == 0) return u64{0};
            const u64 place = run > changes.size()
                                  ? old.size()
                                  : old.find(changes.at(run - 1, Match::kLink)).first;
            return place + changes.links_before(run - 1);
          })};
}

template <class Exec>
Buffer<u64> patched_offsets(Exec& exec, const Patched& patched, u64 first, u64 count) {
  const Links& old = patched.old;
  const Changes& changes = patched.changes;
  const auto in_rows_before = [=]
      LINKRANK_KERNEL(u64) { return changes.find({Match::kRow, key_of(first, 0)}).first; };
  const u64 skipped = first == 0 ? 0 : exec.template reduce<Sum>(1, in_rows_before);
  return from_row_offsets<u64>(
      exec, count - 1, changes.size() - skipped,
      [=] LINKRANK_KERNEL(u64 entry) { return changes.row(skipped + entry) - first; },
      [=] LINKRANK_KERNEL(u64 row, u64 passed) {
        return old.offsets[lesser(first + row, old.vertices())] +
               changes.links_before(skipped + passed);
      });
}

// A run is the copies that its change adds, and then old links that all move by one distance.
template <class Exec>
Links patched_links(Exec& exec, const Patched& patched, u64 first, u64 count) {
  const Links& old = patched.old;
  const Changes& changes = patched.changes;
  const Buffer<u64>& runs = patched.runs;
  if (changes.size() == 0) {
    return {{}, old.sources.slice(first, count), old.values.slice(first, count)};
  }
  const Links part{
      {}, exec.template allocate<u32>(count), changes.values.allocate_alike(exec, count)};
  for_each_entry(exec, runs, first, count, [=] LINKRANK_KERNEL(u64 run, u64 link) {
    const u64 from = link - changes.before[run];
    if (run > 0 && static_cast<i64>(link - runs[run]) < changes.count(run - 1)) {
      part.sources[link - first] = changes.column(run - 1);
      part.values.set(link - first, changes.values[run - 1]);
    } else {
      part.sources[link - first] = old.sources[from];
      part.values.set(link - first, old.values[from]);
    }
  });
  return part;
}

template <class Exec>
Links apply_changes(Exec& exec, const Links& old, const Changes& changes, u64 vertices,
                    std::optional<u64> count) {
  const Patched patched = patch(exec, old, changes);
  Links links = patched_links(exec, patched, 0, count ? *count : read_last(exec, patched.runs));
  links.offsets = patched_offsets(exec, patched, 0, vertices + 1);
  return links;
}

LINKRANK_INSTANTIATE(apply_changes);
LINKRANK_INSTANTIATE(collapse);
LINKRANK_INSTANTIATE(negated);
LINKRANK_INSTANTIATE(patch);
LINKRANK_INSTANTIATE(patched_links);
LINKRANK_INSTANTIATE(patched_offsets);
LINKRANK_INSTANTIATE(sum_of);
LINKRANK_INSTANTIATE(transposed);

}  // namespace linkrank
