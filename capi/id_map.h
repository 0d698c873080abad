#pragma once

#include "capi/boundary.h"
#include "impl/renumber/id_map.h"

struct linkrank_id_map {
  std::shared_ptr<const linkrank::Context> context;
  linkrank::IdMap map;
};
