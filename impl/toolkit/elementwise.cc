#include "impl/toolkit/elementwise.h"

#include "impl/exec/algorithms.h"

namespace linkrank {
namespace {

// The output itself if kernels can write to it, otherwise a buffer to `deliver` afterwards.
template <class T, class Exec>
Buffer<T> room_for(Exec& exec, const Array& output) {
  return output.packed() && output.on_device == Exec::kIsGpu
             ? borrow<T>(exec, output)
             : exec.template allocate<T>(output.length);
}

template <class Exec, class T>
void deliver(Exec& exec, const Buffer<T>& room, const Array& output) {
  if (room.data() != output.data) export_values(exec, room, output);
}

template <class Word, class Exec>
void copy_words(Exec& exec, const LayoutIndexer& from_indexer, Array from,
                const LayoutIndexer& to_indexer, Array to) {
  from.type = to.type = kTypeOf<Word>;
  const Buffer<Word> source = borrow<Word>(exec, from);
  const Buffer<Word> target = room_for<Word>(exec, to);
  exec.for_each(target.size(), [=] LINKRANK_KERNEL(u64 place) {
    u64 indexes[kMaxDims] = {};
    target[place] =
        to_indexer.indexes_at(place, indexes) ? source[from_indexer.place_of(indexes)] : Word{0};
  });
  deliver(exec, target, to);
}

}  // namespace

template <class T, class Exec>
void divide_all(Exec& exec, const Divisor<T>& divisor, const Array& numerators,
                const Array& quotients, const Array& remainders) {
  const Buffer<T> input = borrow<T>(exec, numerators);
  const Buffer<T> quotient_room = room_for<T>(exec, quotients);
  const Buffer<T> remainder_room = room_for<T>(exec, remainders);
  exec.for_each(input.size(), [=] LINKRANK_KERNEL(u64 i) {
    const auto result = divisor.divide(input[i]);
    if (!quotient_room.empty()) quotient_room[i] = result.quotient;
    if (!remainder_room.empty()) remainder_room[i] = result.remainder;
  });
  deliver(exec, quotient_room, quotients);
  deliver(exec, remainder_room, remainders);
}

template <class Exec>
void copy_between_layouts(Exec& exec, const Layout& from_layout, const Array& from,
                          const Layout& to_layout, const Array& to) {
  const u64 size = size_of(to_layout.type);
  const auto copy_as = size == 8   ? copy_words<u64, Exec>
                       : size == 4 ? copy_words<u32, Exec>
                                   : copy_words<u8, Exec>;
  copy_as(exec, LayoutIndexer(from_layout), from, LayoutIndexer(to_layout), to);
}

LINKRANK_INSTANTIATE(divide_all, i32);
LINKRANK_INSTANTIATE(divide_all, u32);
LINKRANK_INSTANTIATE(divide_all, i64);
LINKRANK_INSTANTIATE(divide_all, u64);
LINKRANK_INSTANTIATE(copy_between_layouts);

}  // namespace linkrank
