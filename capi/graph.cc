#include "capi/handles.h"
#include "impl/exec/transfer.h"
#include "impl/graph/estimate.h"
#include "impl/graph/lookup.h"

using namespace linkrank;
using namespace linkrank::capi;

namespace {

LinkKind kind_from(linkrank_link_kind kind) {
  return enum_from(kind, LinkKind::kDoubleWeights, "kind");
}

void require_counts(u64 vertices, u64 accounts, const char* prefix) {
  require(vertices <= kMaxVertices, prefix, "vertices is ", vertices, "; the limit is ",
          kMaxVertices);
  require(accounts <= kMaxVertices, prefix, "accounts is ", accounts, "; the limit is ",
          kMaxVertices);
}

linkrank_graph_options graph_options(const linkrank_graph_options* options, LinkKind kind) {
  const linkrank_graph_options chosen = options_from(options);
  enum_from(chosen.repeats, LINKRANK_REPEATS_REPLACE, "options->repeats");
  require(chosen.undirected <= 1, "options->undirected is ", chosen.undirected,
          " but must be 0 or 1");
  require(chosen.reserved == 0, "options->reserved is not 0");
  require_counts(chosen.vertices, chosen.accounts, "options->");
  require(kind == LinkKind::kAccounts || chosen.accounts == 0, "options->accounts is ",
          chosen.accounts, ", but these links have no accounts");
  require(kind != LinkKind::kAccounts || chosen.repeats != LINKRANK_REPEATS_REPLACE,
          "options->repeats cannot replace links that have accounts: a repeat counts once");
  return chosen;
}

LinkArrays link_arrays(const Context& context, LinkKind kind, linkrank_array sources,
                       linkrank_array targets, linkrank_array values,
                       const linkrank_graph_options& options) {
  const LinkArrays arrays{checked(&context, sources, "sources"),
                          checked(&context, targets, "targets"),
                          checked(&context, values, "values"), options.vertices, options.accounts};
  require_length(arrays.targets, arrays.sources.length, "one for each source");
  if (kind == LinkKind::kPlain) {
    require_length(arrays.values, 0, "plain links have no values");
  } else {
    require_length(arrays.values, arrays.sources.length, "one for each source");
  }
  return arrays;
}

// Links to add to a graph that exists.
LinkArrays more_links(const linkrank_graph& graph, linkrank_array sources, linkrank_array targets,
                      linkrank_array values, const linkrank_graph_options* options) {
  const GraphShape& shape = graph.graph.shape();
  const linkrank_graph_options chosen = graph_options(options, shape.kind);
  require(chosen.repeats == LINKRANK_REPEATS_DEFAULT ||
              (chosen.repeats == LINKRANK_REPEATS_REPLACE) == shape.replace_repeats,
          "options->repeats differs from the policy that the graph was made with");
  require(chosen.undirected == 0 || shape.undirected,
          "options->undirected is set, but the graph was made directed");
  require(chosen.vertices == 0 || chosen.vertices >= shape.vertices, "options->vertices is ",
          chosen.vertices, ", but the graph already has ", shape.vertices);
  require(chosen.accounts == 0 || chosen.accounts >= shape.accounts, "options->accounts is ",
          chosen.accounts, ", but the graph already has ", shape.accounts);
  return link_arrays(*graph.context, shape.kind, sources, targets, values, chosen);
}

Array optional_accounts(const linkrank_graph& graph, linkrank_array accounts) {
  const Array array = checked(graph.context.get(), accounts, "accounts");
  require(!array.given() || graph.graph.shape().kind == LinkKind::kAccounts,
          "accounts is given, but the links have none");
  return array;
}

// Links that may or may not exist.
LinkArrays sought_links(const linkrank_graph& graph, linkrank_array sources, linkrank_array targets,
                        linkrank_array accounts) {
  const LinkArrays arrays{checked(graph.context.get(), sources, "sources"),
                          checked(graph.context.get(), targets, "targets"),
                          optional_accounts(graph, accounts)};
  require_length(arrays.targets, arrays.sources.length, "one for each source");
  if (arrays.values.given()) {
    require_length(arrays.values, arrays.sources.length, "one for each source");
  }
  return arrays;
}

// describe(graph) gives the Edit.
template <class Describe>
linkrank_status edit_graph(const linkrank_graph* graph, linkrank_progress* progress,
                           uint64_t* removed, linkrank_graph** changed, const char* name,
                           linkrank_error* error, const Describe& describe,
                           const char* call = __builtin_FUNCTION()) {
  if (removed != nullptr) *removed = 0;
  return create(
      changed, name, error,
      [&] {
        const linkrank_graph& own = required(graph, "graph");
        std::unique_ptr<linkrank_graph> result(new linkrank_graph{
            own.context,
            Graph(*own.context, &own.graph, own.graph.shape(), describe(own), state_of(progress))});
        if (removed != nullptr) *removed = result->graph.links_removed();
        return result;
      },
      call);
}

}  // namespace

void linkrank_graph_options_init(linkrank_graph_options* options, size_t size) {
  const linkrank_graph_options defaults{};
  write_defaults(options, size, &defaults, sizeof defaults);
}

linkrank_status linkrank_graph_create(const linkrank_context* context, linkrank_link_kind kind,
                                      linkrank_array sources, linkrank_array targets,
                                      linkrank_array values, const linkrank_graph_options* options,
                                      linkrank_progress* progress, linkrank_graph** graph,
                                      linkrank_error* error) {
  return create_together(context, graph, "graph", error, [&] {
    const auto& own = required(context, "context").context;
    const linkrank_graph_options chosen = graph_options(options, kind_from(kind));
    const GraphShape shape{.kind = kind_from(kind),
                           .replace_repeats = chosen.repeats == LINKRANK_REPEATS_REPLACE,
                           .undirected = chosen.undirected == 1};
    const Edit edit{link_arrays(*own, shape.kind, sources, targets, values, chosen)};
    if (context->group) {
      Cpu cpu(*own, state_of(progress));
      const Shard shard = build_shard(cpu, *context->group, shape, edit.added);
      return std::unique_ptr<linkrank_graph>(new linkrank_graph{
          own, Graph(shard.shape, shard.link_count, shard.pair_count), {}, context->group, shard});
    }
    return std::unique_ptr<linkrank_graph>(
        new linkrank_graph{own, Graph(*own, nullptr, shape, edit, state_of(progress))});
  });
}

linkrank_status linkrank_graph_extend(const linkrank_graph* graph, linkrank_array sources,
                                      linkrank_array targets, linkrank_array values,
                                      const linkrank_graph_options* options,
                                      linkrank_progress* progress, linkrank_graph** extended,
                                      linkrank_error* error) {
  return edit_graph(graph, progress, nullptr, extended, "extended", error, [&](const auto& own) {
    return Edit{.added = more_links(own, sources, targets, values, options)};
  });
}

linkrank_status linkrank_graph_remove(const linkrank_graph* graph, linkrank_array sources,
                                      linkrank_array targets, linkrank_array accounts,
                                      linkrank_progress* progress, uint64_t* removed,
                                      linkrank_graph** changed, linkrank_error* error) {
  return edit_graph(graph, progress, removed, changed, "changed", error, [&](const auto& own) {
    return Edit{.removed = sought_links(own, sources, targets, accounts)};
  });
}

linkrank_status linkrank_graph_replace_out_links(const linkrank_graph* graph,
                                                 linkrank_array vertices, linkrank_array sources,
                                                 linkrank_array targets, linkrank_array values,
                                                 const linkrank_graph_options* options,
                                                 linkrank_progress* progress, uint64_t* removed,
                                                 linkrank_graph** changed, linkrank_error* error) {
  return edit_graph(graph, progress, removed, changed, "changed", error, [&](const auto& own) {
    return Edit{.added = more_links(own, sources, targets, values, options),
                .replaced = checked(own.context.get(), vertices, "vertices")};
  });
}

linkrank_status linkrank_graph_remove_all(const linkrank_graph* graph, linkrank_array vertices,
                                          linkrank_array accounts, linkrank_progress* progress,
                                          uint64_t* removed, linkrank_graph** changed,
                                          linkrank_error* error) {
  return edit_graph(graph, progress, removed, changed, "changed", error, [&](const auto& own) {
    return Edit{.vertices = checked(own.context.get(), vertices, "vertices"),
                .accounts = optional_accounts(own, accounts)};
  });
}

linkrank_status linkrank_graph_get_info(const linkrank_graph* graph, linkrank_graph_info* info,
                                        linkrank_error* error) {
  return guard(error, [&] {
    const Graph& own = required_part(graph, "graph").graph;
    const std::optional<Shard>& part = graph->part;
    linkrank_graph_info result{
        .kind = static_cast<linkrank_link_kind>(own.shape().kind),
        .repeats = own.shape().replace_repeats ? LINKRANK_REPEATS_REPLACE : LINKRANK_REPEATS_ADD,
        .device = static_cast<linkrank_device>(own.home().device),
        .vertices = own.shape().vertices,
        .accounts = own.shape().accounts,
        .links = own.link_count(),
        .pairs = own.pair_count(),
        .undirected = own.shape().undirected,
        .first_vertex = part ? part->starts[part->process] : 0,
        .own_vertices = part ? part->rows() : own.shape().vertices,
        .received_bytes = part ? part->ghosts() * sizeof(double) : 0,
    };
    write_text(result.reason, own.home().reason);
    write_result(info, result, "info");
  });
}

linkrank_status linkrank_graph_links(const linkrank_graph* graph, linkrank_array sources,
                                     linkrank_array targets, linkrank_array values,
                                     linkrank_error* error) {
  return guard(error, [&] {
    const Context& context = *required(graph, "graph").context;
    const Graph& own = graph->graph;
    const Array source_out = checked(&context, sources, "sources");
    const Array target_out = checked(&context, targets, "targets");
    const Array value_out = checked(&context, values, "values");
    require_apart({source_out, target_out, value_out});
    const auto work = [&](auto& exec) {
      const Links& links = own.links(exec);
      export_values(exec, links.sources, source_out);
      if (target_out.given())
        export_values(exec, entry_rows(exec, links.offsets, links.size()), target_out);
      if (own.shape().kind == LinkKind::kDoubleWeights) {
        export_values(exec, links.values.weights.as<double>(), value_out);
      } else if (own.shape().kind == LinkKind::kIntegerWeights) {
        export_values(exec, links.values.weights, value_out);
      } else {
        export_values(exec, links.values.accounts, value_out);
      }
    };
    dispatch(context, nullptr, work, own.home());
  });
}

linkrank_status linkrank_graph_contains(const linkrank_graph* graph, linkrank_array sources,
                                        linkrank_array targets, linkrank_array accounts,
                                        linkrank_array found, linkrank_error* error) {
  return guard(error, [&] {
    const Context& context = *required(graph, "graph").context;
    const Graph& own = graph->graph;
    const LinkArrays sought = sought_links(*graph, sources, targets, accounts);
    const Array found_out = checked(&context, found, "found");
    require_apart({found_out}, {sought.sources, sought.targets, sought.values});
    const auto work = [&](auto& exec) {
      const LinkBatch links = import_sought(exec, sought, own.shape());
      export_values(exec, contains_links(exec, own.layers(exec)->by_target(), links), found_out);
    };
    dispatch(context, nullptr, work, own.home());
  });
}

void linkrank_graph_destroy(linkrank_graph* graph) { delete graph; }

linkrank_status linkrank_estimate_memory(linkrank_link_kind kind, uint64_t vertices,
                                         uint64_t accounts, uint64_t links, uint64_t* bytes,
                                         linkrank_error* error) {
  return guard(error, [&] {
    require_counts(vertices, accounts, "");
    require(links <= LINKRANK_MAX_LINKS, "links is ", links, "; the limit is ", LINKRANK_MAX_LINKS);
    required(bytes, "bytes") = estimate_memory({kind_from(kind), false, vertices, accounts}, links);
  });
}
