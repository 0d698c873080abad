// linkrank.hpp, and the vertex that comes with an error.
#include <doctest/doctest.h>

#include <array>
#include <span>
#include <string_view>

#include "capi/linkrank.hpp"

namespace linkrank {
namespace {

ContextHandle open_cpu() {
  linkrank_context_options options = context_options();
  options.device = LINKRANK_CPU;
  return create(linkrank_context_create, &options);
}

GraphHandle plain_graph(const linkrank_context* context) {
  const std::array sources{0, 1, 2, 3}, targets{1, 2, 0, 2};
  return create(linkrank_graph_create, context, LINKRANK_PLAIN_LINKS, view(sources),
                view(std::span(targets)), kNoArray, nullptr, nullptr);
}

template <class Body>
Exception thrown_by(const Body& body) {
  try {
    body();
  } catch (const Exception& failure) {
    return failure;
  }
  throw std::logic_error("nothing was thrown");
}

TEST_CASE("the wrapper ranks a graph, alone and in a batch") {
  const ContextHandle context = open_cpu();
  const GraphHandle graph = plain_graph(context);
  const linkrank_request_options options = request_options(LINKRANK_PAGERANK);
  const RequestHandle request = create(linkrank_request_create, context, &options);
  const RankingHandle ranking = create(linkrank_rank, graph, request, nullptr);
  std::vector<double> ranks(info_of(ranking).vertices);
  call(linkrank_ranking_copy, ranking, view(ranks));
  CHECK(ranks.at(2) == doctest::Approx(0.3326).epsilon(1e-4));

  for (const int seed : {0, 3}) call(linkrank_request_add_seeds, request, view(&seed, 1), kNoArray);
  const std::vector<RankingHandle> batch = rank_batch(graph, request, 2);
  call(linkrank_ranking_copy, batch.at(0), view(ranks));
  CHECK(ranks[3] == 0);
  call(linkrank_ranking_copy, batch.at(1), view(ranks));
  CHECK(ranks[3] == doctest::Approx(0.15));
}

TEST_CASE("a handle releases what it owns, once") {
  const ContextHandle context = open_cpu();
  const auto held = [&] { return info_of(context).host_bytes; };
  {
    GraphHandle first = plain_graph(context);
    const std::uint64_t one_graph = held();
    REQUIRE(one_graph > 0);
    GraphHandle second = std::move(first);
    second = plain_graph(context);
    CHECK(held() == one_graph);
    GraphHandle& same = second;
    second = std::move(same);
    CHECK(held() == one_graph);
    const GraphHandle third(second.release());
    CHECK(second.get() == nullptr);
    CHECK(info_of(third).links == 4);
  }
  CHECK(held() == 0);

  GraphHandle reused = plain_graph(context);
  CHECK(*reused.out() == nullptr);
  CHECK(held() == 0);
}

TEST_CASE("views take their type, length and stride from what they show") {
  static_assert(type_of<const long long>() == LINKRANK_INT64);
  static_assert(type_of<unsigned>() == LINKRANK_UINT32);
  static_assert(type_of<float>() == LINKRANK_FLOAT32);
  CHECK(view(std::string_view("abc")).type == LINKRANK_UINT8);
  CHECK(view(std::string_view("abc")).length == 3);

  struct Row {
    std::int64_t from, to;
  };
  const std::vector<Row> rows{{50, -7}, {-7, 20}};
  const ContextHandle context = open_cpu();
  const IdMapHandle map =
      create(linkrank_renumber, context, LINKRANK_ASCENDING, linkrank_ids{view(rows, &Row::from)},
             linkrank_ids{view(rows, &Row::to)}, kNoArray, kNoArray, nullptr);
  const TableHandle ids = create(linkrank_id_map_ids, map, kNoArray);
  CHECK(copy_column<std::int64_t>(ids, 0) == std::vector<std::int64_t>{-7, 20, 50});
  CHECK(view(std::vector<Row>{}, &Row::to).length == 0);
}

TEST_CASE("an exception holds the status, the message and the vertex") {
  const ContextHandle context = open_cpu();
  const RequestHandle request = create(linkrank_request_create, context, nullptr);
  const auto overflow_of = [&](linkrank_link_kind kind, auto weight) {
    const std::array sources{0, 5, 5}, targets{1, 1, 2};
    const std::array weights{weight, weight, weight};
    const GraphHandle graph = create(linkrank_graph_create, context, kind, view(sources),
                                     view(targets), view(weights), nullptr, nullptr);
    return thrown_by([&] { return create(linkrank_rank, graph, request, nullptr); });
  };
  for (const Exception& failure : {overflow_of(LINKRANK_INTEGER_WEIGHTS, std::uint64_t{1} << 63),
                                   overflow_of(LINKRANK_DOUBLE_WEIGHTS, 1e308)}) {
    CHECK(failure.status() == LINKRANK_OVERFLOW);
    CHECK(failure.vertex() == 5);
    CHECK(std::string_view(failure.what()).find("vertex 5") != std::string_view::npos);
  }
  CHECK_FALSE(thrown_by([] { return info_of(GraphHandle()); }).vertex());
}

TEST_CASE("an error that is used again forgets its vertex") {
  const ContextHandle context = open_cpu();
  const RequestHandle request = create(linkrank_request_create, context, nullptr);
  linkrank_error error{};
  const auto blamed = [&](const std::vector<std::int64_t>& seeds) {
    linkrank_request_add_seeds(request, view(seeds), kNoArray, &error);
    const linkrank_error copy = error;
    return linkrank_error_vertex(&copy);
  };
  CHECK(linkrank_error_vertex(nullptr) == -1);
  CHECK(linkrank_error_vertex(&error) == -1);
  CHECK(blamed({4294967294, 4294967294}) == 4294967294);
  CHECK(blamed({-1}) == -1);
  CHECK(blamed({0, 0}) == 0);
  CHECK(blamed({1}) == -1);
}

}  // namespace
}  // namespace linkrank
