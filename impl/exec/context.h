#pragma once

#include <memory>
#include <string>

#include "impl/core/array.h"
#include "impl/core/memory.h"
#include "impl/exec/conversion.h"
#include "impl/exec/cpu/host_memory.h"
#include "impl/exec/cpu/thread_pool.h"

namespace linkrank {

// The values are those of linkrank_device.
enum class Device { kAuto, kCpu, kGpu };

class Cpu;

// What code without CUDA knows of a GPU.
class Accelerator : public Memory {
 public:
  explicit Accelerator(u64 limit) : Memory(true, limit) {}

  virtual std::string name() const = 0;

  // Why the GPU can no longer be used; empty while it can.
  virtual std::string failure() const = 0;

  // Whether the host would fault on reading this address, since it is a GPU's.
  virtual bool hidden_from_host(const void* data) const = 0;

  // Refuses an array that is not in this GPU's memory.
  virtual void require_own(const Array& array) = 0;

  // Cpu::convert, for arrays of which at least one is on the GPU.
  virtual u64 convert(Cpu& cpu, const Array& from, const Array& to, const Domain& domain) = 0;
};

// Fails with kNoGpu and the reason.
std::shared_ptr<Accelerator> open_gpu(u32 ordinal);

// The resources that all calls on one context share.
struct Context {
  Context(Device requested, u32 threads)
      : device(requested), host(std::make_shared<HostMemory>()), pool(threads) {}

  // Why work cannot start on the GPU; empty if it can, or if the CPU was asked for.
  std::string why_no_gpu() const { return gpu ? gpu->failure() : gpu_refusal; }

  Device device;
  std::shared_ptr<Memory> host;
  mutable ThreadPool pool;
  std::shared_ptr<Accelerator> gpu;
  std::string gpu_refusal;
};

}  // namespace linkrank
