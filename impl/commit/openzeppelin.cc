#include "impl/commit/openzeppelin.h"

#include "impl/commit/keccak.h"
#include "impl/exec/algorithms.h"
#include "impl/renumber/string_sort.h"

namespace linkrank::openzeppelin {
namespace {

// A string is encoded as its offset, the value, its length, and its bytes padded to whole words.
LINKRANK_HOST_DEVICE Bytes32 leaf(IdForm form, Bytes id, u64 value) {
  const bool is_string = form == IdForm::kString;
  const u64 id_start = is_string ? 12 : 0;
  const Bytes32 inner =
      keccak::of_words(is_string ? id_start + 4 * divide_up(id.length, 32) : 8, [&](u64 i) -> u64 {
        if (i == 7) return byte_swapped(value);
        if (i >= id_start) return id.word(8 * (i - id_start));
        return i == 3 ? byte_swapped(64) : i == 11 ? byte_swapped(id.length) : 0;
      });
  return keccak::of_words(4, [&](u64 i) { return inner.words[i]; });
}

LINKRANK_HOST_DEVICE Bytes32 parent(const Bytes32& a, const Bytes32& b) {
  const bool a_first = a.bytes() < b.bytes();
  return keccak::of_words(8, [&](u64 i) { return ((i < 4) == a_first ? a : b).words[i % 4]; });
}

}  // namespace

template <class Exec>
Heap hash_heap(Exec& exec, IdForm form, const IdColumn& ids, const Buffer<u64>& values) {
  const u64 count = ids.count;
  const ColumnReader<Bytes> reader{ids};
  const Buffer<Bytes32> leaves = tabulate<Bytes32>(
      exec, count, [=] LINKRANK_KERNEL(u64 i) { return leaf(form, reader[i], values[i]); });
  const Buffer<u64> ascending = ascending_order(
      exec, tabulate<Bytes>(exec, count, [=] LINKRANK_KERNEL(u64 i) { return leaves[i].bytes(); }));

  const Heap heap{exec.template allocate<Bytes32>(2 * count - 1),
                  exec.template allocate<u64>(count)};
  exec.for_each(count, [=] LINKRANK_KERNEL(u64 i) {
    const u64 place = 2 * count - 2 - i;
    heap.nodes[place] = leaves[ascending[i]];
    heap.leaf_places[ascending[i]] = place;
  });
  for (int depth = bits_below(count); depth-- > 0;) {
    const u64 first = (u64{1} << depth) - 1;
    exec.for_each(lesser(first + 1, count - 1 - first), [=] LINKRANK_KERNEL(u64 i) {
      const u64 node = first + i;
      heap.nodes[node] = parent(heap.nodes[2 * node + 1], heap.nodes[2 * node + 2]);
    });
  }
  return heap;
}

LINKRANK_INSTANTIATE(hash_heap);

#ifndef __CUDACC__

std::vector<u64> proof_places(u64 leaf_place) {
  std::vector<u64> places;
  for (u64 place = leaf_place; place > 0; place = (place - 1) / 2)
    places.push_back(((place - 1) ^ 1) + 1);
  return places;
}

bool verify(const Bytes32& root, IdForm form, Bytes id, u64 value, std::span<const Bytes32> proof) {
  Bytes32 hash = leaf(form, id, value);
  for (const Bytes32& sibling : proof) hash = parent(hash, sibling);
  return hash == root;
}

#endif

}  // namespace linkrank::openzeppelin
