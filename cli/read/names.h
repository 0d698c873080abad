// What the names in a header mean.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "cli/read/splitter.h"

namespace linkrank::cli {

// What a column can mean, as the names that a header may give it; messages use the first. A header
// names a table's first two roles, and without a header they are its first two columns.
using Role = std::span<const std::string_view>;
using Roles = std::span<const Role>;

inline constexpr std::string_view kSourceNames[] = {"from", "source", "src", "particle_from", "i"};
inline constexpr std::string_view kTargetNames[] = {"to", "target", "dst", "particle_to", "j"};
inline constexpr std::string_view kAccountNames[] = {"account", "neuron"};
inline constexpr std::string_view kWeightNames[] = {"weight", "v"};

enum : std::size_t { kSource, kTarget, kAccount, kWeight };
inline constexpr Role kLinkRoles[] = {kSourceNames, kTargetNames, kAccountNames, kWeightNames};

// "Particle From" is a way to write particle_from.
bool is_same_name(std::string_view a, std::string_view b);
bool is_name_of(Role role, std::string_view name);

// By a name of at least `shortest` characters.
bool names_role(const Fields& fields, Role role, std::size_t shortest);
bool is_header(const Fields& fields, Roles roles);

// Letters such as i and j are likely ids too, so it takes three of them, or two words.
bool is_unlike_data(const Fields& fields, Roles roles);

// The rest are hints, and what is done on a hint comes with a warning.

// Whether the name is a word for the source or the target, as "destination" is.
bool suggests_end(std::size_t end, std::string_view name);

// The first two columns whose names differ only in such words, as from_address and to_address do.
std::optional<std::pair<std::size_t, std::size_t>> suggested_ends(const Fields& names);

bool suggests_weight(std::string_view name);

// As a shell would need it written after a flag.
std::string as_argument(std::string_view text);

}  // namespace linkrank::cli
