#include <limits>

#include "impl/exec/rows.h"
#include "impl/snapshot/contents.h"

namespace linkrank::snapshot {
namespace {

void require_sorted_rows(Cpu& cpu, const Links& links, const GraphShape& shape) {
  const bool counts_once = shape.kind == LinkKind::kAccounts;
  const auto follows = [&](u64 link) {
    const u32 source = links.sources[link];
    if (source != links.sources[link - 1]) return source > links.sources[link - 1];
    if (shape.replace_repeats) return false;
    const u64 value = links.values[link];
    return counts_once ? value > links.values[link - 1] : value >= links.values[link - 1];
  };
  u64 stray = kNotFound;
  for_each_entry(cpu, links.offsets, links.size(), [&](u64 row, u64 link) {
    if (link > links.offsets[row] && !follows(link)) atomic_min(&stray, link);
  });
  require_sound(stray == kNotFound, "link ", stray, " is out of order, or repeats the one before");
}

void require_both_ways(Cpu& cpu, const Links& links) {
  u64 stray = kNotFound;
  for_each_entry(cpu, links.offsets, links.size(), [&](u64 target, u64 link) {
    const auto copies = [&](u64 key) {
      return links.links_in(links.find({Match::kLink, key, links.values[link]}));
    };
    const u64 source = links.sources[link];
    if (copies(key_of(target, source)) != copies(key_of(source, target))) atomic_min(&stray, link);
  });
  require_sound(stray == kNotFound, "link ", stray, " is undirected, but lacks its reverse");
}

template <class T>
void require_below(Cpu& cpu, const Buffer<T>& values, u64 end, const char* problem) {
  const u64 stray = find_first(cpu, values.size(), [&](u64 link) { return values[link] >= end; });
  require_sound(stray == kNotFound, "link ", stray, " has ", problem);
}

}  // namespace

// Changes are applied a window at a time, so that no merged copy of the graph is needed.
void save(Writer& writer, const Graph& graph) {
  const GraphShape& shape = graph.shape();
  writer.header(Content::kGraph,
                {static_cast<u64>(shape.kind), u64{shape.replace_repeats}, shape.vertices,
                 shape.accounts, graph.link_count(), u64{shape.undirected}});
  const Lazy<Patched> patched;
  const auto write = [&]<class T>(T, u64 count, const auto& make) {
    writer.array<T>(count, [&](u64 first, const Buffer<T>& window) {
      const auto work = [&](auto& exec) {
        const Patched& links = patched.get(exec, [&] {
          const auto layers = graph.layers(exec);
          return patch(exec, layers->base(), layers->pending(exec));
        });
        copy(exec, make(exec, links, first, window.size()), window);
      };
      dispatch(writer.cpu().context(), nullptr, work, graph.home());
    });
  };
  write(u64{}, shape.vertices + 1, [](auto&&... part) { return patched_offsets(part...); });
  write(u32{}, graph.link_count(), [](auto&&... part) { return patched_links(part...).sources; });
  if (shape.kind == LinkKind::kAccounts) {
    write(u32{}, graph.link_count(),
          [](auto&&... part) { return patched_links(part...).values.accounts; });
  } else if (shape.weighted()) {
    write(u64{}, graph.link_count(),
          [](auto&&... part) { return patched_links(part...).values.weights; });
  }
}

StoredGraph load_graph(Reader& reader) {
  const auto [kind, replaces, vertices, accounts, count, undirected] =
      reader.header(Content::kGraph, 6);
  require_sound(kind <= static_cast<u64>(LinkKind::kDoubleWeights), "its kind of link is ", kind);
  const GraphShape shape{static_cast<LinkKind>(kind), replaces == 1, vertices, accounts,
                         undirected == 1};
  require_sound(undirected <= 1, "its flag for undirected links is ", undirected);
  const bool has_accounts = shape.kind == LinkKind::kAccounts;
  require_sound(replaces <= u64{!has_accounts}, "its policy for repeats is ", replaces);
  require_sound(vertices <= kMaxVertices, "it claims ", vertices, " vertices");
  require_sound(accounts <= (has_accounts ? kMaxVertices : 0), "it claims ", accounts, " accounts");

  Cpu& cpu = reader.cpu();
  Links links{reader.array<u64>("offsets", vertices + 1)};
  require_offsets(cpu, links.offsets, count);
  links.sources = reader.array<u32>("sources", count);
  if (has_accounts) links.values.accounts = reader.array<u32>("accounts", count);
  if (shape.weighted()) links.values.weights = reader.array<u64>("weights", count);
  reader.finish();

  require_below(cpu, links.sources, vertices, "a source beyond the vertices");
  require_below(cpu, links.values.accounts, accounts, "an account beyond the accounts");
  if (shape.kind == LinkKind::kDoubleWeights) {
    require_below(cpu, links.values.weights, bits_of(std::numeric_limits<double>::infinity()),
                  "a weight that is negative or not finite");
  }
  require_sorted_rows(cpu, links, shape);
  if (shape.undirected) require_both_ways(cpu, links);
  return {shape, links};
}

}  // namespace linkrank::snapshot
