// go-cyber takes out-stakes from its out-lists, and we take them from the in-lists. If the two
// disagreed, so would the ranks. A fingerprint of each list's sources and accounts, which no order
// changes, shows that they do not.
#pragma once

#include "impl/exec/cpu/cpu.h"
#include "impl/graph/links.h"

namespace linkrank::cbdrank {

struct Audit {
  u64 fingerprint;
  u64 largest_out_stake;
};

template <class Exec>
Audit audit(Exec& exec, const Links& links, const Buffer<u64>& out_stakes);

u64 out_list_fingerprint(Cpu& cpu, const Array& counts, const Array& accounts, u64 account_count);

}  // namespace linkrank::cbdrank
