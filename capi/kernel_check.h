#pragma once

namespace linkrank::capi {

// Runs every kernel whose arithmetic reaches a result, in each arrangement that it is compiled for,
// and compares all bits with known answers. Only a GPU needs it: a CPU's loops share their code.
template <class Exec>
bool passes_kernel_check(Exec& exec);

}  // namespace linkrank::capi
