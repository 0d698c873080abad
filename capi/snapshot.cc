#include "capi/handles.h"
#include "capi/id_map.h"
#include "capi/tree.h"
#include "impl/snapshot/contents.h"
#include "impl/snapshot/files.h"

using namespace linkrank;
using namespace linkrank::capi;
using namespace linkrank::snapshot;

namespace {

template <class Function>
linkrank_stream checked_stream(const linkrank_stream* stream, Function linkrank_stream::* function,
                               const char* name) {
  const linkrank_stream chosen = with_pointers_from(&required(stream, "stream"), "stream");
  require(chosen.reserved == 0, "stream->reserved is ", chosen.reserved, " but must be 0");
  require((chosen.path != nullptr) != (chosen.*function != nullptr),
          "stream needs either a path or a ", name, " function");
  return chosen;
}

// Calls a stream's function until all bytes have moved, or it returns 0. Gives how many have.
template <class Function, class Byte>
u64 move_all(Function function, void* user, std::span<Byte> bytes, const char* name) {
  u64 moved = 0;
  while (moved < bytes.size()) {
    const u64 wanted = bytes.size() - moved;
    const i64 count = function(user, &bytes[moved], wanted);
    if (count == 0) break;
    if (static_cast<u64>(count) > wanted) {
      fail(Status::kIoError, "the stream's ", name, " function failed: it returned ", count,
           " for ", wanted, " bytes");
    }
    moved += static_cast<u64>(count);
  }
  return moved;
}

template <class Saved>
void save_to(const linkrank_stream* stream, const Context& context, linkrank_progress* progress,
             const Saved& saved) {
  const linkrank_stream chosen = checked_stream(stream, &linkrank_stream::write, "write");
  Cpu cpu(context, state_of(progress));
  std::optional<ReplacingFile> file;
  if (chosen.path != nullptr) file.emplace(chosen.path);
  const auto write = [&](std::span<const u8> bytes) {
    if (file) {
      file->write(bytes);
    } else if (move_all(chosen.write, chosen.user, bytes, "write") < bytes.size()) {
      fail(Status::kIoError, "the stream's write function takes no more bytes");
    }
  };
  Writer writer(cpu, write);
  save(writer, saved);
  if (file) file->commit();
}

// load(reader, the context's owner) returns the new handle.
template <class Handle, class Load>
linkrank_status load_from(const linkrank_stream* stream, const linkrank_context* context,
                          linkrank_progress* progress, Handle** handle, const char* name,
                          linkrank_error* error, const Load& load) {
  return create(handle, name, error, [&] {
    Cpu cpu(*required(context, "context").context, state_of(progress));
    const linkrank_stream chosen = checked_stream(stream, &linkrank_stream::read, "read");
    std::optional<InputFile> file;
    if (chosen.path != nullptr) file.emplace(chosen.path);
    const auto read = [&](std::span<u8> bytes) {
      return file ? file->read(cpu, bytes) : move_all(chosen.read, chosen.user, bytes, "read");
    };
    Reader reader(cpu, read, file ? std::optional(file->size()) : std::nullopt);
    return std::unique_ptr<Handle>(load(reader, context->context));
  });
}

}  // namespace

linkrank_status linkrank_graph_save(const linkrank_graph* graph, const linkrank_stream* stream,
                                    linkrank_progress* progress, linkrank_error* error) {
  return guard(error, [&] {
    const linkrank_graph& own = required(graph, "graph");
    save_to(stream, *own.context, progress, own.graph);
  });
}

linkrank_status linkrank_graph_load(const linkrank_context* context, const linkrank_stream* stream,
                                    linkrank_progress* progress, linkrank_graph** graph,
                                    linkrank_error* error) {
  const auto load = [&](Reader& reader, const auto& own) {
    const StoredGraph stored = load_graph(reader);
    return new linkrank_graph{own, Graph(*own, stored.shape, stored.links, state_of(progress))};
  };
  return load_from(stream, context, progress, graph, "graph", error, load);
}

linkrank_status linkrank_id_map_save(const linkrank_id_map* map, const linkrank_stream* stream,
                                     linkrank_progress* progress, linkrank_error* error) {
  return guard(error, [&] {
    const linkrank_id_map& own = required(map, "map");
    save_to(stream, *own.context, progress, own.map);
  });
}

linkrank_status linkrank_id_map_load(const linkrank_context* context, const linkrank_stream* stream,
                                     linkrank_progress* progress, linkrank_id_map** map,
                                     linkrank_error* error) {
  const auto load = [](Reader& reader, const auto& own) {
    return new linkrank_id_map{own, load_id_map(reader)};
  };
  return load_from(stream, context, progress, map, "map", error, load);
}

linkrank_status linkrank_ranking_save(const linkrank_ranking* ranking,
                                      const linkrank_stream* stream, linkrank_progress* progress,
                                      linkrank_error* error) {
  return guard(error, [&] {
    const linkrank_ranking& own = required(ranking, "ranking");
    save_to(stream, *own.context, progress, StoredRanking{own.model, own.ranks});
  });
}

linkrank_status linkrank_ranking_load(const linkrank_context* context,
                                      const linkrank_stream* stream, linkrank_progress* progress,
                                      linkrank_ranking** ranking, linkrank_error* error) {
  const auto load = [&](Reader& reader, const auto& own) {
    const StoredRanking stored = load_ranking(reader);
    Ranks ranks = stored.ranks;
    const Placement home = dispatch(*own, state_of(progress), [&](auto& exec) {
      ranks.values = local(exec, stored.ranks.values);
    });
    return new linkrank_ranking{own, stored.model, home, ranks};
  };
  return load_from(stream, context, progress, ranking, "ranking", error, load);
}

linkrank_status linkrank_tree_save(const linkrank_tree* tree, const linkrank_stream* stream,
                                   linkrank_progress* progress, linkrank_error* error) {
  return guard(error, [&] {
    const linkrank_tree& own = required(tree, "tree");
    save_to(stream, *own.context, progress, own.tree);
  });
}

linkrank_status linkrank_tree_load(const linkrank_context* context, const linkrank_stream* stream,
                                   linkrank_progress* progress, linkrank_tree** tree,
                                   linkrank_error* error) {
  const auto load = [&](Reader& reader, const auto& own) {
    return new linkrank_tree{own, load_tree(reader, state_of(progress))};
  };
  return load_from(stream, context, progress, tree, "tree", error, load);
}
