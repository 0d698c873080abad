// How files are to be read, and who hears of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace linkrank::cli {

// Hears how reading goes.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void note(const std::string& message) = 0;
  virtual void warn(const std::string& message) = 0;
  virtual void advance(double fraction) = 0;  // from any thread
};

// What the user says about a delimited file.
struct TableOptions {
  std::uint64_t skip = 0;
  std::vector<std::string> columns;
  std::optional<char> delimiter;

  bool given() const { return skip > 0 || !columns.empty() || delimiter; }
};

struct Reader {
  Listener& listener;
  unsigned threads = 1;
  std::uint64_t memory_limit = std::numeric_limits<std::uint64_t>::max();
  std::size_t chunk_bytes = std::size_t{1} << 20;
};

}  // namespace linkrank::cli
