#include "impl/graph/lookup.h"

#include "impl/exec/rows.h"

namespace linkrank {

template <class Exec>
Buffer<u32> entry_rows(Exec& exec, const Buffer<u64>& offsets, u64 entries) {
  return expand_rows<u32>(exec, offsets, entries);
}

template <class Exec>
OutLinks index_out_links(Exec& exec, const Links& links) {
  Buffer<u32> targets = entry_rows(exec, links.offsets, links.size());
  Buffer<u64> offsets =
      group_by_key<u64>(exec, clone(exec, links.sources), links.vertices(), targets);
  return {std::move(offsets), std::move(targets)};
}

template <class Exec>
Buffer<u32> distinct_in_row(Exec& exec, const Buffer<u64>& offsets, const Buffer<u32>& entries,
                            u64 row) {
  const Buffer<u64> bounds = to_host(exec, offsets.slice(row, 2));
  const Buffer<u32> all = entries.slice(bounds[0], bounds[1] - bounds[0]);
  return gather(exec, all, select_indexes<u64>(exec, all.size(), [=] LINKRANK_KERNEL(u64 i) {
                  return i == 0 || all[i] != all[i - 1];
                }));
}

template <class Exec>
Buffer<u8> contains_links(Exec& exec, const Links& links, const Buffer<u64>& sources,
                          const Buffer<u64>& targets, const Buffer<u64>& accounts) {
  return tabulate<u8>(exec, sources.size(), [=] LINKRANK_KERNEL(u64 i) {
    return accounts.empty() ? links.find(sources[i], targets[i], 0).same_pair
                            : links.find(sources[i], targets[i], accounts[i]).same_link;
  });
}

LINKRANK_INSTANTIATE(entry_rows<Backend>);
LINKRANK_INSTANTIATE(index_out_links<Backend>);
LINKRANK_INSTANTIATE(distinct_in_row<Backend>);
LINKRANK_INSTANTIATE(contains_links<Backend>);

}  // namespace linkrank
