#include "impl/snapshot/format.h"

#include <algorithm>
#include <vector>

#include "impl/commit/rfc6962.h"
#include "impl/exec/algorithms.h"

namespace linkrank::snapshot {
namespace {

constexpr u32 kVersion = 1;
constexpr std::array<char, 8> kMagic = {'L', 'I', 'N', 'K', 'R', 'A', 'N', 'K'};

struct Header {
  std::array<char, 8> magic;
  u32 version;
  Content content;
  Fields fields;
};

template <class T>
std::span<u8> bytes_in(T& value) {
  return {reinterpret_cast<u8*>(&value), sizeof value};
}

u64 padded(u64 bytes) { return divide_up(bytes, sizeof(u64)) * sizeof(u64); }

const char* name_of(Content content) {
  constexpr const char* kNames[] = {"a graph", "an id map", "a ranking", "a tree"};
  const u32 index = static_cast<u32>(content) - 1;
  return index < std::size(kNames) ? kNames[index] : "something unknown";
}

// Calls take(first, length) for each window of `bytes`, and gives the checksum of what it returns.
Bytes32 checksum_of(Cpu& cpu, u64 bytes, FunctionRef<Buffer<u8>(u64, u64)> take) {
  std::vector<Bytes32> roots;
  for (u64 first = 0; first < bytes; first += kWindowBytes) {
    roots.push_back(rfc6962::root_of_bytes(cpu, take(first, lesser(kWindowBytes, bytes - first))));
  }
  return rfc6962::root_of_roots(cpu, roots);
}

}  // namespace

void Writer::header(Content content, const Fields& fields) {
  cpu_.enter(Phase::kSave);
  const Header header{kMagic, kVersion, content, fields};
  section(sizeof header, [&](u64 /*first*/, const Buffer<u8>& window) {
    std::memcpy(window.data(), &header, sizeof header);
  });
}

void Writer::section(u64 bytes, FunctionRef<void(u64, const Buffer<u8>&)> fill) {
  const Buffer<u8> room = cpu_.allocate<u8>(lesser(padded(bytes), kWindowBytes));
  Bytes32 checksum = checksum_of(cpu_, padded(bytes), [&](u64 first, u64 length) {
    const u64 filled = lesser(length, bytes - first);
    fill(first, room.slice(0, filled));
    std::fill(room.data() + filled, room.data() + length, 0);
    write_({room.data(), length});
    return room.slice(0, length);
  });
  write_(bytes_in(checksum));
}

void Reader::take(std::span<u8> bytes, const char* name) {
  const u64 count = read_(bytes);
  position_ += count;
  require(count == bytes.size(), "the snapshot is cut short: it ends after ", position_,
          " bytes, within its ", name);
}

Fields Reader::header(Content content, u64 used) {
  cpu_.enter(Phase::kLoad);
  Header header{};
  const std::span<u8> bytes = bytes_in(header);
  take(bytes.first(sizeof kMagic), "header");
  require(header.magic == kMagic, "this is not a snapshot: it does not start with LINKRANK");
  take(bytes.subspan(sizeof kMagic), "header");
  require(header.version == kVersion, "the snapshot has format version ", header.version,
          ", but this library knows only version ", kVersion,
          ": it comes from a later release, or is damaged");
  Bytes32 checksum{};
  take(bytes_in(checksum), "header");
  require(checksum ==
              rfc6962::root_of_bytes(cpu_, Buffer<u8>::borrowed(bytes.data(), bytes.size(), false)),
          "the snapshot is damaged: the checksum of its header does not match");
  require(header.content == content, "the snapshot holds ", name_of(header.content), ", not ",
          name_of(content));
  for (u64 field = used; field < header.fields.size(); ++field) {
    require_sound(header.fields[field] == 0, "the header's unused field ", field, " is not 0");
  }
  return header.fields;
}

// Pages are touched only as bytes arrive, so a false claim within the limit costs nothing.
Buffer<u8> Reader::section(const char* name, u64 count, u64 element_bytes) {
  require_sound(count <= kMaxU64 / 2 / element_bytes, "it claims ", count, " ", name);
  const u64 bytes = count * element_bytes;
  if (size_) {
    require(position_ + padded(bytes) <= *size_, "the snapshot is cut short: it claims ", count,
            " ", name, ", but the file has only ", *size_, " bytes");
  }
  Buffer<u8> all;
  try {
    all = cpu_.allocate<u8>(padded(bytes));
  } catch (const Error& error) {
    fail(error.status(), "the snapshot claims ", count, " ", name, ": ", error.what());
  }
  const Bytes32 found = checksum_of(cpu_, all.size(), [&](u64 first, u64 length) {
    take({&all[first], length}, name);
    return all.slice(first, length);
  });
  Bytes32 checksum{};
  take(bytes_in(checksum), name);
  require(checksum == found, "the snapshot is damaged: the checksum of its ", name,
          " does not match");
  require_sound(std::all_of(all.begin() + bytes, all.end(), [](u8 byte) { return byte == 0; }),
                "the padding after its ", name, " is not zero");
  return all.slice(0, bytes);
}

void Reader::finish() const {
  require(size_.value_or(position_) == position_, "the snapshot ends after ", position_,
          " bytes, but the file has ", size_.value_or(0));
}

void require_offsets(Cpu& cpu, const Buffer<u64>& offsets, u64 total) {
  const u64 last = offsets[offsets.size() - 1];
  require_sound(offsets[0] == 0 && last == total, "its offsets run from ", offsets[0], " to ", last,
                ", not from 0 to ", total);
  const u64 falls =
      find_first(cpu, offsets.size() - 1, [&](u64 i) { return offsets[i + 1] < offsets[i]; });
  require_sound(falls == kNotFound, "offset ", falls + 1, " is below the one before it");
}

}  // namespace linkrank::snapshot
