// The rules that hold for every function: structs that grow, array views, errors.
#include <cmath>

#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

// A struct as a later version of the header might declare it.
template <class Known>
struct Grown {
  Known known;
  u64 later_field;
};

TEST_CASE("an init function writes the model's defaults, and no further than the size") {
  Grown<linkrank_request_options> grown{.later_field = 7};
  linkrank_request_options_init(&grown.known, sizeof grown.known, LINKRANK_CYBER);
  CHECK(grown.known.size == sizeof grown.known);
  CHECK(grown.known.damping == 0.85);
  CHECK(grown.known.tolerance == 0.001);
  CHECK(grown.known.max_iterations == 1000);
  CHECK(grown.later_field == 7);
  linkrank_request_options_init(&grown.known, sizeof grown, LINKRANK_PAGERANK);
  CHECK(grown.known.tolerance == 1e-9);
  CHECK(grown.later_field == 0);
}

TEST_CASE("shorter options get their model's defaults, and longer ones need a zero tail") {
  const ContextHandle context = make_context(LINKRANK_CPU);
  const TestGraph graph{LINKRANK_PLAIN_LINKS, 3, {{1, 0}, {0, 1}, {0, 2}}};
  Grown<linkrank_request_options> grown{{8, LINKRANK_CYBER, NAN, NAN, 0}, 0};
  RequestHandle request = create(linkrank_request_create, context, &grown.known);
  check_same(outcome_of(rank(make_graph(context, graph), request)),
             reference_rank(graph, {LINKRANK_CYBER, 0.85, 0.001}));

  linkrank_request_options_init(&grown.known, sizeof grown, LINKRANK_CYBER);
  CHECK(linkrank_request_create(context, &grown.known, RequestHandle().out(), nullptr) ==
        LINKRANK_OK);
  grown.later_field = 1;
  check_fails(kInvalid, "knows only the first 40", linkrank_request_create, context, &grown.known,
              RequestHandle().out());
  grown.known.size = 0;
  check_fails(kInvalid, "options->size is 0", linkrank_request_create, context, &grown.known,
              RequestHandle().out());
}

TEST_CASE("a result is written no further than its size") {
  linkrank_context_info info{.size = 8, .threads = 99};
  call(linkrank_context_get_info, make_context(LINKRANK_CPU, 2), &info);
  CHECK(info.size == 8);
  CHECK(info.device == LINKRANK_CPU);
  CHECK(info.threads == 99);
}

TEST_CASE("bad array views are refused") {
  const ContextHandle context = make_context(LINKRANK_CPU);
  std::vector<u64> words(4);
  const auto refuses = [&](const std::string& message, linkrank_array leaves) {
    check_fails(kInvalid, message, linkrank_tree_create, context, leaves, nullptr, nullptr,
                TreeHandle().out());
  };
  refuses("leaves.data is NULL", {nullptr, 1, 0, LINKRANK_UINT64});
  refuses("leaves.stride is -8", {words.data(), 1, -8, LINKRANK_UINT64});
  refuses("leaves.stride is 12", {words.data(), 1, 12, LINKRANK_UINT64});
  refuses("not aligned", {reinterpret_cast<char*>(words.data()) + 4, 1, 0, LINKRANK_UINT64});
  refuses("leaves.type is 8", {words.data(), 1, 0, 8});
  refuses("but no type", {words.data(), 1});
  refuses("leaves.memory is 2", {words.data(), 1, 0, LINKRANK_UINT64, 2});
  refuses("the context has no GPU", {words.data(), 1, 0, LINKRANK_UINT64, LINKRANK_DEVICE_MEMORY});
  refuses("the limit is", {words.data(), u64{1} << 41, 0, LINKRANK_UINT64});
  refuses("address space", {words.data(), 1 << 20, i64{1} << 60, LINKRANK_UINT64});
}

TEST_CASE("outputs may interleave, but not overlap") {
  const GraphHandle graph =
      make_graph(make_context(LINKRANK_CPU), {LINKRANK_PLAIN_LINKS, 4, {{1, 0}, {3, 2}}});
  std::vector<u32> words(6);
  const auto column = [&](u64 first, i64 stride) {
    return linkrank_array{&words[first], 2, stride, LINKRANK_UINT32};
  };
  call(linkrank_graph_links, graph, column(0, 8), column(1, 8), kNoArray);
  CHECK(words == std::vector<u32>{0, 1, 2, 3, 0, 0});
  check_fails(kInvalid, "sources overlaps targets", linkrank_graph_links, graph, column(0, 8),
              column(2, 8), kNoArray);
  check_fails(kInvalid, "sources overlaps targets", linkrank_graph_links, graph, column(0, 0),
              column(1, 0), kNoArray);
}

TEST_CASE("NULL and foreign handles are refused, and success clears the error") {
  const ContextHandle context = make_context(LINKRANK_CPU);
  const GraphHandle graph = make_graph(context, {});
  const RequestHandle request = make_request(context, {});
  check_fails(kInvalid, "graph is NULL", linkrank_rank, nullptr, request, nullptr,
              RankingHandle().out());
  check_fails(kInvalid, "request is NULL", linkrank_rank, graph, nullptr, nullptr,
              RankingHandle().out());
  check_fails(kInvalid, "ranking is NULL", linkrank_rank, graph, request, nullptr, nullptr);
  check_fails(kInvalid, "different contexts", linkrank_rank, graph,
              make_request(make_context(LINKRANK_CPU), {}), nullptr, RankingHandle().out());
  linkrank_error error{kInvalid, "stale"};
  CHECK(linkrank_rank(graph, request, nullptr, RankingHandle().out(), &error) == LINKRANK_OK);
  CHECK(error.status == LINKRANK_OK);
  CHECK(error.message[0] == '\0');
}

TEST_CASE("a GPU that is not there fails `gpu`, and sends `auto` to the CPU with the reason") {
  linkrank_context_options options{.size = sizeof options, .device = LINKRANK_GPU, .gpu = 999};
  linkrank_error error{};
  CHECK(linkrank_context_create(&options, ContextHandle().out(), &error) == LINKRANK_NO_GPU);
  options.device = LINKRANK_AUTO;
  const ContextHandle context = make_context(options);
  const RankingHandle ranking =
      rank(make_graph(context, {LINKRANK_PLAIN_LINKS, 1}), make_request(context, {}));
  CHECK(error.message[0] != '\0');
  CHECK(info_of(ranking).device == LINKRANK_CPU);
  CHECK(std::string(info_of(ranking).reason) == std::string(error.message));
}

}  // namespace
}  // namespace linkrank::test
