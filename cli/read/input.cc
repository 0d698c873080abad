#include "cli/read/input.h"

#define ZLIB_CONST
#include <sys/stat.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <utility>

namespace linkrank::cli {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kStepBytes = std::size_t{8} << 20;

// Calls produce(place, room), which returns how many bytes it wrote, until it leaves room.
template <class Produce>
Input collect(const std::string& name, std::size_t expected, const Reader& reader,
              const Produce& produce) {
  const auto check_limit = [&](std::size_t size) {
    if (size <= reader.memory_limit) return;
    fail(name, ": it holds more than the memory limit of ", reader.memory_limit, " bytes");
  };
  check_limit(expected);
  Buffer<char> storage(expected + kStepBytes);
  std::size_t size = 0;
  for (std::size_t written = kStepBytes; written == kStepBytes;) {
    if (size + kStepBytes > storage.size()) storage.resize(size + size / 2 + kStepBytes);
    written = produce(storage.data() + size, kStepBytes);
    check_limit(size += written);
  }
  return {name, {storage.data(), size}, std::move(storage)};
}

// An export of 559,903 ids starts with gzip's first eight bytes. The ninth tells them apart: there
// it is an id's length, and here the level of compression.
bool is_gzip(std::string_view bytes) {
  return bytes.starts_with("\x1f\x8b\x08") &&
         (bytes.size() < 9 || static_cast<unsigned char>(bytes[8]) <= 6);
}

// Not gzread, which passes over whatever follows the last whole stream.
Input gunzip(const Input& packed, const Reader& reader) {
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, inflateEnd);
  std::string_view rest = packed.bytes;
  int status = Z_OK;
  return collect(packed.name, 0, reader, [&](char* place, std::size_t room) {
    stream.next_out = reinterpret_cast<Bytef*>(place);
    stream.avail_out = room;
    while (stream.avail_out > 0 && !(status == Z_STREAM_END && rest.empty())) {
      if (status == Z_STREAM_END) inflateReset(&stream);
      const std::size_t offered = std::min(rest.size(), kStepBytes);
      stream.next_in = reinterpret_cast<const Bytef*>(rest.data());
      stream.avail_in = offered;
      status = inflate(&stream, Z_NO_FLUSH);
      rest.remove_prefix(offered - stream.avail_in);
      if (status == Z_BUF_ERROR) fail(packed.name, ": the gzip data is cut short");
      if (status != Z_OK && status != Z_STREAM_END) {
        fail(packed.name, ": the gzip data is damaged: ", stream.msg ? stream.msg : zError(status));
      }
    }
    reader.listener.advance(1 - static_cast<double>(rest.size()) /
                                    static_cast<double>(packed.bytes.size()));
    return room - stream.avail_out;
  });
}

// An export starts with a count below 2^32, whose low bytes may look like any signature.
bool starts_with_count(std::string_view bytes) {
  return bytes.size() >= 8 && bytes.substr(4, 4) == "\0\0\0\0"sv;
}

void refuse_other_formats(const Input& input) {
  constexpr auto kWide = "UTF-16 or UTF-32 text; save it as UTF-8";
  constexpr std::pair<std::string_view, const char*> kSignatures[] = {
      {"\xff\xfe", kWide},
      {"\xfe\xff", kWide},
      {"\0\0\xfe\xff"sv, kWide},
      {"PK\3\4", "a workbook or a zip archive; save or unpack it as CSV"},
      {"\xd0\xcf\x11\xe0", "a workbook; save it as CSV"},
      {"PAR1\x15", "a Parquet file; save it as CSV"},
      {"\x28\xb5\x2f\xfd", "compressed with zstd; pipe it in through zstdcat"},
      {"\xfd\x37zXZ", "compressed with xz; pipe it in through xzcat"},
      {"SQLite format 3\0"sv, "an SQLite database; export the links as CSV"},
  };
  for (const auto& [signature, what] : kSignatures) {
    if (input.bytes.starts_with(signature)) fail(input.name, ": it is ", what);
  }
  const auto holds_at = [&](std::size_t offset, std::string_view signature) {
    return input.bytes.substr(std::min(offset, input.bytes.size())).starts_with(signature);
  };
  if (holds_at(0, "BZh") && holds_at(4, "1AY&SY")) {
    fail(input.name, ": it is compressed with bzip2; pipe it in through bzcat");
  }
  if (holds_at(257, "ustar\0"sv) || holds_at(257, "ustar  \0"sv)) {
    fail(input.name, ": it is a tar archive; unpack it first");
  }
}

}  // namespace

std::string Input::place(std::size_t offset) const {
  return concat(name, ": line ", std::ranges::count(bytes.substr(0, offset), '\n') + 1, ": ");
}

Input unpack(Input input, const Reader& reader) {
  if (is_gzip(input.bytes)) input = gunzip(input, reader);
  if (starts_with_count(input.bytes)) return input;
  refuse_other_formats(input);
  if (input.bytes.starts_with("\xef\xbb\xbf")) input.bytes.remove_prefix(3);
  return input;
}

Input load(const std::string& path, const Reader& reader) {
  const std::string name = path == "-" ? "standard input" : path;
  const std::unique_ptr<FILE, int (*)(FILE*)> opened(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rbe"), std::fclose);
  FILE* file = path == "-" ? stdin : opened.get();
  struct stat status{};
  if (!file || fstat(fileno(file), &status) != 0) fail(name, ": ", std::strerror(errno));

  const std::size_t expected = S_ISREG(status.st_mode) ? status.st_size : 0;
  double done = 0;
  const auto read_more = [&](char* place, std::size_t room) {
    const std::size_t count = std::fread(place, 1, room, file);
    if (std::ferror(file)) fail(name, ": ", std::strerror(errno));
    done += static_cast<double>(count);
    if (expected > 0) reader.listener.advance(done / static_cast<double>(expected));
    return count;
  };
  return unpack(collect(name, expected, reader, read_more), reader);
}

}  // namespace linkrank::cli
