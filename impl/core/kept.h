#pragma once

#include <memory>
#include <mutex>

namespace linkrank {

// A value that saves work, and that its Memory may drop at any time to make room. Whoever is using
// the value then keeps it until they are done.
class Kept {
 public:
  std::shared_ptr<const void> get() const {
    const std::lock_guard lock(mutex_);
    return value_;
  }

  // The old value is destroyed after the lock is released.
  void set(std::shared_ptr<const void> value) {
    const std::lock_guard lock(mutex_);
    value_.swap(value);
  }

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<const void> value_;
};

}  // namespace linkrank
