#include "impl/core/memory.h"

#include "impl/core/error.h"
#include "impl/core/faults.h"

namespace linkrank {

void* Memory::allocate(u64 bytes, void* stream) {
  u64 held = held_;
  do {
    if (bytes > limit_ - held) refuse(bytes);
  } while (!held_.compare_exchange_weak(held, held + bytes));

  void* data = nullptr;
  try {
    FaultPoint& fault = on_device_ ? gpu_allocation_fault : host_allocation_fault;
    if (!fault.trips()) data = take(bytes, stream);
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

void Memory::require_room(u64 bytes) const {
  if (bytes > room()) refuse(bytes);
}

void Memory::refuse(u64 bytes) const {
  fail(Status::kOutOfMemory, "out of ", place(), " memory: ", bytes, " more bytes are needed, ",
       held(), " are held, and the limit is ", limit_);
}

}  // namespace linkrank
