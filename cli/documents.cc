#include "cli/documents.h"

#include <arrow/util/string.h>

#include <set>

#include "cli/read/input.h"
#include "cli/words.h"

namespace linkrank::cli {
namespace {

constexpr std::size_t kMostBytes = 1 << 20;
constexpr int kMostDepth = 2;
constexpr std::size_t kMostValues = 1000;

// A key that comes twice could show a person one value and us another.
Json parse_strictly(std::string_view text) {
  std::set<std::pair<int, std::string>> keys;
  std::size_t values = 0;
  const auto watch = [&](int depth, Json::parse_event_t event, const Json& part) {
    if (depth > kMostDepth || ++values > kMostValues) fail("it is no receipt or proof");
    if (event == Json::parse_event_t::key && !keys.emplace(depth, part).second) {
      fail("the key ", in_quotes(part.get<std::string>()), " comes twice");
    }
    return true;
  };
  try {
    return Json::parse(text, watch);
  } catch (const Json::exception& error) {
    fail("it is not valid JSON: ", std::string_view(error.what()).substr(0, 250));
  }
}

}  // namespace

std::string dump(const Json& json) {
  return json.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

std::string hexadecimal(std::span<const std::uint8_t> bytes) {
  return lower_case(arrow::HexEncode(bytes.data(), bytes.size()));
}

Hash parse_hash(std::string_view text) {
  std::string digits(text.substr(text.starts_with("0x") ? 2 : 0));
  std::ranges::transform(digits, digits.begin(), [](unsigned char c) { return std::toupper(c); });
  Hash hash{};
  if (digits.size() != 2 * hash.size() || !arrow::ParseHexValues(digits, hash.data()).ok()) {
    fail(in_quotes(text), " is not 64 hexadecimal digits");
  }
  return hash;
}

Document::Document(const std::string& path, Listener& listener) : name_(name_of(path)) {
  Input input = open_file(path, listener);
  naming_file(name_, [&] {
    const std::string_view bytes = input.peek(kMostBytes + 1);
    if (bytes.size() > kMostBytes) fail("it is over 1 MiB, so it is no receipt or proof");
    json_ = parse_strictly(bytes);
    const Json format = json_.is_object() ? json_.value("format", Json()) : Json();
    if (format != kReceiptFormat && format != kProofFormat) {
      fail("it is no receipt or proof, whose \"format\" would say so");
    }
  });
  if (count("version") != kDocumentVersion) {
    fail(name_, ": its version is ", count("version"), ", and this linkrank reads version ",
         kDocumentVersion, count("version") > kDocumentVersion ? "; a later one is needed" : "");
  }
}

const Json& Document::at(const std::string& key) const {
  if (!json_.contains(key)) refuse(key, "it is missing");
  return json_.at(key);
}

std::string Document::text(const std::string& key) const {
  return read(key, &Json::is_string, "text", [](std::string value) { return value; });
}

std::uint64_t Document::count(const std::string& key) const {
  return read(key, &Json::is_number_unsigned, "a whole number from 0 to 2^64 - 1",
              [](std::uint64_t value) { return value; });
}

double Document::number(const std::string& key) const {
  return read(key, &Json::is_number, "a number", [](double value) { return value; });
}

bool Document::truth(const std::string& key) const {
  return read(key, &Json::is_boolean, "true or false", [](bool value) { return value; });
}

Hash Document::hash(const std::string& key) const {
  return read(key, &Json::is_string, "text",
              [](const std::string& value) { return parse_hash(value); });
}

std::int32_t Document::choice(const std::string& key, Words words) const {
  return read(key, &Json::is_string, "text",
              [&](const std::string& word) { return place_among(words, word); });
}

void Document::refuse(const std::string& key, const std::string& cause) const {
  fail(name_, ": the key ", in_quotes(key), ": ", cause);
}

}  // namespace linkrank::cli
