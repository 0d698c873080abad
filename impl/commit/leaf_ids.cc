#include "impl/commit/leaf_ids.h"

#include <span>

#include "impl/exec/algorithms.h"
#include "impl/renumber/renumber.h"

namespace linkrank {
namespace {

// Above every base if it is no digit.
LINKRANK_HOST_DEVICE u32 digit_of(u32 character) {
  if (character - '0' < 10) return character - '0';
  return (character | 0x20) - 'a' < 6 ? (character | 0x20) - 'a' + 10 : 16;
}

// Reads the text as a big-endian number. False if it does not fit the scheme's type.
LINKRANK_HOST_DEVICE bool read_word(Scheme scheme, Bytes id, Bytes32& word) {
  const bool hexadecimal = scheme != Scheme::kUint256;
  if (hexadecimal) {
    const u64 length = scheme == Scheme::kAddress ? 42 : 66;
    if (id.length != length || id.data[0] != '0' || id.data[1] != 'x') return false;
  }
  const u32 base = hexadecimal ? 16 : 10;
  u32 limbs[8]{};  // lowest first
  for (u64 at = hexadecimal ? 2 : 0; at < id.length; ++at) {
    u64 carry = digit_of(id.data[at]);
    if (carry >= base) return false;
    for (u32& limb : limbs) {
      carry += u64{limb} * base;
      limb = static_cast<u32>(carry);
      carry >>= 32;
    }
    if (carry != 0) return false;
  }
  for (u64 i = 0; i < 4; ++i)
    word.words[3 - i] = byte_swapped(u64{limbs[2 * i + 1]} << 32 | limbs[2 * i]);
  return id.length > 0;
}

const char* misfit(Scheme scheme) {
  if (scheme == Scheme::kAddress) return " is no address, which is 0x and 40 hexadecimal digits";
  if (scheme == Scheme::kBytes32) return " is no bytes32, which is 0x and 64 hexadecimal digits";
  return " is no uint256, which is a decimal number from 0 to 2^256 - 1";
}

template <class Exec>
std::string quoted_id(Exec& exec, const IdColumn& ids, u64 vertex) {
  const Buffer<u64> ends = to_host(exec, ids.values.slice(vertex, 2));
  const Buffer<u8> id = to_host(exec, ids.bytes.slice(ends[0], ends[1] - ends[0]));
  return text(quoted({id.data(), id.size()}), " of vertex ", vertex);
}

template <class Exec>
IdColumn in_decimal(Exec& exec, const Buffer<u64>& integers, bool with_sign) {
  const u64 sign_bit = with_sign ? u64{1} << 63 : 0;
  const Buffer<u64> offsets = offsets_of(exec, integers.size(), [=] LINKRANK_KERNEL(u64 i) {
    const bool negative = (integers[i] & sign_bit) != 0;
    u64 length = negative ? 2 : 1;
    for (u64 rest = negative ? 0 - integers[i] : integers[i]; rest >= 10; rest /= 10) ++length;
    return length;
  });
  const Buffer<u8> bytes = exec.template allocate<u8>(read_last(exec, offsets));
  exec.for_each(integers.size(), [=] LINKRANK_KERNEL(u64 i) {
    const bool negative = (integers[i] & sign_bit) != 0;
    u64 rest = negative ? 0 - integers[i] : integers[i];
    for (u64 at = offsets[i + 1]; at-- > offsets[i]; rest /= 10)
      bytes[at] = static_cast<u8>('0' + rest % 10);
    if (negative) bytes[offsets[i]] = '-';
  });
  return {offsets, bytes, integers.size()};
}

template <class Exec>
IdColumn as_words(Exec& exec, Scheme scheme, const IdColumn& texts) {
  const ColumnReader<Bytes> reader{texts};
  const Buffer<Bytes32> words = exec.template allocate<Bytes32>(texts.count);
  const u64 vertex = find_first(exec, texts.count, [=] LINKRANK_KERNEL(u64 i) {
    return !read_word(scheme, reader[i], words[i]);
  });
  if (vertex != kNotFound) {
    fail_about(vertex, Status::kInvalidArgument, "the id ", quoted_id(exec, texts, vertex),
               misfit(scheme));
  }
  return {tabulate<u64>(exec, texts.count + 1,
                        [] LINKRANK_KERNEL(u64 i) { return i * sizeof(Bytes32); }),
          words.as<u8>(), texts.count};
}

}  // namespace

template <class Exec>
IdColumn as_text(Exec& exec, const IdMap& map) {
  const Table ids = ids_of_numbers(exec, map, Array{});
  const Buffer<u64> values = local(exec, ids[0].storage.as<u64>());
  if (map.type != kStringIds) return in_decimal(exec, values, is_signed(map.type));
  return {values, local(exec, ids[1].storage), map.count()};
}

template <class Exec>
LeafIds leaf_ids(Exec& exec, Scheme scheme, const IdMap& map) {
  const IdColumn texts = as_text(exec, map);
  if (map.type == kStringIds && !has_word_ids(scheme)) return {texts, map};

  const IdColumn ids = has_word_ids(scheme) ? as_words(exec, scheme, texts) : texts;
  const Buffer<u64> numbers = exec.template allocate<u64>(ids.count);
  const Renumbering job{IdOrder::kFirstAppearance,
                        {array_of(ids.values), array_of(ids.bytes)},
                        {},
                        array_of(numbers),
                        {},
                        true};
  const IdMap renumbered = renumber(exec, IdMap{kStringIds}, job);
  const u64 repeat =
      find_first(exec, ids.count, [=] LINKRANK_KERNEL(u64 i) { return numbers[i] != i; });
  if (repeat != kNotFound) {
    fail_about(repeat, Status::kInvalidArgument, "the ids ",
               quoted_id(exec, texts, read(exec, numbers, repeat)), " and ",
               quoted_id(exec, texts, repeat), " encode alike");
  }
  return {ids, renumbered};
}

LINKRANK_INSTANTIATE(as_text);
LINKRANK_INSTANTIATE(leaf_ids);

#ifndef __CUDACC__

Bytes leaf_id(Scheme scheme, Bytes id, Bytes32& word) {
  if (!has_word_ids(scheme)) return id;
  require(read_word(scheme, id, word), "the id ", quoted(id), misfit(scheme));
  return word.bytes();
}

std::string quoted(Bytes id) {
  constexpr u64 kLongest = 100;
  std::string shown;
  for (const u8 byte : std::span(id.data, lesser(id.length, kLongest)))
    shown += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '?';
  return text("\"", shown, id.length > kLongest ? "...\"" : "\"");
}

#endif

}  // namespace linkrank
