#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace linkrank {

// A value that an immutable object works out when first asked, once for each back end.
template <class T>
class Lazy {
 public:
  template <class Exec, class Make>
  const T& get(Exec& exec, const Make& make) const {
    Slot& slot = slots_[Exec::kIsGpu];
    const std::lock_guard lock(slot.mutex);
    if (!slot.value) {
      T made = make();
      exec.wait();  // other calls will read it on other streams
      slot.ready = &slot.value.emplace(std::move(made));
    }
    return *slot.ready;
  }

  // The value if it is there already, otherwise null. It never waits.
  template <class Exec>
  const T* peek(Exec& /*exec*/) const {
    return slots_[Exec::kIsGpu].ready;
  }

  bool made_on_gpu() const { return slots_[true].ready != nullptr; }

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<T> value;
    std::atomic<const T*> ready{nullptr};
  };

  mutable Slot slots_[2];
};

}  // namespace linkrank
