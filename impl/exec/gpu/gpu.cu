// A call's hold on the GPU, and copies to and from it.
#include "impl/exec/gpu/gpu.h"

namespace linkrank {
namespace {

template <class From, class To>
struct FirstRefused {
  Conversion<From, To> conversion;
  __device__ u64 operator()(u64 index) const { return conversion.copy(index) ? index : kNotFound; }
};

template <class From, class To>
FirstRefused<From, To> first_refused(const Conversion<From, To>& conversion) {
  return {conversion};
}

// A thread takes a word, as a warp's 32 bytes would make a wastefully small packet on the bus.
__global__ void post_bytes(const char* from, u64 count, char* mailbox) {
  const u64 first = grid_thread() * sizeof(u32);
  if (first >= count) return;
  u32 word = 0;
  for (u64 at = first; at < lesser(first + sizeof word, count); ++at) {
    word |= u32{static_cast<u8>(from[at])} << (at - first) * 8;
  }
  reinterpret_cast<u32*>(mailbox)[grid_thread()] = word;
}

Array packed_array(void* data, Type type, u64 length, bool on_device) {
  return {data, length, size_of(type), type, on_device};
}

}  // namespace

Gpu::Gpu(Cpu& cpu)
    : cpu_(cpu),
      memory_(cpu.context().gpu.get()),
      device_(static_cast<GpuDevice&>(*memory_)),
      current_(device_.ordinal()) {
  device_.require_alive();
  check(current_.status(), "selecting it");
  channel_ = &device_.acquire_channel();
}

Buffer<u64> Gpu::word(u64 value) {
  Buffer<u64> result = allocate<u64>(1);
  check(cudaMemsetAsync(result.data(), static_cast<u8>(value), sizeof value, stream()), "filling");
  return result;
}

u64 Gpu::read_word(const Buffer<u64>& word) {
  u64 value = 0;
  fetch_bytes(array_of(word), &value);
  return value;
}

void Gpu::copy_bytes(const Array& from, const Array& to) {
  // A caller's device array may be mapped host memory, so CUDA must find the direction itself.
  check(cudaMemcpyAsync(to.data, from.data, from.extent(), cudaMemcpyDefault, stream()), "copying");
}

void Gpu::wait() {
  check(cudaStreamSynchronize(stream()), "waiting for its work");
  empty_mailbox();
}

void Gpu::wait_for_mail() {
  if (letters_.empty()) return;
  check(cudaEventSynchronize(channel_->mail_sent), "waiting for a result");
  empty_mailbox();
}

cudaEvent_t Gpu::event_in(cudaEvent_t& slot) {
  if (slot == nullptr) {
    check(cudaEventCreateWithFlags(&slot, cudaEventDisableTiming), "creating an event");
  }
  return slot;
}

void Gpu::empty_mailbox() {
  for (const Letter& letter : letters_) {
    std::memcpy(letter.to.data(), letter.in_mailbox, letter.to.size());
  }
  letters_.clear();
  posted_bytes_ = 0;
}

// A call waits for many small results. A kernel hands them over sooner than a copy does. Returns
// where they will be.
const char* Gpu::post(const Array& from) {
  if (channel_->mailbox == nullptr) {
    check(cudaMallocHost(reinterpret_cast<void**>(&channel_->mailbox), GpuChannel::kMailboxBytes),
          "pinning host memory");
  }
  const u64 words = divide_up(from.extent(), sizeof(u32));
  if (posted_bytes_ + words * sizeof(u32) > GpuChannel::kMailboxBytes) wait();
  char* const place = channel_->mailbox + posted_bytes_;
  posted_bytes_ += words * sizeof(u32);
  // Like any copy, it is not cancelled.
  queue<post_bytes>(divide_up(words, kBlockThreads), kBlockThreads,
                    static_cast<const char*>(from.data), from.extent(), place);
  return place;
}

void Gpu::fetch_bytes(const Array& from, void* to) {
  const char* const place = post(from);
  wait();
  std::memcpy(to, place, from.extent());
}

void Gpu::mail(const Buffer<u8>& from, const Buffer<u8>& to) {
  if (from.empty() || from.size() > GpuChannel::kMailboxBytes) {
    convert(array_of(from), array_of(to));
  } else {
    letters_.push_back({post(array_of(from)), to});
    check(cudaEventRecord(event_in(channel_->mail_sent), stream()), "copying");
  }
}

u64 Gpu::convert(const Array& from, const Array& to, const Domain& domain) {
  if (from.length == 0) return kNotFound;
  if (from.on_device == to.on_device) {
    return from.on_device ? convert_on_device(from, to, domain) : cpu_.convert(from, to, domain);
  }
  if (is_plain_copy(from, to, domain) && from.on_device &&
      from.extent() <= GpuChannel::kMailboxBytes) {
    fetch_bytes(from, to.data);
    return kNotFound;
  }
  if (is_plain_copy(from, to, domain) && from.extent() <= gpu_tuning::kDirectPlainCopyBytes) {
    copy_bytes(from, to);
    if (from.on_device) wait();
    return kNotFound;
  }
  const Array& on_device = from.on_device ? from : to;
  if (on_device.packed()) {
    return from.on_device ? download(from, to, domain) : upload(from, to, domain);
  }
  const Buffer<u8> room = allocate<u8>(from.length * size_of(on_device.type));
  const Array between = packed_array(room.data(), on_device.type, from.length, true);
  const u64 refused = convert(from, between, domain);
  return refused != kNotFound ? refused : convert(between, to, domain);
}

u64 Gpu::convert_on_device(const Array& from, const Array& to, const Domain& domain) {
  if (is_plain_copy(from, to, domain)) {
    copy_bytes(from, to);
    return kNotFound;
  }
  return with_conversion(from, to, domain, [&](const auto& conversion) {
    return reduce<Min>(from.length, first_refused(conversion));
  });
}

// The pinned buffer for a chunk, once the copy that last used it is over.
Array Gpu::stage(u64 chunk, Type type, u64 length) {
  if (channel_->staging == nullptr) {
    check(cudaMallocHost(reinterpret_cast<void**>(&channel_->staging),
                         GpuChannel::kStages * GpuChannel::kStageBytes),
          "pinning host memory");
  }
  const u64 slot = chunk % GpuChannel::kStages;
  check(cudaEventSynchronize(event_in(channel_->stage_free[slot])), "waiting for a copy");
  return packed_array(channel_->staging + slot * GpuChannel::kStageBytes, type, length, false);
}

u64 Gpu::upload(const Array& from, const Array& to, const Domain& domain) {
  if (to.extent() <= gpu_tuning::kDirectCopyBytes) {
    // A copy from pageable memory has left its source by the time the call returns.
    const Buffer<u8> room = cpu_.allocate<u8>(to.extent());
    const Array between = packed_array(room.data(), to.type, to.length, false);
    const u64 refused = cpu_.convert(from, between, domain);
    if (refused == kNotFound) copy_bytes(between, to);
    return refused;
  }
  const u64 length = GpuChannel::kStageBytes / size_of(to.type);
  for (u64 first = 0; first < from.length; first += length) {
    const u64 chunk = channel_->chunks_staged++;
    const Array pinned = stage(chunk, to.type, lesser(length, from.length - first));
    const u64 refused = cpu_.convert(from.slice(first, pinned.length), pinned, domain);
    if (refused != kNotFound) return first + refused;
    copy_bytes(pinned, to.slice(first, pinned.length));
    check(cudaEventRecord(channel_->stage_free[chunk % GpuChannel::kStages], stream()), "copying");
  }
  return kNotFound;
}

u64 Gpu::download(const Array& from, const Array& to, const Domain& domain) {
  if (from.extent() <= gpu_tuning::kDirectCopyBytes) {
    const Buffer<u8> room = cpu_.allocate<u8>(from.extent());
    const Array between = packed_array(room.data(), from.type, from.length, false);
    copy_bytes(from, between);
    wait();
    return cpu_.convert(between, to, domain);
  }
  const u64 length = GpuChannel::kStageBytes / size_of(from.type);
  const u64 chunks = divide_up(from.length, length);
  const auto part = [&](const Array& array, u64 chunk) {
    return array.slice(chunk * length, lesser(length, array.length - chunk * length));
  };
  for (u64 requested = 0, chunk = 0; chunk < chunks; ++chunk) {
    for (; requested < lesser(chunks, chunk + GpuChannel::kStages); ++requested) {
      const Array source = part(from, requested);
      copy_bytes(source, stage(requested, from.type, source.length));
      check(cudaEventRecord(channel_->stage_free[requested % GpuChannel::kStages], stream()),
            "copying");
    }
    const Array target = part(to, chunk);
    const u64 refused = cpu_.convert(stage(chunk, from.type, target.length), target, domain);
    if (refused != kNotFound) return chunk * length + refused;
  }
  return kNotFound;
}

}  // namespace linkrank
