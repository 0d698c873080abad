// How files are to be read, and who hears of it.
#pragma once

#include <cstddef>
#include <cstdint>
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

// What the user says about every file. What is left unsaid may raise a doubt.
struct TextOptions {
  std::optional<std::string> encoding;
  std::optional<char> decimal;
  std::optional<bool> quotes, fold_case;
};

// What the user says about the files of links.
struct TableOptions {
  std::uint64_t skip = 0;
  std::vector<std::string> columns;
  std::optional<std::string> delimiter;
  std::optional<std::string> from, to, account, weight;  // names of columns, or _ for none
  bool no_header = false, ragged = false, skip_missing = false;
  std::optional<std::string> missing;  // a word that stands for an empty field
  std::optional<bool> undirected;

  bool picks_columns() const { return from || to || account || weight || !columns.empty(); }
  bool describes_lines() const { return skip > 0 || delimiter || no_header; }
};

struct Reader {
  Listener& listener;
  TextOptions text;
  unsigned threads = 1;
  std::size_t block_bytes = std::size_t{256} << 10;
};

}  // namespace linkrank::cli
