// Snapshots of each kind of handle. Equal content gives equal bytes, and no other bytes are read.
#pragma once

#include "impl/commit/tree.h"
#include "impl/graph/graph.h"
#include "impl/iterate/ranks.h"
#include "impl/rank/request.h"
#include "impl/renumber/id_map.h"
#include "impl/snapshot/format.h"

namespace linkrank::snapshot {

// What is read lies in host memory.
struct StoredGraph {
  GraphShape shape;
  Links links;
};

struct StoredRanking {
  Model model;
  Ranks ranks;
};

void save(Writer& writer, const Graph& graph);
void save(Writer& writer, const IdMap& map);
void save(Writer& writer, const StoredRanking& ranking);
void save(Writer& writer, const Tree& tree);

StoredGraph load_graph(Reader& reader);
IdMap load_id_map(Reader& reader);
StoredRanking load_ranking(Reader& reader);
Tree load_tree(Reader& reader, Progress* progress);

}  // namespace linkrank::snapshot
