#include <span>

#include "impl/rank/iteration.h"

namespace linkrank {
namespace {

// Vertices without in-links all have one rank, unless they are seeds or a starting vector is given.
template <class Exec>
Buffer<u8> mark_distinct(Exec& exec, u64 vertices, const Request& request) {
  if (request.start) return filled(exec, vertices, u8{1});
  Buffer<u8> marks = filled(exec, request.seed_sets.empty() ? 0 : vertices, u8{0});
  for (const Seeds& seeds : request.seed_sets) {
    const Buffer<u32> list = local(exec, seeds.vertices);
    exec.for_each(list.size(), [=] LINKRANK_KERNEL(u64 seed) { marks[list[seed]] = 1; });
  }
  return marks;
}

// The seed sets' shares by label, side by side; nothing if teleport is uniform.
template <class Exec>
Buffer<double> place_seeds(Exec& exec, const SlicedGraph& layout, std::span<const Seeds> sets,
                           u32 width) {
  if (sets.empty()) return {};
  Buffer<double> teleports = filled(exec, (u64{layout.matrix.rows} + 1) * width, 0.0);
  const Buffer<u32> labels = layout.relabelling.labels;
  for (u64 vector = 0; vector < sets.size(); ++vector) {
    const Seeds seeds{local(exec, sets[vector].vertices), local(exec, sets[vector].shares)};
    exec.for_each(seeds.vertices.size(), [=] LINKRANK_KERNEL(u64 seed) {
      teleports[u64{labels[seeds.vertices[seed]]} * width + vector] = seeds.shares[seed];
    });
  }
  return teleports;
}

template <class Exec>
Buffer<double> starting_ranks(Exec& exec, const SlicedGraph& layout, const PageRankModel& model,
                              const Request& request, u32 width_bits) {
  const bool given = request.start.has_value();
  const Buffer<double> start = local(exec, request.start.value_or(Buffer<double>{}));
  const Buffer<u32> vertices = layout.relabelling.vertices;
  return tabulate<double>(exec, (vertices.size() + 1) << width_bits, [=] LINKRANK_KERNEL(u64 at) {
    if (!given) return model.teleports != nullptr ? model.teleports[at] : model.shared_teleport;
    const u64 label = at >> width_bits;
    return label < vertices.size() && vertices[label] < start.size() ? start[vertices[label]] : 0.0;
  });
}

// Later spreads come from each iteration's tally; the first needs a sum of its own.
template <class Exec>
void set_first_spreads(Exec& exec, const PageRankModel& model, const Buffer<double>& ranks,
                       u32 width_bits) {
  const u32 width = 1U << width_bits;
  const u64 shared = ranks.size() - width;
  const Buffer<u64> sums = filled(exec, u64{width} * kWideDigits, u64{0});
  for (u32 place = 0; place < kWideDigits; ++place) {
    exec.add_by_key(shared, sums, [=] LINKRANK_KERNEL(u64 at) {
      u64 digits[kWideDigits] = {};
      if (model.dangling[at >> width_bits] != 0) wide_add(digits, ranks[at]);
      return Addend{static_cast<u32>(at & (width - 1)) * kWideDigits + place, digits[place]};
    });
  }
  exec.for_each(width, [=] LINKRANK_KERNEL(u64 vector) {
    model.spread(static_cast<u32>(vector), &sums[vector * kWideDigits], ranks[shared + vector]);
  });
}

template <class Exec>
u64 count_marked(Exec& exec, const Buffer<u8>& marks) {
  return count_if(exec, marks.size(), [=] LINKRANK_KERNEL(u64 i) { return marks[i] != 0; });
}

}  // namespace

template <class Exec>
std::vector<Ranks> rank_pagerank(Exec& exec, WeighedGraph&& graph, const Request& request) {
  const u64 vertices = graph.dangling.size();
  const std::span<const Seeds> sets = request.seed_sets;
  const u64 total = greater<u64>(sets.size(), 1);
  const auto widest = static_cast<u32>(std::bit_ceil(lesser<u64>(total, kWidestBatch)));
  const SlicedGraph layout =
      lay_out(exec, graph.pairs, mark_distinct(exec, vertices, request),
              Product<Exec>::limits(exec, graph.pairs.sources.size(), widest));
  graph.pairs = {};

  const Buffer<u8> dangling = gather(exec, graph.dangling, layout.relabelling.vertices);
  const Buffer<double> spreads = exec.template allocate<double>(widest);
  PageRankModel model{
      .damping = request.damping,
      .shared_teleport = sets.empty() ? 1.0 / static_cast<double>(vertices) : 0,
      .dangling = dangling.data(),
      .spreads = spreads.data(),
      .shared_vertices = vertices - layout.matrix.rows,
      .shared_dangling = count_marked(exec, graph.dangling) - count_marked(exec, dangling),
  };

  std::vector<Ranks> results;
  for (u64 first = 0; first < total; first += kWidestBatch) {
    const auto vectors = static_cast<u32>(lesser<u64>(total - first, kWidestBatch));
    const auto width_bits = static_cast<u32>(bits_below(vectors));
    const Buffer<double> teleports = place_seeds(
        exec, layout, sets.empty() ? sets : sets.subspan(first, vectors), 1U << width_bits);
    model.teleports = teleports.data();
    Buffer<double> ranks = starting_ranks(exec, layout, model, request, width_bits);
    set_first_spreads(exec, model, ranks, width_bits);
    for (Ranks& result : iterate(exec, layout, model, std::move(ranks), vectors, request)) {
      results.push_back(std::move(result));
    }
  }
  return results;
}

LINKRANK_INSTANTIATE(rank_pagerank<Backend>);

}  // namespace linkrank
