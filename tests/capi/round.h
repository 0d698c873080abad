// A node's round through every kind of call, as one hash of results that tests can compare.
#pragma once

#include "tests/support/ranking.h"

namespace linkrank::test {

// A call that failed, as it should have, with a status and a message.
struct Failure {
  linkrank_status status;
};

// It allocates only when made, so that a test which fails every allocation fails only the
// library's.
class Round {
 public:
  Round(linkrank_link_kind kind, u64 vertices);

  // Builds the graph that a round extends.
  GraphHandle first_graph(const linkrank_context* context);

  // Returns a hash of all results, or throws a Failure.
  u64 run(const linkrank_context* context, const linkrank_graph* graph,
          linkrank_progress* progress = nullptr);

 private:
  template <class Function, class... Args>
  void attempt(Function function, Args&&... args);

  template <class T>
  linkrank_array output(u64 length);

  void use_toolkit(const linkrank_context* context, const linkrank_graph* graph,
                   linkrank_progress* progress);

  TestGraph graph_;
  std::vector<u64> stakes_;
  std::vector<u64> results_;
  u64 used_ = 0;
};

}  // namespace linkrank::test
