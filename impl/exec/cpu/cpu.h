#pragma once

#include <array>

#include "impl/core/buffer.h"
#include "impl/core/progress.h"
#include "impl/exec/atomics.h"
#include "impl/exec/context.h"
#include "impl/exec/cpu/instructions.h"
#include "impl/exec/cpu/tuning.h"

namespace linkrank {

// nvcc gives the host an empty shell of a kernel's lambda, which must never be called.
#ifdef __NVCC__
template <class Body>
inline constexpr bool kRunsOnHost = !__nv_is_extended_device_lambda_closure_type(Body);
#else
template <class Body>
inline constexpr bool kRunsOnHost = true;
#endif

// The CPU back end, for the length of one call. Gpu has the same primitives, and they are described
// here. Each loop begins by throwing if the call has been cancelled.
class Cpu {
 public:
  static constexpr bool kIsGpu = false;
  static constexpr u64 kGrain = cpu_tuning::kGrain;
  static constexpr u64 kLineBytes = 64;

  explicit Cpu(const Context& context, Progress* progress = nullptr)
      : context_(context), progress_(progress) {}

  const Context& context() const { return context_; }
  Cpu& host() { return *this; }
  Memory& memory() const { return *context_.host; }

  template <class T>
  Buffer<T> allocate(u64 size) {
    return Buffer<T>(context_.host, size, nullptr);
  }

  // Waits for all work so far. Results must be waited for before another call may see them.
  void wait() {}

  // Keeps another call's data alive while this call's queued work may still read it.
  void hold(const std::shared_ptr<const void>& /*data*/) {}

  // Copies between arrays anywhere. Returns the first index outside the domain, or kNotFound.
  u64 convert(const Array& from, const Array& to, const Domain& domain = {});

  // Calls body(i) for each i below `count`, in any order. `grain` of them are worth a CPU thread.
  template <class Body>
  void for_each(u64 count, const Body& body, u64 grain = kGrain) {
    static_assert(kRunsOnHost<Body>);
    for_ranges(count, grain, [&](u64 begin, u64 end) {
      // A local copy cannot alias what the body writes, so its captures stay in registers.
      const Body local = body;  // NOLINT(performance-unnecessary-copy-initialization)
      for (u64 index = begin; index < end; ++index) local(index);
    });
  }

  // The Sum, Max or Min of value(i).
  template <class Op, class Value>
  u64 reduce(u64 count, const Value& value) {
    static_assert(kRunsOnHost<Value>);
    u64 total = Op::kIdentity;
    for_ranges(count, kGrain, [&](u64 begin, u64 end) {
      run_vectorised([&] {
        const Value local = value;  // NOLINT(performance-unnecessary-copy-initialization)
        u64 part = Op::kIdentity;
        for (u64 index = begin; index < end; ++index) part = Op::join(part, local(index));
        Op::publish(&total, part);
      });
    });
    return total;
  }

  // The same, left on this back end, so that nothing need wait for it.
  template <class Op, class Value>
  Buffer<u64> reduce_to_word(u64 count, const Value& value) {
    Buffer<u64> word = allocate<u64>(1);
    word[0] = reduce<Op>(count, value);
    return word;
  }

  // Adds each addend(i) to its total. Returns the lowest key that overflowed, or kNotFound.
  // Keys are below 2^32 - 1.
  template <class MakeAddend>
  u64 add_by_key(u64 count, const Buffer<u64>& totals, const MakeAddend& addend) {
    static_assert(kRunsOnHost<MakeAddend>);
    u64 overflowed = kNotFound;
    const auto add_range = [&](u64 begin, u64 end) {
      // Busy keys gather here instead of contending, and the others' totals have time to arrive.
      std::array<Addend, 2048> waiting{};
      for (u64 index = begin; index < end; ++index) {
        const Addend next = addend(index);
        Addend& slot = waiting[next.key % waiting.size()];
        if (slot.absorb(next)) continue;
        __builtin_prefetch(totals.data() + next.key, 1);
        std::exchange(slot, next).publish(totals.data(), &overflowed);
      }
      for (const Addend& slot : waiting) slot.publish(totals.data(), &overflowed);
    };
    // Compiled for newer CPUs, the prefetch asks to own a line that another core wrote last.
    for_ranges(count, 8 * kGrain,
               [&](u64 begin, u64 end) { run_vectorised([&] { add_range(begin, end); }); });
    return overflowed;
  }

  // Replaces each u32 or u64 by the wrapping sum of those before it.
  template <class T>
  void exclusive_scan(const Buffer<T>& values);

  // Sorts u32 or u64 keys stably by their bits from `first_bit` up to `end_bit`, along with u32 or
  // u64 values unless those are empty. It overwrites both buffers, and may replace them.
  template <class Key, class Value>
  void sort(Buffer<Key>& keys, Buffer<Value>& values, int first_bit, int end_bit);

  // The rest is for code that is particular to the CPU.

  // How often each number below `end` is among the keys. Several times faster than add_by_key.
  Buffer<u64> count_keys(const Buffer<u32>& keys, u64 end);

  // Splits [0, count) into ranges of at least `grain`. The body must not throw.
  void for_ranges(u64 count, u64 grain, FunctionRef<void(u64, u64)> body);

  // Calls task(i) for each i below `count`, handing them out one by one. It must not throw.
  void for_tasks(u64 count, FunctionRef<void(u64)> task);

  // The same, as task(worker, i). Tasks that run at once have different workers, below
  // workers_for(count), so that each worker can have its own scratch. A thread starts with the same
  // tasks each time, whose data may still be in its cache, and then helps the others.
  void for_tasks_by_worker(u64 count, FunctionRef<void(u64, u64)> task);
  u64 workers_for(u64 count) const { return lesser(count, threads()); }
  u64 threads() const { return context_.pool.threads(); }

  void check_cancelled() const;
  void enter(Phase phase) const;
  void report(u64 iterations, double change) const;

 private:
  bool cancelled() const { return progress_ != nullptr && progress_->cancelled; }

  const Context& context_;
  Progress* progress_;
};

}  // namespace linkrank
