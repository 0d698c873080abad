#include "impl/exec/accelerator.h"

#include <utility>

namespace linkrank {
namespace {

// Tries that fail take at most one part in this many of a program's time.
constexpr int kPatience = 20;

}  // namespace

void GpuSlot::set(std::shared_ptr<Accelerator> gpu) {
  const std::lock_guard lock(mutex_);
  gpu_ = std::move(gpu);
}

void GpuSlot::try_to_open(Open open) {
  const Clock::time_point start = Clock::now();
  const auto try_later = [&] {
    retry_ = std::move(open);
    due_ = start + kPatience * (Clock::now() - start);
  };
  try {
    set(open());
  } catch (const Error& refusal) {
    const std::lock_guard lock(mutex_);
    if (refusal.status() == Status::kOutOfMemory) try_later();
    refusal_ = refusal.what();
  } catch (const std::bad_alloc&) {
    const std::lock_guard lock(mutex_);
    try_later();
    throw;
  }
}

std::shared_ptr<Accelerator> GpuSlot::get() const {
  const std::lock_guard lock(mutex_);
  return gpu_;
}

std::shared_ptr<Accelerator> GpuSlot::get_or_retry() {
  std::unique_lock lock(mutex_);
  if (!retry_ || Clock::now() < due_) return gpu_;
  Open open = std::exchange(retry_, nullptr);
  lock.unlock();
  try_to_open(std::move(open));
  return get();
}

std::string GpuSlot::why_none() const {
  const std::lock_guard lock(mutex_);
  return gpu_ ? gpu_->failure() : refusal_;
}

}  // namespace linkrank
