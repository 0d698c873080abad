// One process's part of a graph: the in-links of a range of vertices.
#pragma once

#include "impl/exec/dispatch.h"
#include "impl/group/group.h"
#include "impl/iterate/ranks.h"
#include "impl/rank/request.h"

namespace linkrank {

// Its columns are its own vertices and the sources of its links, in the order of their numbers. So
// its sums add in the order of the whole graph's.
struct Shard {
  GraphShape shape;  // of the whole graph, as are the counts
  u64 link_count = 0;
  u64 pair_count = 0;
  Cuts starts;  // of each process's vertices

  Links links;  // between columns
  u64 own_pairs = 0;
  Buffer<u32> vertices;  // by column
  Cuts columns;          // of each process's vertices
  Parcel<u32> read;      // the own columns that each other process reads
  u32 process = 0;
  std::shared_ptr<Kept> prepared = std::make_shared<Kept>();

  u64 first_row() const { return columns[process]; }
  u64 rows() const { return columns[process + 1] - first_row(); }
  u64 ghosts() const { return vertices.size() - rows(); }  // the others' columns
};

// Each process gives any links. Where the last of a repeat stands, later processes come later.
Shard build_shard(Cpu& cpu, Group& group, GraphShape shape, const LinkArrays& arrays);

// By column, with totals over the whole graph.
Weights weigh_shard(Cpu& cpu, Group& group, const Shard& shard, const PairedLinks& paired,
                    const std::optional<Stakes>& stakes);

// This process's ranks, in host memory; its starting vector is for those too. `home` says where it
// ran, and outlasts a restart.
Ranks rank_shard(const Context& context, Progress* progress, Group& group, const Shard& shard,
                 const Request& request, Placement& home, bool& over_nccl);

}  // namespace linkrank
