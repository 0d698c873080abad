// An array for a whole file's data: it grows without copying, and its pages are first touched by
// the threads that fill them.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <new>
#include <utility>

namespace linkrank::cli {

template <class T>
class Buffer {
 public:
  using value_type = T;

  Buffer() = default;
  explicit Buffer(std::size_t size) { resize(size); }
  Buffer(Buffer&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  Buffer& operator=(Buffer other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Buffer() {
    if (data_) munmap(data_, bytes(size_));
  }

  void resize(std::size_t size) {
    void* memory = data_ ? mremap(data_, bytes(size_), bytes(size), MREMAP_MAYMOVE)
                         : mmap(nullptr, bytes(size), PROT_READ | PROT_WRITE,
                                MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    madvise(memory, bytes(size), MADV_HUGEPAGE);
    data_ = static_cast<T*>(memory);
    size_ = size;
  }

  T* data() const { return data_; }
  std::size_t size() const { return size_; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  T& operator[](std::size_t index) const { return data_[index]; }

 private:
  static std::size_t bytes(std::size_t size) { return std::max<std::size_t>(size * sizeof(T), 1); }

  T* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace linkrank::cli
