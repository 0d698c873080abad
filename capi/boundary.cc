#include "capi/boundary.h"

#include <algorithm>
#include <numeric>

namespace linkrank::capi {
namespace {

// No struct will grow past this; a larger size is one that was never set.
constexpr u32 kLargestStruct = 1 << 16;

u32 size_field(const void* sized, const char* name) {
  u32 size = 0;
  std::memcpy(&size, sized, sizeof size);
  require(size >= sizeof size && size <= kLargestStruct, name, "->size is ", size,
          " but must be the size of the struct");
  return size;
}

bool overlap(const Array& a, const Array& b) {
  if (a.length == 0 || b.length == 0 || a.on_device != b.on_device) return false;
  const auto a_first = reinterpret_cast<uintptr_t>(a.data);
  const auto b_first = reinterpret_cast<uintptr_t>(b.data);
  if (a_first + a.extent() <= b_first || b_first + b.extent() <= a_first) return false;
  // Each array's elements all start at one place within the period that their strides share.
  const u64 period = std::gcd(a.stride, b.stride);
  const u64 gap = (b_first % period + period - a_first % period) % period;
  return gap < size_of(a.type) || period - gap < size_of(b.type);
}

}  // namespace

Array checked(const Context* context, const linkrank_array& array, const char* name) {
  require(array.type >= LINKRANK_NONE && array.type <= LINKRANK_FLOAT64, name, ".type is ",
          array.type, ", which is unknown");
  require(array.memory == LINKRANK_HOST_MEMORY || array.memory == LINKRANK_DEVICE_MEMORY, name,
          ".memory is ", array.memory, ", which is unknown");
  const auto type = static_cast<Type>(array.type);
  const u64 size = size_of(type);
  require(array.stride >= 0 && static_cast<u64>(array.stride) % size == 0, name, ".stride is ",
          array.stride, " but must be 0 or a positive multiple of ", size);
  if (array.length == 0) return {.stride = size, .type = type, .name = name};

  require(type != Type::kNone, name, " has ", array.length, " elements but no type");
  require(array.data != nullptr, name, ".data is NULL but its length is ", array.length);
  require(array.length <= LINKRANK_MAX_LINKS, name, " has ", array.length,
          " elements; the limit is ", LINKRANK_MAX_LINKS);
  const auto address = reinterpret_cast<uintptr_t>(array.data);
  require(address % size == 0, name, ".data is not aligned for ", name_of(type));
  const u64 stride = array.stride == 0 ? size : static_cast<u64>(array.stride);
  require(address + u128{stride} * array.length <= kMaxU64, name,
          " runs past the end of the address space");

  const Array view{array.data, array.length, stride, type, array.memory == LINKRANK_DEVICE_MEMORY,
                   name};
  const std::shared_ptr<Accelerator> gpu = context != nullptr ? context->gpu.get() : nullptr;
  if (view.on_device) {
    require(context != nullptr, name, " must be in host memory");
    require(gpu != nullptr, name, " is in device memory, but the context has no GPU");
    gpu->require_own(view);
  } else if (gpu != nullptr) {
    require(!gpu->hidden_from_host(view.data), name, " is marked as host memory, but is on a GPU");
  }
  return view;
}

std::span<const u8> host_bytes(const linkrank_array& array, const char* name, u64 unit) {
  const Array bytes = checked(nullptr, array, name);
  require_type(bytes, Type::kU8);
  require(bytes.packed(), name, " must be packed");
  require(bytes.length % unit == 0, name, " has ", bytes.length,
          " bytes, which is not a multiple of ", unit);
  return {static_cast<const u8*>(bytes.data), bytes.length};
}

void require_apart(std::initializer_list<Array> outputs, std::initializer_list<Array> inputs) {
  for (const Array& output : outputs) {
    for (const auto& others : {outputs, inputs}) {
      for (const Array& other : others) {
        require(&other == &output || !overlap(output, other), output.name, " overlaps ",
                other.name);
      }
    }
  }
}

void write_defaults(void* options, size_t size, const void* defaults, size_t known) noexcept {
  if (options == nullptr || size < sizeof(u32) || size > kLargestStruct) return;
  std::memset(options, 0, size);
  std::memcpy(options, defaults, lesser(size, known));
  const auto field = static_cast<u32>(size);
  std::memcpy(options, &field, sizeof field);
}

void read_options(void* known, size_t known_size, const void* options, const char* name) {
  const size_t size = size_field(options, name);
  const auto* bytes = static_cast<const u8*>(options);
  const size_t shared = lesser(size, known_size);
  const u8* unknown = std::find_if(bytes + shared, bytes + size, [](u8 byte) { return byte != 0; });
  require(unknown == bytes + size, name, " sets byte ", unknown - bytes,
          ", but this version of the library knows only the first ", known_size);
  std::memcpy(known, options, shared);
}

void write_result(void* result, const void* known, size_t known_size, const char* name) {
  require(result != nullptr, name, " is NULL");
  write_defaults(result, size_field(result, name), known, known_size);
}

}  // namespace linkrank::capi
