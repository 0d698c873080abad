#include "cli/read/filters.h"

#include <arrow/util/compression.h>
#include <iconv.h>

#include <bit>
#include <memory>

#include "cli/read/arrow_calls.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

constexpr std::size_t kStepBytes = 32 << 10;

// A Filter's step() consumes some of its input, and returns how many bytes it wrote.
template <class Filter, class Setting>
Input filtered(Input input, const Setting& setting) {
  std::string name = input.name;
  const auto filter = std::make_shared<Filter>(std::move(input), setting);
  return {std::move(name), [filter](char* place, std::size_t room) {
            std::size_t written = 0;
            while (written == 0 && !filter->at_end()) written = filter->step(place, room);
            return written;
          }};
}

class Decompression {
 public:
  Decompression(Input packed, arrow::Compression::type compression) : packed_(std::move(packed)) {
    // zstd holds a window of the size that the file asks for, outside any pool of ours.
    constexpr int kWindowLogMax = 100;  // ZSTD_d_windowLogMax
    arrow::util::ZstdCodecOptions zstd;
    zstd.decompression_context_params = {
        {kWindowLogMax, std::clamp(static_cast<int>(std::bit_width(memory_limit())) - 2, 23, 31)}};
    codec_ = value_of(compression == arrow::Compression::ZSTD
                          ? arrow::util::Codec::Create(compression, zstd)
                          : arrow::util::Codec::Create(compression));
    decompressor_ = value_of(codec_->MakeDecompressor());
  }

  // Tapes and some servers pad a file with zeros, which gzip passes over too.
  bool at_end() {
    if (!decompressor_->IsFinished()) return false;
    for (std::string_view rest; (rest = packed_.peek(kStepBytes)).starts_with('\0');) {
      packed_.skip(std::min(rest.find_first_not_of('\0'), rest.size()));
    }
    return packed_.peek(1).empty();
  }

  std::size_t step(char* place, std::size_t room) {
    if (decompressor_->IsFinished()) check(decompressor_->Reset());
    const std::string_view bytes = packed_.peek(kStepBytes);
    const auto done = decompressor_->Decompress(
        std::ssize(bytes), reinterpret_cast<const std::uint8_t*>(bytes.data()),
        static_cast<std::int64_t>(room), reinterpret_cast<std::uint8_t*>(place));
    if (!done.ok()) {
      const std::string& cause = done.status().message();
      fail("the ", codec_->name(), " data ",
           cause.find("memory") == std::string::npos ? "is damaged" : "needs more --memory-limit",
           ": ", cause);
    }
    if (done->bytes_read + done->bytes_written == 0 && !decompressor_->IsFinished()) {
      fail("the ", codec_->name(), " data is cut short");
    }
    packed_.skip(done->bytes_read);
    return done->bytes_written;
  }

 private:
  Input packed_;
  std::unique_ptr<arrow::util::Codec> codec_;
  std::shared_ptr<arrow::util::Decompressor> decompressor_;
};

std::shared_ptr<void> converter_from(const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (encoding.empty() || reinterpret_cast<std::intptr_t>(converter) == -1) {
    fail(in_quotes(encoding), " is not an encoding that iconv --list names");
  }
  return {converter, iconv_close};
}

class Conversion {
 public:
  Conversion(Input encoded, const std::string& encoding)
      : encoded_(std::move(encoded)), encoding_(encoding), converter_(converter_from(encoding)) {}

  bool at_end() const { return flushed_ && unread_.empty(); }

  std::size_t step(char* place, std::size_t room) {
    if (unread_.empty()) convert();
    const std::size_t count = unread_.copy(place, room);
    unread_.remove_prefix(count);
    return count;
  }

 private:
  // Without input, iconv gives up a letter that it held back for an accent.
  void convert() {
    const std::string_view bytes = encoded_.peek(kStepBytes);
    flushed_ = bytes.empty();
    char *in = const_cast<char*>(bytes.data()), *out = converted_.data();
    std::size_t left = bytes.size(), room = converted_.size();
    iconv(converter_.get(), flushed_ ? nullptr : &in, &left, &out, &room);
    if (!flushed_ && left == bytes.size()) {
      fail("byte ", position_, ": ", in_quotes(bytes.substr(0, 16)), " is not ", encoding_,
           "; give another --encoding");
    }
    encoded_.skip(bytes.size() - left);
    position_ += bytes.size() - left;
    unread_ = {converted_.data(), out};
  }

  Input encoded_;
  std::string encoding_;
  std::shared_ptr<void> converter_;
  Buffer<char> converted_{2 * kStepBytes};
  std::string_view unread_;
  std::uint64_t position_ = 0;
  bool flushed_ = false;
};

}  // namespace

Input decompressed(Input packed, arrow::Compression::type compression) {
  return filtered<Decompression>(std::move(packed), compression);
}

void check_encoding(const std::string& encoding) { converter_from(encoding); }

Input as_utf8(Input encoded, const std::string& encoding) {
  return filtered<Conversion>(std::move(encoded), encoding);
}

}  // namespace linkrank::cli
