// Digests of a ranking's input. docs/receipts.md defines their bytes, and receipts store them.
#pragma once

#include <optional>

#include "impl/commit/leaf_ids.h"
#include "impl/commit/rfc6962.h"
#include "impl/rank/request.h"

namespace linkrank {

// Of a name and then parts, each given by its root.
Bytes32 digest_of(Cpu& cpu, std::string_view name, std::vector<Bytes32> roots);

template <class Exec, class T>
Bytes32 root_of(Exec& exec, const Buffer<T>& part) {
  return rfc6962::root_of_bytes(exec, part.template as<u8>());
}

Bytes32 root_of_words(Cpu& cpu, std::vector<u64> words);

template <class Exec>
Bytes32 digest_of(Exec& exec, const Links& links, const GraphShape& shape) {
  return digest_of(
      exec.host(), "graph",
      {root_of_words(exec.host(), {static_cast<u64>(shape.kind), shape.vertices, shape.accounts}),
       root_of(exec, links.offsets), root_of(exec, links.sources),
       shape.weighted() ? root_of(exec, links.values.weights)
                        : root_of(exec, links.values.accounts)});
}

template <class Exec>
Bytes32 digest_of(Exec& exec, const IdMap& map) {
  const IdColumn ids = as_text(exec, map);
  return digest_of(exec.host(), "ids", {root_of(exec, ids.values), root_of(exec, ids.bytes)});
}

struct RequestDigests {
  Bytes32 whole{};
  std::optional<Bytes32> stakes, seeds, start, dangling;
};

RequestDigests digests_of(Cpu& cpu, const Request& request);

}  // namespace linkrank
