#pragma once

#include <array>
#include <mutex>

#include "impl/core/memory.h"

namespace linkrank {

// Host memory that keeps large blocks for reuse, since faulting in fresh pages takes longer than
// most passes over them. Before it grows, it drops spare blocks beyond its peak use.
class HostMemory final : public Memory {
 public:
  // Its limit is machine_memory().
  HostMemory();
  ~HostMemory() override { shrink_to(0); }

 private:
  struct Spare {
    void* data;
    u64 bytes;
  };

  void* take(u64 bytes, void* stream) override;
  void give_back(void* data, u64 bytes, void* stream) noexcept override;
  void return_unused() override;
  void shrink_to(u64 bytes) noexcept;
  void unmap_oldest() noexcept;
  Spare remove_spare(u64 index) noexcept;

  std::mutex mutex_;
  std::array<Spare, 64> spares_{};  // oldest first
  u64 spare_count_ = 0;
  u64 spare_bytes_ = 0;
};

}  // namespace linkrank
