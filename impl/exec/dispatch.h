// Chooses the back end for a piece of work, and moves to the CPU when device `auto` allows it.
#pragma once

#include <string>

#include "impl/exec/cpu/cpu.h"
#ifdef LINKRANK_WITH_CUDA
#include "impl/exec/gpu/gpu.h"
#endif

namespace linkrank {

// Where work ran, and why `auto` did not use the GPU.
struct Placement {
  Device device = Device::kGpu;
  std::string reason;
};

// Calls work(exec) with a Gpu or a Cpu. If the GPU fails or is full it may be called again with the
// Cpu, so it must not destroy its inputs. Work on the result of earlier work passes that `home`,
// and stays on the CPU if that ran there.
template <class Work>
Placement dispatch(const Context& context, Progress* progress, const Work& work,
                   const Placement& home = {}) {
  Cpu cpu(context, progress);
  cpu.check_cancelled();
  [[maybe_unused]] const bool on_gpu = home.device == Device::kGpu && context.gpu.get_or_retry();
  std::string reason = home.device == Device::kCpu ? home.reason : context.gpu.why_none();
#ifdef LINKRANK_WITH_CUDA
  if (on_gpu) {
    try {
      Gpu gpu(cpu);
      work(gpu);
      gpu.wait();
      return {};
    } catch (const Error& error) {
      const bool gpu_at_fault =
          error.status() == Status::kOutOfMemory || error.status() == Status::kDeviceLost;
      if (context.device == Device::kGpu || !gpu_at_fault) throw;
      reason = error.what();
    }
  }
#endif
  work(cpu);
  return {Device::kCpu, std::move(reason)};
}

}  // namespace linkrank
