// The GPU's loops over a caller's lambda. Included by gpu.h under nvcc.
#pragma once

namespace linkrank {

inline constexpr u32 kWarpThreads = 32;
inline constexpr u32 kWholeWarp = 0xffffffff;
inline constexpr int kLastLane = kWarpThreads - 1;
inline constexpr u32 kBlockWarps = Gpu::kBlockThreads / kWarpThreads;

__device__ inline u32 own_lane() { return threadIdx.x % kWarpThreads; }
__device__ inline u32 own_warp() { return threadIdx.x / kWarpThreads; }
__device__ inline u32 lanes_below() { return (1U << own_lane()) - 1; }

// How many lanes there are up to and including the last of these.
__device__ inline u32 lanes_through_last(u32 lanes) {
  return kWarpThreads - __clz(static_cast<int>(lanes));
}

__device__ inline u64 grid_thread() { return u64{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline u64 grid_threads() { return u64{gridDim.x} * blockDim.x; }

// In the first lane, all lanes' values joined.
template <class Op>
__device__ u64 warp_total(u64 value) {
  for (u32 distance = kWarpThreads / 2; distance > 0; distance /= 2) {
    value = Op::join(value, __shfl_down_sync(kWholeWarp, value, distance));
  }
  return value;
}

// Each block takes a stretch, so the items are worked through roughly in order.
template <class Body>
__global__ void __launch_bounds__(Gpu::kBlockThreads)
    for_each_kernel(u64 count, u32 per_block, const Body body) {
  const u64 first = u64{blockIdx.x} * per_block;
  const u64 end = lesser(first + per_block, count);
#pragma unroll 1
  for (u64 index = first + threadIdx.x; index < end; index += Gpu::kBlockThreads) body(index);
}

template <class Op, class Value>
__global__ void __launch_bounds__(Gpu::kBlockThreads)
    reduce_kernel(u64 count, const Value value, u64* total) {
  u64 part = Op::kIdentity;
  for (u64 index = grid_thread(); index < count; index += grid_threads()) {
    part = Op::join(part, value(index));
  }
  part = warp_total<Op>(part);
  if (threadIdx.x % kWarpThreads == 0 && part != Op::kIdentity) Op::publish(total, part);
}

// Atomics on one cache line queue up, so each block gathers keys in shared memory. A slot goes to
// the first key that asks for it, which tends to be a busy one. Shared memory adds only 32 bits at
// a time in hardware.
template <class MakeAddend>
__global__ void __launch_bounds__(Gpu::kBlockThreads)
    add_by_key_kernel(u64 count, const MakeAddend addend, u64* totals, u64* overflowed) {
  constexpr u32 kSlots = 2048;
  constexpr u32 kFree = kMaxU32;
  __shared__ u32 keys[kSlots], lows[kSlots], highs[kSlots];
  for (u32 slot = threadIdx.x; slot < kSlots; slot += blockDim.x) {
    keys[slot] = kFree;
    lows[slot] = highs[slot] = 0;
  }
  __syncthreads();
  for (u64 index = grid_thread(); index < count; index += grid_threads()) {
    const Addend next = addend(index);
    if (next.amount == 0) continue;
    const u32 slot = next.key % kSlots;
    const u32 owner = atomicCAS(&keys[slot], kFree, next.key);
    if (owner != kFree && owner != next.key) {
      next.publish(totals, overflowed);
      continue;
    }
    const auto low = static_cast<u32>(next.amount);
    const u64 high = (next.amount >> 32) + (atomicAdd(&lows[slot], low) + low < low);
    if (high != 0 && atomicAdd(&highs[slot], static_cast<u32>(high)) + high > kMaxU32) {
      atomic_min(overflowed, u64{next.key});
    }
  }
  __syncthreads();
  for (u32 slot = threadIdx.x; slot < kSlots; slot += blockDim.x) {
    Addend{keys[slot], u64{highs[slot]} << 32 | lows[slot]}.publish(totals, overflowed);
  }
}

template <auto kKernel, class... Arguments>
void Gpu::queue(u64 blocks, u32 threads, const Arguments&... arguments) {
  static std::atomic<u64> gpus{0};
  allow_loading(gpus);
  kKernel<<<blocks, threads, 0, stream()>>>(arguments...);
  check(cudaGetLastError(), "launching a kernel");
}

template <class Body>
void Gpu::for_each(u64 count, const Body& body, u64 grain) {
  if (count == 0) return;
  const u64 rounds = divide_up(count, u64{device_.resident_threads()} * gpu_tuning::kLoopWaves);
  const bool light = grain >= Cpu::kGrain;
  const auto per_block = static_cast<u32>(
      (light ? lesser(rounds, gpu_tuning::kMostItemsPerThread) : 1) * kBlockThreads);
  launch<for_each_kernel<Body>>(divide_up(count, per_block), kBlockThreads, count, per_block, body);
}

template <class Op, class Value>
Buffer<u64> Gpu::reduce_to_word(u64 count, const Value& value) {
  const Buffer<u64> total = word(Op::kIdentity);
  if (count == 0) return total;
  launch<reduce_kernel<Op, Value>>(blocks_for(count, 1), kBlockThreads, count, value, total.data());
  return total;
}

template <class MakeAddend>
u64 Gpu::add_by_key(u64 count, const Buffer<u64>& totals, const MakeAddend& addend) {
  if (count == 0) return kNotFound;
  const Buffer<u64> overflowed = word(kNotFound);
  launch<add_by_key_kernel<MakeAddend>>(blocks_for(count, 1), kBlockThreads, count, addend,
                                        totals.data(), overflowed.data());
  return read_word(overflowed);
}

}  // namespace linkrank
