#pragma once

#include <atomic>
#include <deque>

#include "impl/core/base.h"
#include "impl/core/kept.h"

namespace linkrank {

// A pool of host or GPU memory that keeps count and enforces a limit.
class Memory {
 public:
  Memory(bool on_device, u64 limit) : on_device_(on_device), limit_(limit) {}
  virtual ~Memory() = default;
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;

  // `stream` orders the allocation and its release on a GPU; the host ignores it.
  void* allocate(u64 bytes, void* stream);
  void release(void* data, u64 bytes, void* stream) noexcept;

  // Refuses a job that needs `bytes` more, before it has allocated any of them.
  void require_room(u64 bytes);

  // Drops this value, after all that were named before it, when room is needed. Kept values never
  // take the pool past half its limit, since the rest of the process needs memory too.
  void may_drop(const std::shared_ptr<Kept>& kept);

  // Forgets the peak and, unless `limit` is 0, lowers the limit. Nothing may be held.
  void restart(u64 limit) {
    peak_ = 0;
    if (limit != 0) limit_ = lesser(limit_, limit);
  }

  // Drops what is kept, and returns unused memory to the system.
  void trim();

  bool on_device() const { return on_device_; }
  u64 held() const { return held_; }
  u64 peak() const { return peak_; }
  u64 limit() const { return limit_; }
  u64 room() const { return limit_ - held_; }

 private:
  // Returns null if the system has no more.
  virtual void* take(u64 bytes, void* stream) = 0;
  virtual void give_back(void* data, u64 bytes, void* stream) noexcept = 0;
  virtual void return_unused() = 0;

  bool drop_oldest();
  void make_room(u64 bytes);
  [[noreturn]] void refuse(u64 bytes) const;
  const char* place() const { return on_device_ ? "GPU" : "host"; }

  bool on_device_;
  u64 limit_;
  std::atomic<u64> held_{0};
  std::atomic<u64> peak_{0};
  std::mutex kept_mutex_;
  std::deque<std::weak_ptr<Kept>> kept_;  // oldest first
};

}  // namespace linkrank
