// JSON that we print, and receipts and proofs that strangers bring.
#pragma once

#include <array>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "capi/linkrank.h"
#include "cli/read/reader.h"

namespace linkrank::cli {

using Json = nlohmann::ordered_json;
using Hash = std::array<std::uint8_t, LINKRANK_HASH_BYTES>;

inline constexpr std::string_view kReceiptFormat = "linkrank receipt";
inline constexpr std::string_view kProofFormat = "linkrank proof";
inline constexpr int kDocumentVersion = 1;

// In ASCII, so that no id can steer a terminal.
std::string dump(const Json& json);

std::string hexadecimal(std::span<const std::uint8_t> bytes);

// With or without 0x, in either case.
Hash parse_hash(std::string_view text);

// A receipt or a proof of a version that we know. Each getter names the key if it fails.
class Document {
 public:
  Document(const std::string& path, Listener& listener);

  const std::string& name() const { return name_; }
  const Json& json() const { return json_; }
  bool is_proof() const { return text("format") == kProofFormat; }

  const Json& at(const std::string& key) const;
  bool has(const std::string& key) const { return !at(key).is_null(); }

  // The key's value as `parse` reads it. That is given the JSON if it has this type.
  template <class Parse>
  auto read(const std::string& key, bool (Json::*has_type)() const noexcept, const char* type,
            const Parse& parse) const {
    const Json& value = at(key);
    if (!(value.*has_type)()) refuse(key, std::string("it must be ") + type);
    try {
      return parse(value);
    } catch (const std::exception& error) {
      refuse(key, error.what());
    }
  }

  std::string text(const std::string& key) const;
  std::uint64_t count(const std::string& key) const;
  double number(const std::string& key) const;
  bool truth(const std::string& key) const;
  Hash hash(const std::string& key) const;
  std::int32_t choice(const std::string& key, std::span<const std::string_view> words) const;

  [[noreturn]] void refuse(const std::string& key, const std::string& cause) const;

 private:
  std::string name_;
  Json json_;
};

}  // namespace linkrank::cli
