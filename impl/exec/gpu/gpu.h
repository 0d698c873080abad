#pragma once

#include "impl/exec/cpu/cpu.h"
#include "impl/exec/gpu/device.h"
#include "impl/exec/gpu/tuning.h"

namespace linkrank {

// The GPU back end, for the length of one call: see Cpu for what the primitives do. Work is queued
// on the call's own stream; primitives that return a value wait for it.
class Gpu {
 public:
  static constexpr bool kIsGpu = true;
  static constexpr u32 kBlockThreads = gpu_tuning::kBlockThreads;

  explicit Gpu(Cpu& cpu);
  ~Gpu() { device_.release_channel(*channel_); }
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;

  Cpu& host() { return cpu_; }
  Memory& memory() const { return device_; }

  template <class T>
  Buffer<T> allocate(u64 size) {
    return Buffer<T>(memory_, size, stream());
  }

  void wait();

  void hold(std::shared_ptr<const void> data) { held_.push_back(std::move(data)); }

  u64 convert(const Array& from, const Array& to, const Domain& domain = {});

  template <class Body>
  void for_each(u64 count, const Body& body, u64 grain = Cpu::kGrain);

  template <class Op, class Value>
  u64 reduce(u64 count, const Value& value) {
    return count == 0 ? Op::kIdentity : read_word(reduce_to_word<Op>(count, value));
  }

  template <class Op, class Value>
  Buffer<u64> reduce_to_word(u64 count, const Value& value);

  template <class MakeAddend>
  u64 add_by_key(u64 count, const Buffer<u64>& totals, const MakeAddend& addend);

  template <class T>
  void exclusive_scan(const Buffer<T>& values);

  template <class Key, class Value>
  void sort(Buffer<Key>& keys, Buffer<Value>& values, int first_bit, int end_bit);

  // The rest is for code that is particular to the GPU.

  cudaStream_t stream() const { return channel_->stream; }
  u64 cache_bytes() const { return device_.cache_bytes(); }
  void check(cudaError_t status, const char* doing) { device_.check(status, doing); }

  // A copy to the host that is whole after the next wait, or the next wait for mail. The latter
  // leaves the GPU at whatever was queued after it.
  void mail(const Buffer<u8>& from, const Buffer<u8>& to);
  void wait_for_mail();

  template <auto kKernel, class... Arguments>
  void launch(u64 blocks, u32 threads, const Arguments&... arguments) {
    queue<kKernel>(blocks, threads, arguments...);
    cpu_.check_cancelled();
  }

  // Comes before each use of some kernels, which keep in `gpus` the set of those that have them.
  void allow_loading(std::atomic<u64>& gpus) {
    const u64 own = u64{1} << device_.ordinal() % 64;
    if ((gpus & own) != 0) return;
    device_.require_room_for_code();
    gpus |= own;
  }

  // Blocks for a grid-stride loop: one thread an item, up to `waves` times what the GPU holds.
  u32 blocks_for(u64 count, u32 waves) const {
    const u64 most = u64{device_.resident_threads()} / kBlockThreads * waves;
    return static_cast<u32>(lesser(divide_up(count, kBlockThreads), most));
  }

 private:
  template <auto kKernel, class... Arguments>
  void queue(u64 blocks, u32 threads, const Arguments&... arguments);

  // One word of GPU memory that starts as `value`, which is all zeros or all ones.
  Buffer<u64> word(u64 value);
  u64 read_word(const Buffer<u64>& word);

  u64 convert_on_device(const Array& from, const Array& to, const Domain& domain);
  u64 upload(const Array& from, const Array& to, const Domain& domain);
  u64 download(const Array& from, const Array& to, const Domain& domain);
  Array stage(u64 chunk, Type type, u64 length);
  void copy_bytes(const Array& from, const Array& to);
  const char* post(const Array& from);
  void fetch_bytes(const Array& from, void* to);
  void empty_mailbox();
  cudaEvent_t event_in(cudaEvent_t& slot);

  struct Letter {
    const char* in_mailbox;
    Buffer<u8> to;
  };

  Cpu& cpu_;
  std::shared_ptr<Memory> memory_;
  GpuDevice& device_;
  CurrentGpu current_;
  GpuChannel* channel_ = nullptr;
  std::vector<std::shared_ptr<const void>> held_;
  std::vector<Letter> letters_;
  u64 posted_bytes_ = 0;
};

}  // namespace linkrank

#ifdef __CUDACC__
#include "impl/exec/gpu/loops.cuh"
#endif
