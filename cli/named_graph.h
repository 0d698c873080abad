// A graph that remembers the ids its file used.
#pragma once

#include <cstdint>
#include <string>

#include "cli/console.h"
#include "cli/library.h"
#include "cli/numbering.h"
#include "cli/read/amounts.h"
#include "cli/read/links.h"

namespace linkrank::cli {

struct NamedGraph {
  std::string file;
  Numbering vertices, accounts;
  std::uint64_t links_read = 0;
  Handle<linkrank_graph> graph{nullptr, linkrank_graph_destroy};
};

NamedGraph build_graph(const linkrank_context* context, const std::string& file, Links links,
                       linkrank_repeats repeats, Console& console);

void set_stakes(linkrank_request* request, const NamedGraph& graph, const Stakes& stakes,
                linkrank_stake_basis basis);
void add_seeds(linkrank_request* request, const NamedGraph& graph, const Seeds& seeds);

// A message of the library's, with the id of any vertex that it names by number.
std::string in_users_ids(const NamedGraph& graph, std::string message);

}  // namespace linkrank::cli
