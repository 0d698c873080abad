#include "capi/handles.h"
#include "impl/exec/transfer.h"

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

std::unique_ptr<linkrank_graph> make_graph(const std::shared_ptr<const Context>& context,
                                           const Graph* base, const GraphShape& shape,
                                           const LinkArrays& arrays, linkrank_progress* progress) {
  return std::unique_ptr<linkrank_graph>(
      new linkrank_graph{context, Graph(*context, base, shape, arrays, state_of(progress))});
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
  return create(graph, "graph", error, [&] {
    const auto& own = required(context, "context").context;
    const linkrank_graph_options chosen = graph_options(options, kind_from(kind));
    const GraphShape shape{kind_from(kind), chosen.repeats == LINKRANK_REPEATS_REPLACE};
    return make_graph(own, nullptr, shape,
                      link_arrays(*own, shape.kind, sources, targets, values, chosen), progress);
  });
}

linkrank_status linkrank_graph_extend(const linkrank_graph* graph, linkrank_array sources,
                                      linkrank_array targets, linkrank_array values,
                                      const linkrank_graph_options* options,
                                      linkrank_progress* progress, linkrank_graph** extended,
                                      linkrank_error* error) {
  return create(extended, "extended", error, [&] {
    const auto& context = required(graph, "graph").context;
    const Graph& base = graph->graph;
    const GraphShape& shape = base.shape();
    const linkrank_graph_options chosen = graph_options(options, shape.kind);
    require(chosen.repeats == LINKRANK_REPEATS_DEFAULT ||
                (chosen.repeats == LINKRANK_REPEATS_REPLACE) == shape.replace_repeats,
            "options->repeats differs from the policy that the graph was made with");
    require(chosen.vertices == 0 || chosen.vertices >= shape.vertices, "options->vertices is ",
            chosen.vertices, ", but the graph already has ", shape.vertices);
    require(chosen.accounts == 0 || chosen.accounts >= shape.accounts, "options->accounts is ",
            chosen.accounts, ", but the graph already has ", shape.accounts);
    return make_graph(context, &base, shape,
                      link_arrays(*context, shape.kind, sources, targets, values, chosen),
                      progress);
  });
}

linkrank_status linkrank_graph_get_info(const linkrank_graph* graph, linkrank_graph_info* info,
                                        linkrank_error* error) {
  return guard(error, [&] {
    const Graph& own = required(graph, "graph").graph;
    linkrank_graph_info result{
        .kind = static_cast<linkrank_link_kind>(own.shape().kind),
        .repeats = own.shape().replace_repeats ? LINKRANK_REPEATS_REPLACE : LINKRANK_REPEATS_ADD,
        .device = static_cast<linkrank_device>(own.home().device),
        .vertices = own.shape().vertices,
        .accounts = own.shape().accounts,
        .links = own.link_count(),
        .pairs = own.pair_count(),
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
    const Array source_in = checked(&context, sources, "sources");
    const Array target_in = checked(&context, targets, "targets");
    const Array account_in = checked(&context, accounts, "accounts");
    const Array found_out = checked(&context, found, "found");
    require_length(target_in, source_in.length, "one for each source");
    if (account_in.given()) {
      require(own.shape().kind == LinkKind::kAccounts,
              "accounts is given, but the links have none");
      require_length(account_in, source_in.length, "one for each source");
    }
    require_apart({found_out}, {source_in, target_in, account_in});
    const auto work = [&](auto& exec) {
      const Buffer<u64> from = import_integers<u64>(exec, source_in);
      const Buffer<u64> to = import_integers<u64>(exec, target_in);
      const Buffer<u64> by = import_integers<u64>(exec, account_in);
      export_values(exec, contains_links(exec, own.links(exec), from, to, by), found_out);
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
