// The words for the library's choices, in flags and in files.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "capi/linkrank.h"
#include "cli/read/error.h"
#include "cli/read/text.h"

namespace linkrank::cli {

// Each is at the place of its constant's value.
using Words = std::span<const std::string_view>;
inline constexpr std::string_view kModels[] = {"pagerank",    "cyber",       "katz",
                                               "eigenvector", "authorities", "hubs"};
inline constexpr std::string_view kDevices[] = {"auto", "cpu", "gpu"};
inline constexpr std::string_view kSchemes[] = {"rfc6962", "openzeppelin:address",
                                                "openzeppelin:bytes32", "openzeppelin:uint256",
                                                "openzeppelin:string"};

inline bool has_damping(linkrank_model model) { return model <= LINKRANK_CYBER; }

inline std::string joined(Words words, std::string_view between) {
  std::string text;
  for (const std::string_view word : words) text.append(text.empty() ? "" : between).append(word);
  return text;
}

inline std::int32_t place_among(Words words, std::string_view word) {
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) fail(in_quotes(word), " is not one of ", joined(words, "|"));
  return static_cast<std::int32_t>(found - words.begin());
}

}  // namespace linkrank::cli
