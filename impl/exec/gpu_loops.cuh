// The GPU's loops over a caller's lambda. Included by gpu.h under nvcc.
#pragma once

namespace linkrank {

inline constexpr u32 kWarpThreads = 32;
inline constexpr u32 kWholeWarp = 0xffffffff;

__device__ inline u64 grid_thread() { return u64{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline u64 grid_threads() { return u64{gridDim.x} * blockDim.x; }

template <class Body>
__global__ void __launch_bounds__(Gpu::kBlockThreads) for_each_kernel(u64 count, const Body body) {
  for (u64 index = grid_thread(); index < count; index += grid_threads()) body(index);
}

template <class Op, class Value>
__global__ void __launch_bounds__(Gpu::kBlockThreads)
    reduce_kernel(u64 count, const Value value, u64* total) {
  u64 part = Op::kIdentity;
  for (u64 index = grid_thread(); index < count; index += grid_threads()) {
    part = Op::join(part, value(index));
  }
  for (u32 distance = kWarpThreads / 2; distance > 0; distance /= 2) {
    part = Op::join(part, __shfl_down_sync(kWholeWarp, part, distance));
  }
  if (threadIdx.x % kWarpThreads == 0 && part != Op::kIdentity) Op::publish(total, part);
}

// Atomics on one address queue up, so each thread holds back its most frequent key, which it finds
// by Boyer and Moore's majority vote, and merges it with its warp's at the end.
template <class MakeAddend>
__global__ void __launch_bounds__(Gpu::kBlockThreads)
    add_by_key_kernel(u64 count, const MakeAddend addend, u64* totals, u64* overflowed) {
  Addend held{};
  u32 votes = 0;
  for (u64 index = grid_thread(); index < count; index += grid_threads()) {
    const Addend next = addend(index);
    if (held.absorb(next)) {
      ++votes;
    } else if (votes > 0) {
      --votes;
      next.publish(totals, overflowed);
    } else {
      held.publish(totals, overflowed);
      held = next;
    }
  }
  for (u32 distance = 1; distance < kWarpThreads; distance *= 2) {
    const Addend other{__shfl_xor_sync(kWholeWarp, held.key, distance),
                       __shfl_xor_sync(kWholeWarp, held.amount, distance)};
    if (held.absorb(other) && (threadIdx.x & distance) != 0) held.amount = 0;
  }
  held.publish(totals, overflowed);
}

template <class Body>
void Gpu::for_each(u64 count, const Body& body, u64 /*grain*/) {
  if (count == 0) return;
  for_each_kernel<<<blocks_for(count, 32), kBlockThreads, 0, stream()>>>(count, body);
  launched();
}

template <class Op, class Value>
u64 Gpu::reduce(u64 count, const Value& value) {
  if (count == 0) return Op::kIdentity;
  const Buffer<u64> total = word(Op::kIdentity);
  reduce_kernel<Op>
      <<<blocks_for(count, 1), kBlockThreads, 0, stream()>>>(count, value, total.data());
  launched();
  return read_word(total);
}

template <class MakeAddend>
u64 Gpu::add_by_key(u64 count, const Buffer<u64>& totals, const MakeAddend& addend) {
  if (count == 0) return kNotFound;
  const Buffer<u64> overflowed = word(kNotFound);
  add_by_key_kernel<<<blocks_for(count, 1), kBlockThreads, 0, stream()>>>(
      count, addend, totals.data(), overflowed.data());
  launched();
  return read_word(overflowed);
}

}  // namespace linkrank
