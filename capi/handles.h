// The handles that several topics share. Each keeps its context alive.
#pragma once

#include "capi/boundary.h"
#include "impl/graph/graph.h"
#include "impl/models/models.h"

struct linkrank_graph {
  std::shared_ptr<const linkrank::Context> context;
  linkrank::Graph graph;
  linkrank::Preparations preparations;
};

struct linkrank_request {
  std::shared_ptr<const linkrank::Context> context;
  linkrank::Request request;
};

struct linkrank_ranking {
  std::shared_ptr<const linkrank::Context> context;
  linkrank::Model model;
  linkrank::Placement home;
  linkrank::Ranks ranks;
  linkrank::Lazy<linkrank::Buffer<linkrank::u32>> by_rank;
};
