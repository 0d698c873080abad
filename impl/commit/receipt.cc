// Every value is a number or a word of ours, so nothing needs escaping. A JSON library's own way of
// printing doubles would decide the bytes; std::to_chars's is fixed by the standard.
#include "impl/commit/receipt.h"

#include "impl/commit/sha256_prefixed.h"

namespace linkrank {
namespace {

constexpr int kVersion = 1;
constexpr const char* kSchemes[] = {"rfc6962", "openzeppelin:address", "openzeppelin:bytes32",
                                    "openzeppelin:uint256", "openzeppelin:string"};

std::string word(std::string_view letters) { return text("\"", letters, "\""); }

std::string truth(bool value) { return value ? "true" : "false"; }

std::string hexadecimal(const std::optional<Bytes32>& hash) {
  if (!hash) return "null";
  constexpr char kDigits[] = "0123456789abcdef";
  std::string digits;
  for (const u8 byte : std::span(hash->bytes().data, sizeof(Bytes32)))
    digits += {kDigits[byte >> 4], kDigits[byte & 15]};
  return word(digits);
}

}  // namespace

std::string as_json(const Receipt& receipt) {
  const Request& request = receipt.request;
  const Commitment* const commitment = receipt.commitment;
  const std::pair<const char*, std::string> fields[] = {
      {"format", word("linkrank receipt")},
      {"version", text(kVersion)},
      {"vertices", text(receipt.vertices)},
      {"links", text(receipt.links)},
      {"model", word(name_of(request.model))},
      {"damping", takes_shares(request.model) ? text(request.damping) : ""},
      {"alpha", request.model == Model::kKatz ? text(request.alpha) : ""},
      {"tolerance", text(request.tolerance)},
      {"max_iterations", text(request.max_iterations)},
      {"stakes_per_link", truth(request.stakes_per_link())},
      {"ids_digest", hexadecimal(receipt.ids)},
      {"account_ids_digest", hexadecimal(receipt.account_ids)},
      {"graph_digest", hexadecimal(receipt.graph)},
      {"stakes_digest", hexadecimal(receipt.of_request.stakes)},
      {"seeds_digest", hexadecimal(receipt.of_request.seeds)},
      {"start_digest", hexadecimal(receipt.of_request.start)},
      {"dangling_digest", request.dangling ? hexadecimal(receipt.of_request.dangling) : ""},
      {"request_digest", hexadecimal(receipt.of_request.whole)},
      {"iterations", text(receipt.iterations)},
      {"converged", truth(receipt.converged)},
      {"merkle_root", hexadecimal(sha256::in_byte_order(receipt.merkle_root))},
      {"scheme", commitment ? word(kSchemes[static_cast<int>(commitment->scheme())]) : "null"},
      {"commitment", commitment ? hexadecimal(commitment->root()) : "null"},
  };
  std::string json;
  for (const auto& [key, value] : fields) {
    if (!value.empty()) json += text(json.empty() ? "{\n  " : ",\n  ", word(key), ": ", value);
  }
  return json + "\n}\n";
}

}  // namespace linkrank
