// Scans and sorts. CUB's are slow to compile, so no other file instantiates them.
#include <climits>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "impl/exec/gpu/gpu.h"
#include "impl/exec/search.h"

namespace linkrank {
namespace {

// CUB's algorithms are called twice: to learn how much scratch memory they need, then with it.
template <class Algorithm>
void run_with_scratch(Gpu& gpu, const char* doing, const Algorithm& algorithm) {
  static std::atomic<u64> gpus{0};
  gpu.allow_loading(gpus);
  gpu.host().check_cancelled();
  size_t bytes = 0;
  gpu.check(algorithm(nullptr, bytes), doing);
  const Buffer<u8> scratch = gpu.allocate<u8>(greater<u64>(bytes, 1));
  gpu.check(algorithm(scratch.data(), bytes), doing);
}

template <class Key, class Value>
struct Records {
  Buffer<Key> keys;
  Buffer<Value> values;
};

// A warp takes each record to its place, which is the sum of its lanes' count(record).
template <class Key, class Value, class Count>
void move_records(Gpu& gpu, const Records<Key, Value>& from, const Records<Key, Value>& to,
                  const Count& count) {
  gpu.for_each(from.keys.size() * kWarpThreads, [=] __device__(u64 thread) {
    const u64 record = thread / kWarpThreads;
    const u64 place = warp_total<Sum>(count(static_cast<u32>(record)));
    if (own_lane() != 0) return;
    to.keys[place] = from.keys[record];
    if (!from.values.empty()) to.values[place] = from.values[record];
  });
}

// Sorts a run for each lane by comparing all its keys, and then searches every run for each key.
template <class Key, class Value>
void sort_few(Gpu& gpu, const Records<Key, Value>& records, const Records<Key, Value>& runs,
              Key mask) {
  constexpr u32 kRun = gpu_tuning::kFewKeys / kWarpThreads;
  const auto size = static_cast<u32>(records.keys.size());
  const auto before = [=] __device__(const Buffer<Key>& keys, u64 a, u64 b) -> bool {
    const Key first = keys[a] & mask, second = keys[b] & mask;
    return first < second || (first == second && a < b);
  };
  move_records(gpu, records, runs, [=] __device__(u32 own) -> u64 {
    const u32 start = own - own % kRun;
    u32 count = own_lane() == 0 ? start : 0;
    for (u32 other = start + own_lane(); other < lesser(start + kRun, size);
         other += kWarpThreads) {
      count += before(records.keys, other, own) ? 1 : 0;
    }
    return count;
  });
  move_records(gpu, runs, records, [=] __device__(u32 own) -> u64 {
    const u32 start = own_lane() * kRun;
    return partition_point(start, lesser(start + kRun, size),
                           [&](u64 other) { return before(runs.keys, other, own); }) -
           start;
  });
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
  if (keys.size() <= gpu_tuning::kFewKeys) {
    const auto mask = static_cast<Key>(kMaxU64 >> (64 - (end_bit - first_bit)) << first_bit);
    return sort_few<Key, Value>(*this, {keys, values}, {other_keys, other_values}, mask);
  }
  cub::DoubleBuffer<Key> key_pair(keys.data(), other_keys.data());
  cub::DoubleBuffer<Value> value_pair(values.data(), other_values.data());
  if (values.empty()) {
    run_with_scratch(*this, "sorting", [&](void* scratch, size_t& bytes) {
      return cub::DeviceRadixSort::SortKeys(scratch, bytes, key_pair, keys.size(), first_bit,
                                            end_bit, stream());
    });
  } else {
    run_with_scratch(*this, "sorting", [&](void* scratch, size_t& bytes) {
      return cub::DeviceRadixSort::SortPairs(scratch, bytes, key_pair, value_pair, keys.size(),
                                             first_bit, end_bit, stream());
    });
  }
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
