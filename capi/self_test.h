#pragma once

namespace linkrank::capi {

// Ranks a small graph with both models, and compares a hash of every bit with the known answer. A
// fused multiply-add, an inexact division, flushed denormals or a reordered sum all change it.
template <class Exec>
bool passes_self_test(Exec& exec);

}  // namespace linkrank::capi
