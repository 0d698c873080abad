#pragma once

#include "capi/boundary.h"
#include "impl/commit/tree.h"

struct linkrank_tree {
  std::shared_ptr<const linkrank::Context> context;
  linkrank::Tree tree;
};
