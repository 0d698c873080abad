// A graph that remembers the ids its files used.
#pragma once

#include <cstdint>
#include <string>

#include "cli/console.h"
#include "cli/numbering.h"
#include "cli/read/links.h"
#include "cli/team.h"

namespace linkrank::cli {

struct NamedGraph {
  std::string file;
  Numbering vertices, accounts;
  std::uint64_t links_read = 0;
  GraphHandle graph;

  // Returns work(), and words a failure of the library's in the user's file and ids.
  template <class Work>
  auto in_users_terms(const Work& work) const {
    try {
      return work();
    } catch (const Exception& error) {
      refuse(error);
    }
  }

 private:
  [[noreturn]] void refuse(const Exception& error) const;
};

struct GraphSettings {
  linkrank_repeats repeats;
  bool doubts_case;
  unsigned threads;
  const Team* team;  // if the graph is spread
};

NamedGraph build_graph(const linkrank_context* context, const std::string& file, Links links,
                       const GraphSettings& settings, Console& console);

}  // namespace linkrank::cli
