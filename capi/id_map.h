#pragma once

#include <optional>

#include "capi/boundary.h"
#include "impl/group/numbering.h"

struct linkrank_id_map {
  std::shared_ptr<const linkrank::Context> context;
  linkrank::IdMap map;  // of a map that is spread, only the type
  std::shared_ptr<linkrank::Group> group;
  std::optional<linkrank::SpreadIds> part;
};
