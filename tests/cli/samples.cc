#include "tests/cli/samples.h"

#include <zlib.h>

namespace linkrank::test {

std::string gzipped(std::string bytes) {
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string words(std::initializer_list<std::uint64_t> values) {
  std::string bytes;
  for (const std::uint64_t value : values) {
    for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(value >> shift);
  }
  return bytes;
}

std::string exported_ids(const std::vector<std::pair<std::string, std::uint64_t>>& ids) {
  std::string bytes = words({ids.size()});
  for (const auto& [id, number] : ids) bytes += static_cast<char>(id.size()) + id + words({number});
  return bytes;
}

}  // namespace linkrank::test
