// An array of plain values that counts against the memory limit. New elements are not initialised.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "cli/read/memory.h"

namespace linkrank::cli {

template <class T>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) : size_(size) { reserve(size); }
  Buffer(std::size_t size, T value) : Buffer(size) { std::fill_n(data_, size, value); }
  Buffer(Buffer&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)),
        size_(std::exchange(other.size_, 0)),
        capacity_(std::exchange(other.capacity_, 0)) {}
  Buffer& operator=(Buffer other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }
  ~Buffer() {
    if (data_) reallocate(data_, capacity_ * sizeof(T), 0);
  }

  void reserve(std::size_t capacity) {
    if (capacity <= capacity_) return;
    data_ = static_cast<T*>(reallocate(data_, capacity_ * sizeof(T), capacity * sizeof(T)));
    capacity_ = capacity;
  }
  void resize(std::size_t size) {
    if (size > capacity_) reserve(with_room_to_grow(size * sizeof(T)) / sizeof(T));
    size_ = size;
  }

  // Hands signed integers over as unsigned ones.
  auto as_unsigned() && {
    Buffer<std::make_unsigned_t<T>> result;
    result.data_ = reinterpret_cast<std::make_unsigned_t<T>*>(std::exchange(data_, nullptr));
    result.size_ = std::exchange(size_, 0);
    result.capacity_ = std::exchange(capacity_, 0);
    return result;
  }

  // Adds `count` elements, and returns the first.
  T* extend(std::size_t count) {
    resize(size_ + count);
    return end() - count;
  }
  void push_back(T value) { *extend(1) = value; }
  void append(std::span<const T> values) { std::ranges::copy(values, extend(values.size())); }

  T* data() const { return data_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  T& operator[](std::size_t index) const { return data_[index]; }

 private:
  template <class>
  friend class Buffer;

  T* data_ = nullptr;
  std::size_t size_ = 0, capacity_ = 0;
};

inline std::string_view text_of(const Buffer<char>& bytes) { return {bytes.data(), bytes.size()}; }

}  // namespace linkrank::cli
