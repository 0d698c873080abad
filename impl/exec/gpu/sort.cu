// CUB's scans and sorts. They are slow to compile, so no other file instantiates them.
#include <climits>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "impl/exec/gpu/gpu.h"

namespace linkrank {
namespace {

// CUB's algorithms are called twice: to learn how much scratch memory they need, then with it.
template <class Algorithm>
void run_with_scratch(Gpu& gpu, const char* doing, const Algorithm& algorithm) {
  gpu.host().check_cancelled();
  size_t bytes = 0;
  gpu.check(algorithm(nullptr, bytes), doing);
  const Buffer<u8> scratch = gpu.allocate<u8>(greater<u64>(bytes, 1));
  gpu.check(algorithm(scratch.data(), bytes), doing);
}

}  // namespace

template <class T>
void Gpu::exclusive_scan(const Buffer<T>& values) {
  if (values.empty()) return;
  // Older versions of CUB silently cut the count to an int. This status sends `auto` to the CPU.
  if (CUB_VERSION < 200800 && values.size() > INT_MAX) {
    fail(Status::kOutOfMemory, "arrays of 2^31 elements need a build with CUDA 12.9 or later");
  }
  run_with_scratch(*this, "scanning", [&](void* scratch, size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, values.data(), values.size(), stream());
  });
}

template <class Key, class Value>
void Gpu::sort(Buffer<Key>& keys, Buffer<Value>& values, int first_bit, int end_bit) {
  if (keys.size() < 2 || first_bit >= end_bit) return;
  const Buffer<Key> other_keys = allocate<Key>(keys.size());
  const Buffer<Value> other_values = allocate<Value>(values.size());
  cub::DoubleBuffer<Key> key_pair(keys.data(), other_keys.data());
  cub::DoubleBuffer<Value> value_pair(values.data(), other_values.data());
  run_with_scratch(*this, "sorting", [&](void* scratch, size_t& bytes) {
    if (values.empty()) {
      return cub::DeviceRadixSort::SortKeys(scratch, bytes, key_pair, keys.size(), first_bit,
                                            end_bit, stream());
    }
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, key_pair, value_pair, keys.size(),
                                           first_bit, end_bit, stream());
  });
  if (key_pair.selector != 0) keys = other_keys;
  if (value_pair.selector != 0) values = other_values;
}

template void Gpu::exclusive_scan(const Buffer<u32>&);
template void Gpu::exclusive_scan(const Buffer<u64>&);
template void Gpu::sort(Buffer<u32>&, Buffer<u32>&, int, int);
template void Gpu::sort(Buffer<u32>&, Buffer<u64>&, int, int);
template void Gpu::sort(Buffer<u64>&, Buffer<u32>&, int, int);
template void Gpu::sort(Buffer<u64>&, Buffer<u64>&, int, int);

}  // namespace linkrank
