#pragma once

#include <atomic>
#include <memory>
#include <utility>

#include "impl/core/base.h"
#include "impl/core/error.h"
#include "impl/core/memory.h"

namespace linkrank {

// One allocation, released with the last Buffer that refers to it.
struct Allocation {
  Allocation(std::shared_ptr<Memory> pool, u64 size, void* on_stream)
      : memory(std::move(pool)),
        bytes(size),
        stream(on_stream),
        data(memory->allocate(bytes, stream)) {}
  ~Allocation() { memory->release(data, bytes, stream); }
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;

  std::shared_ptr<Memory> memory;
  u64 bytes;
  void* stream;
  void* data;
  std::atomic<u64> references{0};
};

// A shared array in host or GPU memory. Copies refer to the same elements, and constness is that of
// a pointer. Kernels capture buffers by value; only copies on the host count as references.
template <class T>
class Buffer {
 public:
  Buffer() = default;

  // Uninitialised elements.
  Buffer(const std::shared_ptr<Memory>& memory, u64 size, void* stream)
      : size_(size), on_device_(memory->on_device()) {
    if (size == 0) return;
    if (size > kMaxU64 / sizeof(T)) {
      fail(Status::kOutOfMemory, "out of memory: an array of ", size, " elements is too large");
    }
    owner_ = new Allocation(memory, size * sizeof(T), stream);
    data_ = static_cast<T*>(owner_->data);
    retain();
  }

  // Memory that someone else keeps alive.
  static Buffer borrowed(T* data, u64 size, bool on_device) {
    return Buffer(data, size, on_device, nullptr);
  }

  LINKRANK_HOST_DEVICE Buffer(const Buffer& other)
      : data_(other.data_), size_(other.size_), owner_(other.owner_), on_device_(other.on_device_) {
    retain();
  }

  LINKRANK_HOST_DEVICE Buffer(Buffer&& other) noexcept
      : data_(other.data_), size_(other.size_), owner_(other.owner_), on_device_(other.on_device_) {
    other.data_ = nullptr;
    other.size_ = 0;
    other.owner_ = nullptr;
  }

  LINKRANK_HOST_DEVICE Buffer& operator=(Buffer other) noexcept {
    Allocation* const released = owner_;
    data_ = other.data_;
    size_ = other.size_;
    owner_ = other.owner_;
    on_device_ = other.on_device_;
    other.owner_ = released;
    return *this;
  }

  LINKRANK_HOST_DEVICE ~Buffer() {
#ifndef __CUDA_ARCH__
    if (owner_ != nullptr && owner_->references.fetch_sub(1) == 1) delete owner_;
#endif
  }

  LINKRANK_HOST_DEVICE T& operator[](u64 index) const { return data_[index]; }
  LINKRANK_HOST_DEVICE T* data() const { return data_; }
  LINKRANK_HOST_DEVICE u64 size() const { return size_; }
  LINKRANK_HOST_DEVICE bool empty() const { return size_ == 0; }
  bool on_device() const { return on_device_; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }

  Buffer slice(u64 first, u64 count) const {
    return Buffer(data_ + first, count, on_device_, owner_);
  }

  // The same bytes as elements of another type.
  template <class Other>
  Buffer<Other> as() const {
    return Buffer<Other>(reinterpret_cast<Other*>(data_), size_ * sizeof(T) / sizeof(Other),
                         on_device_, owner_);
  }

 private:
  template <class Other>
  friend class Buffer;

  Buffer(T* data, u64 size, bool on_device, Allocation* owner)
      : data_(data), size_(size), owner_(owner), on_device_(on_device) {
    retain();
  }

  LINKRANK_HOST_DEVICE void retain() {
#ifndef __CUDA_ARCH__
    if (owner_ != nullptr) owner_->references.fetch_add(1, std::memory_order_relaxed);
#endif
  }

  T* data_ = nullptr;
  u64 size_ = 0;
  Allocation* owner_ = nullptr;
  bool on_device_ = false;
};

}  // namespace linkrank
