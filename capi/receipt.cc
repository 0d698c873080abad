#include "impl/commit/receipt.h"

#include <algorithm>

#include "capi/commitment.h"
#include "capi/handles.h"
#include "capi/id_map.h"
#include "capi/table.h"
#include "impl/commit/tree.h"
#include "impl/exec/transfer.h"
#include "impl/rank/queries.h"

using namespace linkrank;
using namespace linkrank::capi;

namespace {

Bytes32 digest_of(const linkrank_graph& own, linkrank_progress* progress) {
  Bytes32 digest{};
  const auto work = [&](auto& exec) {
    exec.host().enter(Phase::kHash);
    digest = digest_of(exec, own.graph.links(exec), own.graph.shape());
  };
  dispatch(*own.context, state_of(progress), work, own.graph.home());
  return digest;
}

Bytes32 digest_of(const linkrank_id_map& own, linkrank_progress* progress) {
  Bytes32 digest{};
  dispatch(*own.context, state_of(progress), [&](auto& exec) {
    exec.host().enter(Phase::kHash);
    digest = digest_of(exec, own.map);
  });
  return digest;
}

RequestDigests digests_of(const linkrank_request& own, linkrank_progress* progress) {
  Cpu cpu(*own.context, state_of(progress));
  cpu.enter(Phase::kHash);
  return digests_of(cpu, own.request);
}

Hash merkle_root_of(const linkrank_ranking& own, linkrank_progress* progress) {
  Hash root{};
  const auto work = [&](auto& exec) {
    Tree tree;
    tree.append(exec, to_fixed_point(exec, local(exec, own.ranks.values)));
    root = tree.root();
  };
  dispatch(*own.context, state_of(progress), work, own.home);
  return root;
}

void write_digest(const Bytes32& value, uint8_t* digest) {
  std::memcpy(&required(digest, "digest"), &value, sizeof value);
}

void require_fit(const linkrank_graph& graph, const linkrank_request& request,
                 const linkrank_ranking& ranking, const linkrank_receipt_options& more) {
  const GraphShape& shape = graph.graph.shape();
  const auto require_each_vertex = [&](const auto& handle, const char* name, u64 count) {
    require_same_context(graph, "graph", handle, name);
    require(count == shape.vertices, name, " is for ", count, " vertices, but the graph has ",
            shape.vertices);
  };
  require_own_ranking(graph, request, ranking);
  require(more.reserved == 0, "options->reserved is not 0");
  if (more.ids) require_each_vertex(*more.ids, "options->ids", more.ids->map.count());
  if (more.commitment) {
    require_each_vertex(*more.commitment, "options->commitment",
                        more.commitment->commitment.leaves());
  }
  if (more.account_ids) {
    require_same_context(graph, "graph", *more.account_ids, "options->account_ids");
    require(more.account_ids->map.count() >= shape.accounts, "options->account_ids has ",
            more.account_ids->map.count(), " ids, but the graph has ", shape.accounts, " accounts");
  }
}

}  // namespace

linkrank_status linkrank_graph_digest(const linkrank_graph* graph, linkrank_progress* progress,
                                      uint8_t digest[LINKRANK_HASH_BYTES], linkrank_error* error) {
  return guard(error, [&] { write_digest(digest_of(required(graph, "graph"), progress), digest); });
}

linkrank_status linkrank_id_map_digest(const linkrank_id_map* map, linkrank_progress* progress,
                                       uint8_t digest[LINKRANK_HASH_BYTES], linkrank_error* error) {
  return guard(error, [&] { write_digest(digest_of(required(map, "map"), progress), digest); });
}

linkrank_status linkrank_request_digest(const linkrank_request* request,
                                        linkrank_progress* progress,
                                        uint8_t digest[LINKRANK_HASH_BYTES],
                                        linkrank_error* error) {
  return guard(error, [&] {
    write_digest(digests_of(required(request, "request"), progress).whole, digest);
  });
}

void linkrank_receipt_options_init(linkrank_receipt_options* options, size_t size) {
  const linkrank_receipt_options defaults{};
  write_defaults(options, size, &defaults, sizeof defaults);
}

linkrank_status linkrank_receipt(const linkrank_graph* graph, const linkrank_request* request,
                                 const linkrank_ranking* ranking,
                                 const linkrank_receipt_options* options,
                                 linkrank_progress* progress, linkrank_table** json,
                                 linkrank_error* error) {
  return create(json, "json", error, [&] {
    const linkrank_receipt_options more = with_pointers_from(options, "options");
    require_fit(required(graph, "graph"), required(request, "request"),
                required(ranking, "ranking"), more);
    const auto digest_if_given = [&](const linkrank_id_map* map) {
      return map != nullptr ? std::optional(digest_of(*map, progress)) : std::nullopt;
    };
    const std::string written = as_json({
        .request = request->request,
        .commitment = more.commitment != nullptr ? &more.commitment->commitment : nullptr,
        .vertices = graph->graph.shape().vertices,
        .links = graph->graph.link_count(),
        .iterations = ranking->ranks.iterations,
        .converged = ranking->ranks.converged,
        .ids = digest_if_given(more.ids),
        .account_ids = digest_if_given(more.account_ids),
        .graph = digest_of(*graph, progress),
        .of_request = digests_of(*request, progress),
        .merkle_root = merkle_root_of(*ranking, progress),
    });
    const Buffer<u8> bytes = Cpu(*graph->context).allocate<u8>(written.size());
    std::ranges::copy(written, bytes.begin());
    return std::make_unique<linkrank_table>(graph->context, Table{TableColumn(bytes)});
  });
}
