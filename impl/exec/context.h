#pragma once

#include <memory>

#include "impl/exec/accelerator.h"
#include "impl/exec/cpu/host_memory.h"
#include "impl/exec/cpu/thread_pool.h"

namespace linkrank {

// The values are those of linkrank_device.
enum class Device { kAuto, kCpu, kGpu };

// The resources that all calls on one context share.
struct Context {
  Context(Device requested, u32 threads)
      : device(requested), host(std::make_shared<HostMemory>()), pool(threads) {}

  Device device;
  std::shared_ptr<Memory> host;
  mutable ThreadPool pool;
  mutable GpuSlot gpu;
};

}  // namespace linkrank
