#include <algorithm>
#include <cmath>

#include "capi/handles.h"
#include "impl/exec/transfer.h"
#include "impl/models/distance_bound.h"
#include "impl/models/entropy.h"

using namespace linkrank;
using namespace linkrank::capi;

namespace {

// Fills `rankings` only if all of them could be made.
void rank_into(const linkrank_graph& graph, const linkrank_request& request,
               linkrank_progress* progress, linkrank_ranking** rankings) {
  require_same_context(graph, "graph", request, "request");
  std::vector<Ranks> results;
  const u64 vectors = request.request.vectors();
  const u64 bytes_each = graph.graph.shape().vertices * sizeof(double);
  const auto work = [&](auto& exec) {
    // A batch would otherwise work until its results had filled the memory.
    if (vectors > 1 && bytes_each > 0)
      exec.memory().require_room(lesser(vectors, kMaxU64 / bytes_each) * bytes_each);
    results = rank_graph(exec, view_of(exec, graph.graph), graph.preparations, request.request);
  };
  const Placement home =
      dispatch(*graph.context, state_of(progress), work, graph.graph.workplace(*graph.context));

  std::vector<std::unique_ptr<linkrank_ranking>> handles(results.size());
  for (u64 i = 0; i < results.size(); ++i) {
    handles[i].reset(new linkrank_ranking{graph.context, request.request.model, home, results[i]});
  }
  for (auto& handle : handles) *rankings++ = handle.release();
}

}  // namespace

linkrank_status linkrank_rank(const linkrank_graph* graph, const linkrank_request* request,
                              linkrank_progress* progress, linkrank_ranking** ranking,
                              linkrank_error* error) {
  Placement home;
  return create_together(graph, ranking, "ranking", error, [&] {
    const u64 sets = required(request, "request").request.seed_sets.size();
    require(sets <= 1, "the request has ", sets, " seed sets, which takes linkrank_rank_batch");
    if (const std::optional<Shard>& shard = required_part(graph, "graph").part) {
      require(graph->context == request->context, "graph and request belong to different contexts");
      bool over_nccl = false;
      const Ranks own = rank_shard(*graph->context, state_of(progress), *graph->group, *shard,
                                   request->request, home, over_nccl);
      return std::unique_ptr<linkrank_ranking>(new linkrank_ranking{graph->context,
                                                                    request->request.model,
                                                                    home,
                                                                    own,
                                                                    {},
                                                                    graph->group,
                                                                    shard->starts,
                                                                    over_nccl});
    }
    linkrank_ranking* made = nullptr;
    rank_into(*graph, *request, progress, &made);
    return std::unique_ptr<linkrank_ranking>(made);
  });
}

linkrank_status linkrank_rank_batch(const linkrank_graph* graph, const linkrank_request* request,
                                    linkrank_progress* progress, linkrank_ranking** rankings,
                                    uint64_t count, linkrank_error* error) {
  return guard(error, [&] {
    if (rankings != nullptr) std::fill_n(rankings, count, nullptr);
    const u64 sets = required(request, "request").request.seed_sets.size();
    require(sets > 0, "the request has no seed sets");
    require(count == sets, "count is ", count, ", but the request has ", sets, " seed sets");
    rank_into(required(graph, "graph"), *request, progress, &required(rankings, "rankings"));
  });
}

linkrank_status linkrank_ranking_get_info(const linkrank_ranking* ranking,
                                          linkrank_ranking_info* info, linkrank_error* error) {
  return guard(error, [&] {
    const linkrank_ranking& own = required_part(ranking, "ranking");
    linkrank_ranking_info result{
        .model = static_cast<linkrank_model>(own.model),
        .device = static_cast<linkrank_device>(own.home.device),
        .converged = own.ranks.converged,
        .vertices = own.part ? own.part->back() : own.ranks.values.size(),
        .iterations = own.ranks.iterations,
        .change = own.ranks.change,
        .divisor = own.ranks.divisor,
        .first_vertex = own.part ? (*own.part)[own.group->own()] : 0,
        .own_vertices = own.ranks.values.size(),
        .over_nccl = own.over_nccl,
    };
    write_text(result.reason, own.home.reason);
    write_result(info, result, "info");
  });
}

void linkrank_ranking_destroy(linkrank_ranking* ranking) { delete ranking; }

linkrank_status linkrank_distance_bound(const linkrank_graph* graph,
                                        const linkrank_request* request, linkrank_array ranks,
                                        linkrank_progress* progress, double* bound,
                                        linkrank_error* error) {
  return guard(error, [&] {
    required(bound, "bound") = INFINITY;
    const Context& context = *required(graph, "graph").context;
    require_same_context(*graph, "graph", required(request, "request"), "request");
    Request from_ranks = request->request;
    require(from_ranks.model == Model::kPageRank, "only the pagerank model has a distance bound");
    require(from_ranks.vectors() == 1, "the request has ", from_ranks.vectors(),
            " seed sets, but ranks belong to one");
    const Array given = checked(&context, ranks, "ranks");
    require_length(given, graph->graph.shape().vertices, "one for each vertex");
    Cpu cpu(context);
    from_ranks.start = import_ranks(cpu, given);
    double result = 0;
    const auto work = [&](auto& exec) {
      result = distance_bound(exec, view_of(exec, graph->graph), graph->preparations, from_ranks);
    };
    dispatch(context, state_of(progress), work, graph->graph.workplace(context));
    *bound = result;
  });
}

linkrank_status linkrank_entropy(const linkrank_graph* graph, const linkrank_request* request,
                                 const linkrank_ranking* ranking, linkrank_array entropy,
                                 linkrank_array luminosity, linkrank_array karma,
                                 double* total_entropy, linkrank_progress* progress,
                                 linkrank_error* error) {
  return guard(error, [&] {
    const Context& context = *required(graph, "graph").context;
    require_same_context(*graph, "graph", required(request, "request"), "request");
    require_same_context(*graph, "graph", required(ranking, "ranking"), "ranking");
    const GraphShape& shape = graph->graph.shape();
    require(shape.kind == LinkKind::kAccounts, "entropy needs links that have accounts");
    require(takes_shares(request->request.model), "entropy needs a damping, and the ",
            name_of(request->request.model), " model has none");
    require(ranking->ranks.values.size() <= shape.vertices, "the ranking has ",
            ranking->ranks.values.size(), " vertices, more than the graph's ", shape.vertices);
    const std::optional<Stakes>& stakes = request->request.stakes;
    const u64 accounts = stakes ? stakes->amounts.size() : shape.accounts;

    const Array entropy_out = checked(&context, entropy, "entropy");
    const Array luminosity_out = checked(&context, luminosity, "luminosity");
    const Array karma_out = checked(&context, karma, "karma");
    require_output(entropy_out, Type::kF64, shape.vertices, "one for each vertex");
    require_output(luminosity_out, Type::kF64, shape.vertices, "one for each vertex");
    require_output(karma_out, Type::kF64, accounts, "one for each account");
    require_apart({entropy_out, luminosity_out, karma_out});

    const auto work = [&](auto& exec) {
      const Links& links = graph->graph.links(exec);
      const Entropy result =
          measure_entropy(exec, links, link_weights(exec, links, shape, stakes), accounts,
                          request->request.damping, local(exec, ranking->ranks.values));
      export_values(exec, result.entropy, entropy_out);
      export_values(exec, result.luminosity, luminosity_out);
      export_values(exec, result.karma, karma_out);
      if (total_entropy != nullptr) *total_entropy = result.total;
    };
    dispatch(context, state_of(progress), work, graph->graph.workplace(context));
  });
}
