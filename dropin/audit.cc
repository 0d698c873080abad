#include "dropin/audit.h"

#include "impl/exec/rows.h"

namespace linkrank::cbdrank {
namespace {

LINKRANK_HOST_DEVICE u64 fingerprint(u64 source, u64 account) {
  const u64 spread = (source << 32 | account) * 0x9E3779B97F4A7C15 + 1;
  const u64 mixed = (spread ^ spread >> 29) * 0xBF58476D1CE4E5B9;
  return mixed ^ mixed >> 32;
}

}  // namespace

template <class Exec>
Audit audit(Exec& exec, const Links& links, const Buffer<u64>& out_stakes) {
  const u64 sum = exec.template reduce<Sum>(links.size(), [=] LINKRANK_KERNEL(u64 link) {
    return fingerprint(links.sources[link], links.values.accounts[link]);
  });
  return {sum, largest(exec, out_stakes)};
}

LINKRANK_INSTANTIATE(audit);

#ifndef __CUDACC__
u64 out_list_fingerprint(Cpu& cpu, const Array& counts, const Array& accounts, u64 account_count) {
  const Buffer<u64> offsets = import_offsets(cpu, counts);
  require_length(accounts, read_last(cpu, offsets), "the sum of out_counts");
  const Buffer<u64> own = borrow<u64>(cpu, accounts);
  u64 sum = 0;
  u64 highest = 0;
  cpu.for_ranges(counts.length, Cpu::kGrain, [&](u64 begin, u64 end) {
    u64 part = 0;
    u64 part_highest = 0;
    for (u64 source = begin; source < end; ++source) {
      for (u64 link = offsets[source]; link < offsets[source + 1]; ++link) {
        part += fingerprint(source, own[link]);
        part_highest = greater(part_highest, own[link]);
      }
    }
    atomic_add(&sum, part);
    atomic_max(&highest, part_highest);
  });
  if (highest >= account_count)
    import_accounts(cpu, accounts, own.size(), account_count);  // names it
  return sum;
}
#endif

}  // namespace linkrank::cbdrank
