// A node's round: extend a graph, rank it, query the ranking and commit it.
#pragma once

#include "tests/capi/script.h"

namespace linkrank::test {

// Links with accounts are ranked by the cyber model, and others by a batch of pagerank.
class Round : public Script {
 public:
  Round(linkrank_link_kind kind, u64 vertices);

  GraphHandle first_graph(const linkrank_context* context) override;

 private:
  void perform(const linkrank_context* context, const linkrank_graph* graph,
               linkrank_progress* progress) override;
  void use_toolkit(const linkrank_context* context, const linkrank_graph* graph,
                   linkrank_ranking* const* batch, linkrank_progress* progress);

  TestGraph graph_;
  std::vector<u64> stakes_;
  std::vector<double> start_{0.25, 0.5};
  std::vector<u64> batch_dims_;
};

}  // namespace linkrank::test
