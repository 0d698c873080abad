// A receipt's text. Users store it, so a key's meaning and spelling never change within a version.
#pragma once

#include <string>

#include "impl/commit/commitment.h"
#include "impl/commit/digest.h"
#include "impl/commit/sha256.h"

namespace linkrank {

struct Receipt {
  const Request& request;
  const Commitment* commitment;
  u64 vertices, links, iterations;
  bool converged;
  std::optional<Bytes32> ids, account_ids;
  Bytes32 graph{};
  RequestDigests of_request;
  Hash merkle_root{};
};

std::string as_json(const Receipt& receipt);

}  // namespace linkrank
