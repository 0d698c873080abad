// Moves a group's messages from GPU to GPU through NCCL, which is loaded when first needed.
//
// NCCL would wait for ever for a process that has failed. So its calls never block here, and the
// processes call the roll while they wait. Whatever goes wrong, all then drop the communicator,
// which ends its kernels.
#pragma once

#include "impl/group/group.h"

namespace linkrank {

class Gpu;

// Collective, if all processes are on GPUs. Returns whether NCCL joins them.
bool connect_nccl(Gpu& gpu, Group& group);

// As Group::move, for GPU memory. Returns false in all processes if NCCL failed in any.
bool move_over_nccl(Gpu& gpu, Group& group, FunctionRef<Message(u32)> to,
                    FunctionRef<Message(u32)> from);

}  // namespace linkrank
