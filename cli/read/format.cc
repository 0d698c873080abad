#include "cli/read/format.h"

#include <regex>
#include <utility>
#include <vector>

#include "cli/read/error.h"
#include "cli/read/filters.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kSignatureBytes = 512;

bool holds_at(std::string_view bytes, std::size_t offset, std::string_view signature) {
  return bytes.substr(std::min(offset, bytes.size())).starts_with(signature);
}

// An export starts with a count below 2^32, whose low bytes may look like any signature.
bool starts_with_count(std::string_view bytes) { return holds_at(bytes, 4, "\0\0\0\0"sv); }

arrow::Compression::type compression_of(std::string_view bytes) {
  // An export of 559,903 ids starts with gzip's first eight bytes. The ninth tells them apart:
  // there it is an id's length, and here the level of compression.
  if (bytes.starts_with("\x1f\x8b\x08") &&
      (bytes.size() < 9 || static_cast<unsigned char>(bytes[8]) <= 6)) {
    return arrow::Compression::GZIP;
  }
  if (starts_with_count(bytes)) return arrow::Compression::UNCOMPRESSED;
  // pzstd starts with a frame that is to be skipped.
  if (bytes.starts_with("\x28\xb5\x2f\xfd") || bytes.starts_with("P*M\x18")) {
    return arrow::Compression::ZSTD;
  }
  return arrow::Compression::UNCOMPRESSED;
}

void refuse_other_binary(std::string_view bytes) {
  constexpr std::pair<std::string_view, const char*> kSignatures[] = {
      {"PK\3\4", "a workbook or a zip archive; save or unpack it as CSV"},
      {"\xd0\xcf\x11\xe0", "a workbook; save it as CSV"},
      {"\xfd\x37zXZ", "compressed with xz; pipe it in through xzcat"},
      {"\x04\x22\x4d\x18", "compressed with lz4; pipe it in through lz4cat"},
      {"7z\xbc\xaf", "a 7-Zip archive; unpack it first"},
      {"SQLite format 3\0"sv, "an SQLite database; export the links as CSV"},
      {"\x93NUMPY", "a NumPy array; save it as CSV"},
      {"\x89HDF", "an HDF5 file; save the links as CSV or Parquet"},
      {"MATLAB 5.0 MAT", "a MATLAB file; save it as Matrix Market"},
      {"FEA1\0"sv, "in version 1 of Feather; save it as version 2, which is Arrow"},
  };
  for (const auto& [signature, what] : kSignatures) {
    if (bytes.starts_with(signature)) fail("it is ", what);
  }
  if (bytes.starts_with("BZh") && holds_at(bytes, 4, "1AY&SY")) {
    fail("it is compressed with bzip2; pipe it in through bzcat");
  }
  if (holds_at(bytes, 257, "ustar\0"sv) || holds_at(bytes, 257, "ustar  \0"sv)) {
    fail("it is a tar archive; unpack it first");
  }
}

void refuse_wide_text(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe\0\0"sv) || bytes.starts_with("\0\0\xfe\xff"sv)) {
    fail("it is UTF-32 text; give --encoding utf-32");
  }
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    fail("it is UTF-16 text; give --encoding utf-16");
  }
}

// Some writers put a single % before the banner, which must not pass for a comment.
bool is_matrix_market(std::string_view start) {
  const std::size_t banner = start.find_first_not_of("% \t\r\n");
  return banner != std::string_view::npos && start.find('%') < banner &&
         equal_ignoring_case(start.substr(banner, 12), "MatrixMarket");
}

}  // namespace

Format unpack(Input& input, const TextOptions& options) {
  const auto compression = compression_of(input.peek(kSignatureBytes));
  if (compression != arrow::Compression::UNCOMPRESSED) {
    input = decompressed(std::move(input), compression);
  }
  const std::string_view bytes = input.peek(kSignatureBytes);
  if (starts_with_count(bytes)) return Format::kCyberExport;
  if (bytes.starts_with("PAR1\x15") || bytes.starts_with("PAR1\x19")) return Format::kParquet;
  if (bytes.starts_with("ARROW1\0"sv)) return Format::kArrowFile;
  if (bytes.starts_with("\xff\xff\xff\xff")) return Format::kArrowStream;
  refuse_other_binary(bytes);

  if (options.encoding) {
    input = as_utf8(std::move(input), *options.encoding);
  } else {
    refuse_wide_text(bytes);
  }
  if (input.peek(3) == "\xef\xbb\xbf") input.skip(3);
  if (input.peek(8).find('\0') != std::string_view::npos) {
    fail("it is binary, or text that needs an --encoding such as utf-16le", kWhatWeRead);
  }
  return is_matrix_market(input.peek(32)) ? Format::kMatrixMarket : Format::kText;
}

void refuse_other_text(std::string_view start) {
  const auto pattern = [](const char* text) { return std::regex(text, std::regex::icase); };
  static const std::vector<std::pair<std::regex, const char*>> kOpenings = {
      {pattern(R"(\s*<(!doctype html|html[\s>]))"), "a web page"},
      {pattern(R"(\s*<(\?xml|!--|(gexf|graphml)[\s>]))"), "XML, such as GEXF or GraphML"},
      {pattern(R"(\s*(\[\s*)?\{\s*"[^"]*"\s*:|\s*\[\s*\[|\[[^\]\n]*,[^\]\n]*\],?[\r\n])"), "JSON"},
      {pattern(R"(\s*(creator "[^\n]*\n\s*(version [^\n]*\n\s*)?)?graph\s*\[\s)"), "GML"},
      {pattern(R"(\s*(strict\s+)?(di)?graph(\s+("[^"]*"|\w+))?\s*\{)"), "Graphviz's DOT"},
      {pattern(R"(\s*\*(vertices|network)\s)"), "a Pajek network"},
      {pattern(R"(nodedef>)"), "GDF"},
      {pattern(R"(dl[\s,]+n\s*=)"), "UCINET's DL"},
      {pattern(R"((c([ \t][^\n]*)?\r?\n)*p (sp|edge|col|max|min) +\d+ +\d+\s)"), "DIMACS"},
      {pattern(R"(version https://git-lfs)"), "a Git LFS pointer, and not the file itself"},
  };
  start = start.substr(0, 1024);
  for (const auto& [opening, what] : kOpenings) {
    if (std::regex_search(start.begin(), start.end(), opening,
                          std::regex_constants::match_continuous)) {
      fail("it seems to be ", what, kWhatWeRead, " (if it is such a table, give --delimiter)");
    }
  }
}

}  // namespace linkrank::cli
