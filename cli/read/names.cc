#include "cli/read/names.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <vector>

#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

constexpr std::string_view kSourceWords[] = {"from",   "source", "src",     "sender",
                                             "origin", "citing", "follower"};
constexpr std::string_view kTargetWords[] = {"to",          "target",   "dst",       "dest",
                                             "destination", "receiver", "recipient", "cited",
                                             "followee",    "followed"};
constexpr Role kEndWords[] = {kSourceWords, kTargetWords};
constexpr std::string_view kWeightWords[] = {"weight", "weights",  "w",        "wt",   "value",
                                             "amount", "count",    "n",        "num",  "score",
                                             "rating", "strength", "trust",    "freq", "volume",
                                             "total",  "quantity", "capacity", "flow", "frequency"};

bool is_alphanumeric(unsigned char c) { return std::isalnum(c) || c >= 0x80; }

// What is left of a name without one of the words at its start or end.
std::vector<std::string> stems_of(std::string_view name, Role words) {
  std::string plain = lower_case(name);
  std::erase_if(plain, [](char c) { return !is_alphanumeric(c); });
  std::vector<std::string> stems;
  for (const std::string_view word : words) {
    if (plain.starts_with(word)) stems.push_back(plain.substr(word.size()));
    if (plain.ends_with(word)) stems.push_back(plain.substr(0, plain.size() - word.size()));
  }
  return stems;
}

}  // namespace

bool is_same_name(std::string_view a, std::string_view b) {
  const auto plain = [](char c) { return c == ' ' || c == '-' ? '_' : lower_letter(c); };
  return std::ranges::equal(a, b, {}, plain, plain);
}

bool is_name_of(Role role, std::string_view name) {
  return std::ranges::any_of(role, [&](auto known) { return is_same_name(known, name); });
}

bool names_role(const Fields& fields, Role role, std::size_t shortest) {
  return std::ranges::any_of(fields, [&](const std::string& field) {
    return field.size() >= shortest && is_name_of(role, field);
  });
}

bool is_header(const Fields& fields, Roles roles) {
  if (fields.size() == 1) return names_role(fields, roles[0], 2);
  return names_role(fields, roles[0], 1) && names_role(fields, roles[1], 1);
}

bool is_unlike_data(const Fields& fields, Roles roles) {
  const auto named = [&](std::size_t shortest) {
    return std::ranges::count_if(roles,
                                 [&](Role role) { return names_role(fields, role, shortest); });
  };
  return named(2) >= 2 || named(1) >= 3;
}

bool suggests_end(std::size_t end, std::string_view name) {
  return is_name_of(kEndWords[end], name);
}

std::optional<std::pair<std::size_t, std::size_t>> suggested_ends(const Fields& names) {
  std::map<std::string, std::size_t> targets;
  for (std::size_t column = 0; column < names.size(); ++column) {
    for (const auto& stem : stems_of(names[column], kTargetWords)) targets.emplace(stem, column);
  }
  for (std::size_t column = 0; column < names.size(); ++column) {
    for (const auto& stem : stems_of(names[column], kSourceWords)) {
      const auto target = targets.find(stem);
      if (target != targets.end() && target->second != column) return {{column, target->second}};
    }
  }
  return {};
}

bool suggests_weight(std::string_view name) {
  const auto is_capital = [](char c) { return c != lower_letter(c); };
  std::size_t start = 0;
  for (std::size_t end = 0; end <= name.size(); ++end) {
    const bool parts = end == name.size() || !is_alphanumeric(name[end]);
    if (!parts && !(end > 0 && is_capital(name[end]) && !is_capital(name[end - 1]))) continue;
    if (is_name_of(kWeightWords, name.substr(start, end - start))) return true;
    start = end + parts;
  }
  return false;
}

std::string as_argument(std::string_view text) {
  const auto is_safe = [](char c) {
    return is_alphanumeric(c) || std::string_view("_-.,:/").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_safe)) return std::string(text);
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + '\'';
}

}  // namespace linkrank::cli
