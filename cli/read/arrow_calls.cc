#include "cli/read/arrow_calls.h"

#include <arrow/memory_pool.h>

#include <new>

#include "cli/read/memory.h"

namespace linkrank::cli {
namespace {

class CountedPool final : public arrow::ProxyMemoryPool {
 public:
  CountedPool() : ProxyMemoryPool(arrow::system_memory_pool()) {}

  arrow::Status Allocate(std::int64_t size, std::int64_t alignment, std::uint8_t** data) override {
    count_memory(0, size);
    if (ProxyMemoryPool::Allocate(size, alignment, data).ok()) return arrow::Status::OK();
    count_memory(size, 0);
    throw std::bad_alloc();
  }

  // Both blocks are held while one is copied to the other.
  arrow::Status Reallocate(std::int64_t before, std::int64_t after, std::int64_t alignment,
                           std::uint8_t** data) override {
    count_memory(0, after);
    const bool moved = ProxyMemoryPool::Reallocate(before, after, alignment, data).ok();
    count_memory(moved ? before : after, 0);
    if (!moved) throw std::bad_alloc();
    return arrow::Status::OK();
  }

  void Free(std::uint8_t* data, std::int64_t size, std::int64_t alignment) override {
    ProxyMemoryPool::Free(data, size, alignment);
    count_memory(size, 0);
  }
};

}  // namespace

arrow::MemoryPool* counted_pool() {
  static CountedPool pool;
  return &pool;
}

}  // namespace linkrank::cli
