#include "impl/core/memory.h"

#include "impl/core/error.h"
#include "impl/core/faults.h"

namespace linkrank {

void* Memory::allocate(u64 bytes, void* stream) {
  make_room(bytes);
  u64 held = held_;
  do {
    if (bytes > limit_ - held) refuse(bytes);
  } while (!held_.compare_exchange_weak(held, held + bytes));

  void* data = nullptr;
  try {
    FaultPoint& fault = on_device_ ? gpu_allocation_fault : host_allocation_fault;
    for (bool again = !fault.trips(); again; again = data == nullptr && drop_oldest()) {
      data = take(bytes, stream);
    }
    if (data == nullptr) {
      fail(Status::kOutOfMemory, "out of ", place(), " memory: could not allocate ", bytes,
           " bytes beside the ", held, " held");
    }
  } catch (...) {
    held_ -= bytes;
    throw;
  }
  u64 peak = peak_;
  while (peak < held + bytes && !peak_.compare_exchange_weak(peak, held + bytes)) {
  }
  return data;
}

void Memory::release(void* data, u64 bytes, void* stream) noexcept {
  held_ -= bytes;
  give_back(data, bytes, stream);
}

void Memory::require_room(u64 bytes) {
  make_room(bytes);
  if (bytes > room()) refuse(bytes);
}

void Memory::may_drop(const std::shared_ptr<Kept>& kept) {
  const std::lock_guard lock(kept_mutex_);
  std::erase_if(kept_, [&](const std::weak_ptr<Kept>& other) {
    return other.expired() || !(other.owner_before(kept) || kept.owner_before(other));
  });
  kept_.push_back(kept);
}

void Memory::trim() {
  while (drop_oldest()) {
  }
  return_unused();
}

bool Memory::drop_oldest() {
  std::unique_lock lock(kept_mutex_);
  if (kept_.empty()) return false;
  const std::shared_ptr<Kept> oldest = kept_.front().lock();
  kept_.pop_front();
  lock.unlock();
  if (oldest) oldest->set(nullptr);
  return true;
}

void Memory::make_room(u64 bytes) {
  while ((bytes > limit_ / 2 || held_ > limit_ / 2 - bytes) && drop_oldest()) {
  }
}

void Memory::refuse(u64 bytes) const {
  fail(Status::kOutOfMemory, "out of ", place(), " memory: ", bytes, " more bytes are needed, ",
       held(), " are held, and the limit is ", limit_);
}

}  // namespace linkrank
