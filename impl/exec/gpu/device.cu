#include <dlfcn.h>

#include "impl/core/faults.h"
#include "impl/exec/gpu/device.h"
#include "impl/exec/gpu/gpu.h"

namespace linkrank {
namespace {

// The driver is loaded at run time, so that the library also loads where there is none.
struct Driver {
  int (*get_current)(void**) = nullptr;
  int (*set_current)(void*) = nullptr;
  int (*swap_capture_mode)(cudaStreamCaptureMode*) = nullptr;

  static const Driver& get() {
    static const Driver driver = [] {
      Driver found;
      if (void* library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL)) {
        found.get_current = reinterpret_cast<int (*)(void**)>(dlsym(library, "cuCtxGetCurrent"));
        found.set_current = reinterpret_cast<int (*)(void*)>(dlsym(library, "cuCtxSetCurrent"));
        found.swap_capture_mode = reinterpret_cast<int (*)(cudaStreamCaptureMode*)>(
            dlsym(library, "cuThreadExchangeStreamCaptureMode"));
      }
      return found;
    }();
    return driver;
  }
};

__global__ void probe() {}

constexpr u64 kCodeBytes = u64{16} << 20;  // ample for any kernel

// If CUDA cannot tell, the next call will say why.
u64 free_bytes() {
  size_t free = 0, total = 0;
  return cudaMemGetInfo(&free, &total) == cudaSuccess ||
                 cudaGetLastError() == cudaErrorMemoryAllocation
             ? free
             : kMaxU64 / 2;
}

void require_usable(cudaError_t status, u32 ordinal) {
  if (status == cudaSuccess) return;
  cudaGetLastError();
  fail(status == cudaErrorMemoryAllocation ? Status::kOutOfMemory : Status::kNoGpu, "GPU ", ordinal,
       " cannot be used: ", cudaGetErrorString(status));
}

void require_driver_and_gpu(u32 ordinal) {
  // cudaGetDeviceCount gives one error for a missing driver and an old one.
  int driver = 0;
  if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
    fail(Status::kNoGpu, "no NVIDIA driver is installed");
  }
  if (driver / 1000 < CUDART_VERSION / 1000) {
    fail(Status::kNoGpu, "the NVIDIA driver is too old: it supports CUDA ", driver / 1000, ".",
         driver % 1000 / 10, " and this build needs CUDA ", CUDART_VERSION / 1000);
  }
  int count = 0;
  require_usable(cudaGetDeviceCount(&count), ordinal);
  if (ordinal >= static_cast<u32>(count)) {
    fail(Status::kNoGpu, "there is no GPU ", ordinal, ": CUDA sees ", count);
  }
}

}  // namespace

std::shared_ptr<Accelerator> open_gpu(u32 ordinal) {
  require_driver_and_gpu(ordinal);
  const int number = static_cast<int>(ordinal);
  const CurrentGpu current(number);
  require_usable(current.status(), ordinal);
  cudaDeviceProp properties{};
  require_usable(cudaGetDeviceProperties(&properties, number), ordinal);

  if (free_bytes() < kCodeBytes) require_usable(cudaErrorMemoryAllocation, ordinal);
  cudaFuncAttributes attributes{};
  if (const cudaError_t status = cudaFuncGetAttributes(&attributes, probe); status != cudaSuccess) {
    if (status == cudaErrorMemoryAllocation) require_usable(status, ordinal);
    cudaGetLastError();
    fail(Status::kNoGpu, "this build has no code for the ", properties.name, " (sm_",
         properties.major, properties.minor, "): ", cudaGetErrorString(status));
  }

  if (properties.memoryPoolsSupported == 0 || memory_pools_withheld) {
    return std::make_shared<GpuDevice>(number, properties, nullptr);
  }
  cudaMemPoolProps settings{};
  settings.allocType = cudaMemAllocationTypePinned;
  settings.location.type = cudaMemLocationTypeDevice;
  settings.location.id = number;
  cudaMemPool_t pool = nullptr;
  require_usable(cudaMemPoolCreate(&pool, &settings), ordinal);
  try {
    u64 keep_everything = kMaxU64;
    require_usable(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_everything),
                   ordinal);
    return std::make_shared<GpuDevice>(number, properties, pool);
  } catch (...) {
    cudaMemPoolDestroy(pool);
    throw;
  }
}

CurrentGpu::CurrentGpu(int ordinal) noexcept {
  if (Driver::get().get_current != nullptr) Driver::get().get_current(&previous_);
  relaxed_ = Driver::get().swap_capture_mode != nullptr &&
             Driver::get().swap_capture_mode(&capture_mode_) == 0;
  status_ = cudaSetDevice(ordinal);
}

CurrentGpu::~CurrentGpu() {
  if (relaxed_) Driver::get().swap_capture_mode(&capture_mode_);
  if (Driver::get().set_current != nullptr) Driver::get().set_current(previous_);
}

GpuDevice::GpuDevice(int ordinal, const cudaDeviceProp& properties, cudaMemPool_t pool)
    : Accelerator(properties.totalGlobalMem),
      ordinal_(ordinal),
      name_(properties.name),
      resident_threads_(properties.multiProcessorCount * properties.maxThreadsPerMultiProcessor),
      cache_bytes_(properties.l2CacheSize),
      pool_(pool) {}

GpuDevice::~GpuDevice() {
  const CurrentGpu current(ordinal_);
  for (const auto& channel : channels_) {
    if (channel->stream == nullptr) continue;
    cudaStreamSynchronize(channel->stream);
    for (cudaEvent_t event : channel->stage_free) {
      if (event != nullptr) cudaEventDestroy(event);
    }
    if (channel->mail_sent != nullptr) cudaEventDestroy(channel->mail_sent);
    if (channel->staging != nullptr) cudaFreeHost(channel->staging);
    if (channel->mailbox != nullptr) cudaFreeHost(channel->mailbox);
    cudaStreamDestroy(channel->stream);
  }
  if (pool_ != nullptr) cudaMemPoolDestroy(pool_);
  cudaGetLastError();
}

std::string GpuDevice::failure() const {
  const cudaError_t error = fatal_error_;
  if (error == cudaSuccess) return {};
  return text("the GPU was lost while ", fatal_action_.load(), ": ", cudaGetErrorString(error));
}

void GpuDevice::require_alive() const {
  if (fatal_error_ != cudaSuccess) fail(Status::kDeviceLost, failure());
}

bool GpuDevice::still_answers() const {
  const CurrentGpu current(ordinal_);
  cudaStream_t stream = nullptr;
  const bool answers = current.status() == cudaSuccess &&
                       cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess &&
                       cudaStreamSynchronize(stream) == cudaSuccess;
  if (stream != nullptr) cudaStreamDestroy(stream);
  return cudaGetLastError() == cudaErrorMemoryAllocation || answers;
}

void GpuDevice::check(cudaError_t status, const char* doing) {
  const bool lost = cuda_call_fault.trips();
  if (lost || passing_cuda_fault.trips()) status = cudaErrorLaunchFailure;
  if (status == cudaSuccess) return;
  cudaGetLastError();
  if (status == cudaErrorMemoryAllocation) {
    fail(Status::kOutOfMemory, "out of GPU memory while ", doing);
  }
  if (fatal_error_ == cudaSuccess && (lost || !still_answers())) {
    fatal_action_ = doing;
    fatal_error_ = status;
  }
  require_alive();
  fail(Status::kDeviceLost, "the GPU failed while ", doing,
       ", but still works: ", cudaGetErrorString(status));
}

bool GpuDevice::has_room(u64 bytes) const {
  if (fatal_error_ != cudaSuccess || bytes > room()) return false;
  const CurrentGpu current(ordinal_);
  size_t free = 0, total = 0;
  u64 reserved = 0;
  cudaMemGetInfo(&free, &total);
  if (pool_ != nullptr)
    cudaMemPoolGetAttribute(pool_, cudaMemPoolAttrReservedMemCurrent, &reserved);
  return cudaGetLastError() == cudaSuccess && bytes <= free + reserved - lesser(reserved, held());
}

void GpuDevice::require_room_for_code() {
  if (free_bytes() >= kCodeBytes) return;
  return_unused();
  if (free_bytes() < kCodeBytes) check(cudaErrorMemoryAllocation, "loading a kernel");
}

GpuChannel& GpuDevice::acquire_channel() {
  const std::lock_guard lock(mutex_);
  auto channel = channels_.begin();
  while (channel != channels_.end() && (*channel)->busy) ++channel;
  GpuChannel& idle = channel != channels_.end()
                         ? **channel
                         : *channels_.emplace_back(std::make_unique<GpuChannel>());
  if (idle.stream == nullptr) {
    check(cudaStreamCreateWithFlags(&idle.stream, cudaStreamNonBlocking), "creating a stream");
  }
  idle.busy = true;
  return idle;
}

void GpuDevice::release_channel(GpuChannel& channel) noexcept {
  // After a failed call, work that reads the caller's arrays may still be queued.
  if (cudaStreamSynchronize(channel.stream) != cudaSuccess) cudaGetLastError();
  const std::lock_guard lock(mutex_);
  channel.busy = false;
}

void* GpuDevice::take(u64 bytes, void* stream) {
  void* data = nullptr;
  const cudaError_t status =
      pool_ == nullptr
          ? cudaMalloc(&data, bytes)
          : cudaMallocFromPoolAsync(&data, bytes, pool_, static_cast<cudaStream_t>(stream));
  if (status == cudaSuccess) return data;
  if (status != cudaErrorMemoryAllocation) check(status, "allocating");
  cudaGetLastError();
  return nullptr;
}

void GpuDevice::give_back(void* data, u64 /*bytes*/, void* stream) noexcept {
  const CurrentGpu current(ordinal_);
  if (pool_ != nullptr) {
    if (cudaFreeAsync(data, static_cast<cudaStream_t>(stream)) != cudaSuccess) cudaGetLastError();
    return;
  }
  // cudaFree need not wait for the work that still uses it.
  cudaStreamSynchronize(static_cast<cudaStream_t>(stream));
  cudaFree(data);
  cudaGetLastError();
}

void GpuDevice::return_unused() {
  if (fatal_error_ != cudaSuccess || pool_ == nullptr) return;
  const CurrentGpu current(ordinal_);
  const std::lock_guard lock(mutex_);
  // The pool only counts memory as unused once the host has seen its release finish.
  for (const auto& channel : channels_) {
    if (!channel->busy && channel->stream != nullptr)
      check(cudaStreamSynchronize(channel->stream), "waiting");
  }
  check(cudaMemPoolTrimTo(pool_, 0), "trimming its memory pool");
}

bool GpuDevice::hidden_from_host(const void* data) const {
  if (fatal_error_ != cudaSuccess) return false;
  const CurrentGpu current(ordinal_);
  cudaPointerAttributes place{};
  if (cudaPointerGetAttributes(&place, data) != cudaSuccess) cudaGetLastError();
  return place.type == cudaMemoryTypeDevice;
}

void GpuDevice::require_own(const Array& array) {
  require_alive();
  const CurrentGpu current(ordinal_);
  check(current.status(), "selecting it");
  for (const u64 offset : {u64{0}, array.extent() - 1}) {
    cudaPointerAttributes place{};
    const char* const address = static_cast<const char*>(array.data) + offset;
    const cudaError_t status = cudaPointerGetAttributes(&place, address);
    if (status == cudaErrorInvalidValue) {
      cudaGetLastError();
    } else {
      check(status, "looking up a pointer");
    }
    const bool mapped = place.type == cudaMemoryTypeHost && place.devicePointer == address;
    require(mapped || place.type == cudaMemoryTypeManaged ||
                (place.type == cudaMemoryTypeDevice && place.device == ordinal_),
            array.name, " is marked as device memory, but its ", offset == 0 ? "first" : "last",
            " element is not on GPU ", ordinal_);
  }
}

u64 GpuDevice::convert(Cpu& cpu, const Array& from, const Array& to, const Domain& domain) {
  Gpu gpu(cpu);
  const u64 refused = gpu.convert(from, to, domain);
  gpu.wait();
  return refused;
}

}  // namespace linkrank
