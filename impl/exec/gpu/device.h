#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "impl/exec/context.h"

namespace linkrank {

// Makes a GPU current on this thread, then puts back whatever CUDA context the caller had. Going
// back with cudaSetDevice would create a context on GPU 0 for a thread that had none.
//
// Meanwhile the thread's capture mode is relaxed. Otherwise CUDA would refuse its waits and
// allocations while any other thread captures a graph, and break that capture.
class CurrentGpu {
 public:
  explicit CurrentGpu(int ordinal) noexcept;
  ~CurrentGpu();
  CurrentGpu(const CurrentGpu&) = delete;
  CurrentGpu& operator=(const CurrentGpu&) = delete;

  cudaError_t status() const { return status_; }

 private:
  void* previous_ = nullptr;
  cudaStreamCaptureMode capture_mode_ = cudaStreamCaptureModeRelaxed;
  bool relaxed_;
  cudaError_t status_;
};

// What one call has to itself, so that calls never queue behind each other.
struct GpuChannel {
  // Pinned buffers: the CPU fills or drains one while others are on the bus.
  static constexpr u64 kStages = 3;
  static constexpr u64 kStageBytes = u64{8} << 20;
  static constexpr u64 kMailboxBytes = u64{256} << 10;

  cudaStream_t stream = nullptr;
  char* staging = nullptr;
  char* mailbox = nullptr;  // pinned too
  std::array<cudaEvent_t, kStages> stage_free{};
  cudaEvent_t mail_sent = nullptr;
  u64 chunks_staged = 0;
  bool busy = false;
};

// One GPU: its memory pool, its channels, and whether it still works.
class GpuDevice final : public Accelerator {
 public:
  // `pool` is null on a GPU that has none.
  GpuDevice(int ordinal, const cudaDeviceProp& properties, cudaMemPool_t pool);
  ~GpuDevice() override;

  std::string name() const override { return name_; }
  std::string failure() const override;
  bool has_room(u64 bytes) const override;
  bool hidden_from_host(const void* data) const override;
  void require_own(const Array& array) override;
  u64 convert(Cpu& cpu, const Array& from, const Array& to, const Domain& domain) override;

  // Throws unless `status` is success. A failure that persists loses the device for good: after a
  // fault CUDA answers every call with an error, or worse, does not.
  void check(cudaError_t status, const char* doing);
  void require_alive() const;

  // CUDA loads a kernel when it is first used. If the GPU is full just then, that kernel never runs
  // again in this process, so the call must be refused first.
  void require_room_for_code();

  GpuChannel& acquire_channel();
  void release_channel(GpuChannel& channel) noexcept;

  int ordinal() const { return ordinal_; }
  u32 resident_threads() const { return resident_threads_; }
  u64 cache_bytes() const { return cache_bytes_; }

 private:
  bool still_answers() const;

  void* take(u64 bytes, void* stream) override;
  void give_back(void* data, u64 bytes, void* stream) noexcept override;
  void return_unused() override;

  int ordinal_;
  std::string name_;
  u32 resident_threads_;
  u64 cache_bytes_;
  cudaMemPool_t pool_;
  std::atomic<cudaError_t> fatal_error_{cudaSuccess};
  std::atomic<const char*> fatal_action_{""};
  std::mutex mutex_;
  std::vector<std::unique_ptr<GpuChannel>> channels_;
};

}  // namespace linkrank
