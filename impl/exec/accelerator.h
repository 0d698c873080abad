#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "impl/core/array.h"
#include "impl/core/memory.h"
#include "impl/exec/conversion.h"

namespace linkrank {

class Cpu;

// What code without CUDA knows of a GPU.
class Accelerator : public Memory {
 public:
  explicit Accelerator(u64 limit) : Memory(true, limit) {}

  virtual std::string name() const = 0;

  // Why the GPU can no longer be used; empty while it can.
  virtual std::string failure() const = 0;

  // Whether it works, and both the limit and its other users leave this much just now.
  virtual bool has_room(u64 bytes) const = 0;

  // Whether the host would fault on reading this address, since it is a GPU's.
  virtual bool hidden_from_host(const void* data) const = 0;

  // Refuses an array that this GPU cannot reach.
  virtual void require_own(const Array& array) = 0;

  // Cpu::convert, for arrays of which at least one is on the GPU.
  virtual u64 convert(Cpu& cpu, const Array& from, const Array& to, const Domain& domain) = 0;
};

// Fails with kNoGpu and the reason, or with kOutOfMemory.
std::shared_ptr<Accelerator> open_gpu(u32 ordinal);

// A context's GPU, if it has one. One that was only full is tried again.
class GpuSlot {
 public:
  using Open = std::function<std::shared_ptr<Accelerator>()>;

  void set(std::shared_ptr<Accelerator> gpu);

  // Keeps the reason if `open` fails.
  void try_to_open(Open open);

  std::shared_ptr<Accelerator> get() const;

  // The same, after another try if one is due.
  std::shared_ptr<Accelerator> get_or_retry();

  // Why work cannot start on the GPU; empty if it can, or if none was asked for.
  std::string why_none() const;

 private:
  using Clock = std::chrono::steady_clock;

  mutable std::mutex mutex_;
  std::shared_ptr<Accelerator> gpu_;
  std::string refusal_;
  Open retry_;
  Clock::time_point due_;
};

}  // namespace linkrank
