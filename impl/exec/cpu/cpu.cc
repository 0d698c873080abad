#include "impl/exec/cpu/cpu.h"

#include <numeric>
#include <vector>

namespace linkrank {
namespace {

// Copies first and looks for the culprit afterwards, so that the usual loop has no branch.
template <bool kPacked, class Converter>
[[gnu::always_inline]] inline u64 convert_range(const Converter conversion, u64 begin, u64 end) {
  u32 refused = 0;
  for (u64 index = begin; index < end; ++index) refused |= conversion.template copy<kPacked>(index);
  if (refused == 0) return kNotFound;
  while (begin < end && !conversion.copy(begin)) ++begin;
  return lesser(begin, end - 1);
}

}  // namespace

// Each worker counts in bytes of its own, which no other core wants, and passes on only the
// carries.
Buffer<u64> Cpu::count_keys(const Buffer<u32>& keys, u64 end) {
  const u64 ranges = divide_up(keys.size(), cpu_tuning::kLongestRange / 16);
  const u64 most = cpu_tuning::kCountBytesPerKey * (1 + keys.size() / greater<u64>(end, 1));
  const u64 workers = workers_for(lesser(ranges, most));
  const u64 stride = divide_up(end, kLineBytes) * kLineBytes;
  const Buffer<u8> bytes = allocate<u8>(workers * stride);
  const Buffer<u64> counts = allocate<u64>(end);
  for_each(end, [out = counts.data()](u64 key) { out[key] = 0; });
  std::atomic<u64> next_range{0};
  for_tasks(workers, [&](u64 worker) {
    u8* const own = &bytes[worker * stride];
    std::fill_n(own, end, 0);
    for (u64 range = next_range++; range < ranges && !cancelled(); range = next_range++) {
      const u64 length = divide_up(keys.size(), ranges);
      const u32* const all = keys.data();
      const u64 stop = lesser((range + 1) * length, keys.size());
      for (u64 i = range * length; i < stop; ++i) {
        __builtin_prefetch(own + all[lesser(i + cpu_tuning::kSlotsAhead, stop - 1)], 1);
        if (++own[all[i]] == 0) atomic_add(&counts[all[i]], u64{256});
      }
    }
  });
  for_ranges(end, kGrain, [&](u64 begin, u64 stop) {
    for (u64 first = begin; first < stop; first += kGrain) {
      const u64 count = lesser(kGrain, stop - first);
      u64* __restrict const out = &counts[first];
      for (u64 worker = 0; worker < workers; ++worker) {
        const u8* const own = &bytes[worker * stride + first];
        for (u64 i = 0; i < count; ++i) out[i] += own[i];
      }
    }
  });
  return counts;
}

void Cpu::check_cancelled() const {
  if (cancelled()) fail(Status::kCancelled, "the call was cancelled");
}

void Cpu::enter(Phase phase) const {
  check_cancelled();
  if (progress_ != nullptr) progress_->phase = phase;
}

void Cpu::report(u64 iterations, double change) const {
  if (progress_ == nullptr) return;
  progress_->change = change;
  progress_->iterations = iterations;
}

void Cpu::for_tasks(u64 count, FunctionRef<void(u64)> task) {
  context_.pool.run(count, [&](u64 index, u32 /*thread*/) {
    if (!cancelled()) task(index);
  });
  check_cancelled();
}

void Cpu::for_tasks_by_worker(u64 count, FunctionRef<void(u64, u64)> task) {
  const u64 workers = workers_for(count);
  constexpr u64 kStride = kLineBytes / sizeof(u64);
  const auto first_of = [&](u64 worker) { return count * worker / workers; };
  const Buffer<u64> next = allocate<u64>(workers * kStride);
  for (u64 worker = 0; worker < workers; ++worker) next[worker * kStride] = first_of(worker);
  context_.pool.run(workers, [&](u64 turn, u32 thread) {
    const u64 worker = workers == threads() ? thread : turn;
    for (u64 step = 0; step < workers; ++step) {
      const u64 owner = (worker + step) % workers;
      u64* const cursor = &next[owner * kStride];
      while (atomic_load(cursor) < first_of(owner + 1) && !cancelled()) {
        if (const u64 index = atomic_add(cursor, u64{1}); index < first_of(owner + 1)) {
          task(worker, index);
        }
      }
    }
  });
  check_cancelled();
}

void Cpu::for_ranges(u64 count, u64 grain, FunctionRef<void(u64, u64)> body) {
  const u64 share = divide_up(count, threads() * cpu_tuning::kTasksPerThread);
  if (count <= grain * cpu_tuning::kGrainsPerWaking && context_.pool.asleep())
    grain = greater(grain, count);
  const u64 length = greater(grain, lesser(share, cpu_tuning::kLongestRange));
  for_tasks(divide_up(count, length),
            [&](u64 range) { body(range * length, lesser(count, (range + 1) * length)); });
}

u64 Cpu::convert(const Array& from, const Array& to, const Domain& domain) {
  if (from.length == 0) return kNotFound;
  if (from.on_device || to.on_device) return context_.gpu.get()->convert(*this, from, to, domain);

  constexpr u64 kBytesPerThread = u64{128} << 10;
  const u64 grain = kBytesPerThread / size_of(to.type);
  if (is_plain_copy(from, to, domain)) {
    for_ranges(from.length, grain, [&](u64 begin, u64 end) {
      const Array part = from.slice(begin, end - begin);
      std::memcpy(to.slice(begin, part.length).data, part.data, part.extent());
    });
    return kNotFound;
  }
  return with_conversion(from, to, domain, [&](const auto& conversion) {
    u64 first = kNotFound;
    for_ranges(from.length, grain, [&](u64 begin, u64 end) {
      if (conversion.packed()) {
        run_vectorised([&] { atomic_min(&first, convert_range<true>(conversion, begin, end)); });
      } else {
        atomic_min(&first, convert_range<false>(conversion, begin, end));
      }
    });
    return first;
  });
}

template <class T>
void Cpu::exclusive_scan(const Buffer<T>& values) {
  constexpr u64 kPart = u64{1} << 15;
  std::vector<T> before(divide_up(values.size(), kPart));
  const auto start = [&](u64 part) { return values.data() + lesser(part * kPart, values.size()); };
  for_tasks(before.size(),
            [&](u64 part) { before[part] = std::accumulate(start(part), start(part + 1), T{0}); });
  std::exclusive_scan(before.begin(), before.end(), before.begin(), T{0});
  for_tasks(before.size(), [&](u64 part) {
    std::exclusive_scan(start(part), start(part + 1), start(part), before[part]);
  });
}

template void Cpu::exclusive_scan(const Buffer<u32>&);
template void Cpu::exclusive_scan(const Buffer<u64>&);

}  // namespace linkrank
