#pragma once

#include "capi/boundary.h"
#include "impl/core/table.h"

struct linkrank_table {
  std::shared_ptr<const linkrank::Context> context;
  linkrank::Table columns;
};
