#pragma once

#include "capi/boundary.h"
#include "impl/commit/commitment.h"

struct linkrank_commitment {
  std::shared_ptr<const linkrank::Context> context;
  linkrank::Commitment commitment;
};
