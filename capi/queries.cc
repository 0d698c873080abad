#include "impl/rank/queries.h"

#include "capi/handles.h"
#include "capi/table.h"
#include "impl/exec/transfer.h"
#include "impl/graph/lookup.h"
#include "impl/group/queries.h"
#include "impl/models/explain.h"

using namespace linkrank;
using namespace linkrank::capi;

namespace {

Array rank_output(const linkrank_ranking& ranking, linkrank_array ranks) {
  const Array output = checked(ranking.context.get(), ranks, "ranks");
  require(!output.given() || output.type == Type::kF64 || output.type == Type::kU64, "ranks is ",
          name_of(output.type), " but must be float64, or uint64 for fixed point");
  return output;
}

template <class Exec>
void export_ranks(Exec& exec, const Buffer<double>& ranks, const Array& output) {
  if (output.type == Type::kU64) {
    export_values(exec, to_fixed_point(exec, ranks), output);
  } else {
    export_values(exec, ranks, output);
  }
}

// A ranking that is spread lies on the host, wherever it ran.
Placement home_of(const linkrank_ranking& ranking) {
  return ranking.part ? Placement{Device::kCpu} : ranking.home;
}

// The outputs for a part of a list by rank.
class PageWriter {
 public:
  PageWriter(const linkrank_ranking& ranking, u64 offset, linkrank_array vertices,
             linkrank_array ranks, linkrank_page* page)
      : vertices_(checked(ranking.context.get(), vertices, "vertices")),
        ranks_(rank_output(ranking, ranks)),
        offset_(lesser(offset, kMaxVertices)),
        page_(page) {
    require_integers(vertices_);
    if (vertices_.given() && ranks_.given())
      require_length(ranks_, vertices_.length, "as many as vertices");
    require_apart({vertices_, ranks_});
  }

  u64 end() const { return offset_ + greater(vertices_.length, ranks_.length); }

  template <class T>
  Buffer<T> part_of(const Buffer<T>& list) const {
    const u64 first = lesser(offset_, list.size());
    return list.slice(first, lesser(end(), list.size()) - first);
  }

  template <class Exec>
  void write(Exec& exec, const Buffer<u32>& vertices, const Buffer<double>& ranks,
             u64 total) const {
    export_values(exec, vertices, vertices_.slice(0, vertices.size()));
    export_ranks(exec, ranks, ranks_.slice(0, ranks.size()));
    write_result(page_, {.count = vertices.size(), .total = total}, "page");
  }

  // Of the list that list(exec, ranks) sorts.
  template <class List>
  void write(const linkrank_ranking& ranking, const List& list) const {
    const auto work = [&](auto& exec) {
      const Buffer<double> values = local(exec, ranking.ranks.values);
      const Buffer<u32> sorted = list(exec, values);
      write(exec, part_of(sorted), ranks_of(exec, values, part_of(sorted)), sorted.size());
    };
    dispatch(*ranking.context, nullptr, work, ranking.home);
  }

 private:
  Array vertices_, ranks_;
  u64 offset_;
  linkrank_page* page_;
};

}  // namespace

linkrank_status linkrank_ranking_copy(const linkrank_ranking* ranking, linkrank_array ranks,
                                      linkrank_error* error) {
  return guard(error, [&] {
    const Array output = rank_output(required_part(ranking, "ranking"), ranks);
    require_output(output, output.type, ranking->ranks.values.size(), "one for each vertex");
    const auto work = [&](auto& exec) {
      export_ranks(exec, local(exec, ranking->ranks.values), output);
    };
    dispatch(*ranking->context, nullptr, work, home_of(*ranking));
  });
}

linkrank_status linkrank_ranking_lookup(const linkrank_ranking* ranking, linkrank_array vertices,
                                        linkrank_array ranks, linkrank_error* error) {
  return guard_together(ranking, error, [&] {
    const Array output = rank_output(required_part(ranking, "ranking"), ranks);
    const Array wanted = checked(ranking->context.get(), vertices, "vertices");
    require_apart({output}, {wanted});
    if (const std::optional<Cuts>& starts = ranking->part) {
      Cpu cpu(*ranking->context);
      return export_ranks(cpu,
                          look_up(cpu, *ranking->group, *starts, ranking->ranks.values,
                                  import_integers<u64>(cpu, wanted)),
                          output);
    }
    const auto work = [&](auto& exec) {
      const Buffer<u64> list = import_integers<u64>(exec, wanted);
      export_ranks(exec, ranks_of(exec, local(exec, ranking->ranks.values), list), output);
    };
    dispatch(*ranking->context, nullptr, work, ranking->home);
  });
}

linkrank_status linkrank_ranking_top(const linkrank_ranking* ranking, uint64_t offset,
                                     linkrank_array vertices, linkrank_array ranks,
                                     linkrank_page* page, linkrank_error* error) {
  return guard_together(ranking, error, [&] {
    const auto list = [&](auto& exec, const Buffer<double>& values) {
      return ranking->by_rank.get(exec, [&] { return sort_all_by_rank(exec, values); });
    };
    const PageWriter writer(required_part(ranking, "ranking"), offset, vertices, ranks, page);
    const std::optional<Cuts>& starts = ranking->part;
    if (!starts) return writer.write(*ranking, list);
    Cpu cpu(*ranking->context);
    const Buffer<double>& own = ranking->ranks.values;
    const Ranked best = highest(cpu, *ranking->group, *starts, own, list(cpu, own), writer.end());
    writer.write(cpu, writer.part_of(best.vertices), writer.part_of(best.ranks), starts->back());
  });
}

linkrank_status linkrank_ranking_neighbours(const linkrank_ranking* ranking,
                                            const linkrank_graph* graph, uint64_t vertex,
                                            linkrank_direction direction, uint64_t offset,
                                            linkrank_array vertices, linkrank_array ranks,
                                            linkrank_page* page, linkrank_error* error) {
  return guard(error, [&] {
    require_same_context(required(ranking, "ranking"), "ranking", required(graph, "graph"),
                         "graph");
    const bool backlinks =
        enum_from(direction, LINKRANK_BACKLINKS, "direction") == LINKRANK_BACKLINKS;
    const Graph& own = graph->graph;
    require(vertex < own.shape().vertices, "vertex is ", vertex, ", outside the graph's ",
            own.shape().vertices, " vertices");

    // The graph and the ranking may be on different back ends.
    Buffer<u32> neighbours;
    const auto find = [&](auto& exec) {
      const auto layers = own.layers(exec);
      const bool by_target = backlinks || own.shape().undirected;
      neighbours =
          distinct_in_row(exec, by_target ? layers->by_target() : layers->by_source(exec), vertex);
    };
    dispatch(*graph->context, nullptr, find, own.home());
    const auto list = [&](auto& exec, const Buffer<double>& values) {
      return sort_by_rank(exec, values, clone(exec, neighbours));
    };
    PageWriter(*ranking, offset, vertices, ranks, page).write(*ranking, list);
  });
}

linkrank_status linkrank_rank_batch_top(const linkrank_graph* graph,
                                        const linkrank_request* request, uint64_t k,
                                        linkrank_progress* progress, linkrank_table** tops,
                                        linkrank_error* error) {
  return create(tops, "tops", error, [&] {
    require_same_context(required(graph, "graph"), "graph", required(request, "request"),
                         "request");
    const Context& context = *graph->context;
    const u64 sets = request->request.seed_sets.size();
    require(sets > 0, "the request has no seed sets");
    const u64 kept = lesser(k, graph->graph.shape().vertices);
    Cpu cpu(context);
    const Buffer<u32> vertices = cpu.allocate<u32>(sets * kept);
    const Buffer<double> ranks = cpu.allocate<double>(sets * kept);
    const Buffer<u64> iterations = cpu.allocate<u64>(sets);
    const Buffer<double> changes = cpu.allocate<double>(sets);
    const Buffer<u8> converged = cpu.allocate<u8>(sets);

    const auto work = [&](auto& exec) {
      u64 set = 0;
      const auto take = [&](const Ranks& result) {
        const Buffer<u32> top = sort_all_by_rank(exec, result.values).slice(0, kept);
        copy(exec, top, vertices.slice(set * kept, kept));
        copy(exec, ranks_of(exec, result.values, top), ranks.slice(set * kept, kept));
        iterations[set] = result.iterations;
        changes[set] = result.change;
        converged[set++] = result.converged;
      };
      rank_graph(exec, view_of(exec, graph->graph), graph->preparations, request->request, take);
    };
    dispatch(context, state_of(progress), work, graph->graph.workplace(context));
    return std::make_unique<linkrank_table>(
        graph->context, Table{TableColumn(vertices), TableColumn(ranks), TableColumn(iterations),
                              TableColumn(changes), TableColumn(converged)});
  });
}

linkrank_status linkrank_ranking_explain(const linkrank_ranking* ranking,
                                         const linkrank_graph* graph,
                                         const linkrank_request* request, uint64_t vertex,
                                         linkrank_progress* progress,
                                         linkrank_explanation* explanation,
                                         linkrank_table** in_links, linkrank_error* error) {
  return create(in_links, "in_links", error, [&] {
    require_own_ranking(required(graph, "graph"), required(request, "request"),
                        required(ranking, "ranking"));
    const Model model = ranking->model;
    require(model <= Model::kKatz, "ranks of the ", name_of(model), " model cannot be explained");
    const Ranks& ranks = ranking->ranks;
    require(vertex < ranks.values.size(), "vertex is ", vertex, ", outside the graph's ",
            ranks.values.size(), " vertices");
    Explanation found;
    double rank = 0;
    const auto work = [&](auto& exec) {
      found = explain(exec, view_of(exec, graph->graph), request->request, ranks,
                      static_cast<u32>(vertex));
      rank = read(exec, ranks.values, vertex);
    };
    dispatch(*graph->context, state_of(progress), work, graph->graph.home());
    write_result(
        explanation,
        {.rank = rank, .teleported = found.teleported, .from_dangling = found.from_dangling},
        "explanation");
    return std::make_unique<linkrank_table>(
        graph->context, Table{TableColumn(found.sources), TableColumn(found.parts)});
  });
}
