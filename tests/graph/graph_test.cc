#include <algorithm>
#include <cmath>

#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

void check_links(const linkrank_graph* graph, const TestGraph& expected) {
  const std::vector<Link> links = reference_links(expected);
  CHECK((links_of(graph) == links));
  CHECK(info_of(graph).pairs == distinct_pairs(links).size());
}

TEST_ON_DEVICES("a graph gives back its links, sorted, with repeats as its kind says") {
  const ContextHandle context = make_context(device, 3);
  Random random(10);
  for (const linkrank_link_kind kind : kAllKinds) {
    for (const u64 links : {0, 1, 9, 500, 90'000}) {
      for (const u64 vertices : {1, 5, 70'000}) {
        const TestGraph graph = random_graph(random, kind, vertices, links);
        const GraphHandle handle = make_graph(context, graph);
        check_links(handle, graph);
        CHECK(info_of(handle).vertices == vertices);
        CHECK(info_of(handle).device == device);
      }
    }
  }
}

TEST_ON_DEVICES("any split into batches gives the bits of one build, and spares older graphs") {
  const ContextHandle context = make_context(device, 3);
  Random random(11);
  for (u64 round = 0; round < 40; ++round) {
    CAPTURE(round);
    const u64 vertices = 2 + random() % (round < 32 ? 60 : 9000);
    const TestGraph whole = random_graph(random, kAllKinds[round % 4], vertices, vertices * 6);
    TestGraph so_far{whole.kind, 0, {}, whole.replace};
    GraphHandle graph = make_graph(context, so_far);
    while (so_far.links.size() < whole.links.size()) {
      const u64 left = whole.links.size() - so_far.links.size();
      const auto batch = std::span(whole.links).subspan(so_far.links.size(), random() % (left + 1));
      GraphHandle extended = extend(graph, batch);
      check_links(graph, so_far);
      so_far.links.insert(so_far.links.end(), batch.begin(), batch.end());
      graph = std::move(extended);
    }
    graph = extend(graph, {}, vertices);
    check_links(graph, whole);
    const Settings settings = random_settings(random, whole, LINKRANK_CYBER);
    check_same(outcome_of(rank(graph, make_request(context, settings))),
               rank(context, whole, settings));
  }
}

TEST_CASE("a build holds no more than two copies of its links, even where it drops repeats") {
  constexpr u64 kVertices = 3000, kLinks = 200'000;
  Random random(23);
  for (const linkrank_link_kind kind : kAllKinds) {
    for (const bool replace : {false, kind != LINKRANK_ACCOUNT_LINKS}) {
      INFO("kind ", kind, ", replace ", replace);
      TestGraph graph = random_graph(random, kind, kVertices, kLinks);
      for (Link& link : graph.links)
        link = {random() % kVertices, random() % kVertices, link.value};
      graph.links.back() = graph.links.front();
      graph.replace = replace;
      const ContextHandle context = make_context(LINKRANK_CPU);
      check_links(make_graph(context, graph), graph);
      const u64 link_bytes = kind == LINKRANK_PLAIN_LINKS     ? 8
                             : kind == LINKRANK_ACCOUNT_LINKS ? 12
                                                              : 16;
      CHECK(info_of(context).host_peak_bytes <= (2 * link_bytes + 1) * kLinks);
    }
  }
}

TEST_ON_DEVICES("whether links exist agrees with a search") {
  const ContextHandle context = make_context(device);
  Random random(12);
  const TestGraph graph = random_graph(random, LINKRANK_ACCOUNT_LINKS, 30, 400);
  std::vector<Link> asked = random_graph(random, LINKRANK_ACCOUNT_LINKS, 33, 2000).links;
  asked.push_back(
      {graph.links[0].target, graph.links[0].source + (u64{1} << 32), graph.links[0].value});
  asked.push_back({~u64{0}, 0, 0});
  const Columns columns(graph.kind, asked);
  const GraphHandle handle = make_graph(context, graph);
  for (const bool by_account : {false, true}) {
    std::vector<u8> found(asked.size()), expected;
    call(linkrank_graph_contains, handle, columns.sources, columns.targets,
         by_account ? columns.values : kNoArray, view(found));
    expected.reserve(asked.size());
    for (const Link& wanted : asked) {
      expected.push_back(std::ranges::any_of(graph.links, [&](const Link& link) {
        return link == Link{wanted.target, wanted.source, by_account ? wanted.value : link.value};
      }));
    }
    CHECK((found == expected));
  }
}

TEST_ON_DEVICES("bad links are refused by name, and the context stays usable") {
  const ContextHandle context = make_context(device);
  const std::vector<i64> good{0, 1, 2};
  const auto refuses = [&](const std::string& words, linkrank_link_kind kind,
                           linkrank_array targets, linkrank_array values,
                           linkrank_graph_options options = {}) {
    options.size = sizeof options;
    GraphHandle graph;
    check_fails(LINKRANK_INVALID_ARGUMENT, words, linkrank_graph_create, context, kind, view(good),
                targets, values, &options, nullptr, graph.out());
    CHECK(!graph);
  };
  const auto plain = LINKRANK_PLAIN_LINKS;
  refuses("targets[1] is 3, outside the 3 vertices", plain, list_of<i64>({0, 3, 4}), kNoArray,
          {.vertices = 3});
  refuses("targets[2] is -1", plain, list_of<i32>({0, 1, -1}), kNoArray);
  refuses("targets[0] is 4294967295", plain, list_of<u32>({~0U, 1, 1}), kNoArray);
  refuses("targets has 2 elements but needs 3", plain, list_of<i64>({0, 1}), kNoArray);
  refuses("targets is float64", plain, list_of<double>({0, 1, 2}), kNoArray);
  refuses("plain links have no values", plain, view(good), view(good));
  refuses("kind is 9", 9, view(good), kNoArray);
  refuses("options->vertices is 4294967296", plain, view(good), kNoArray,
          {.vertices = u64{1} << 32});
  refuses("values has 0 elements", LINKRANK_ACCOUNT_LINKS, view(good), kNoArray);
  refuses("values[2] is 2, outside the 2 accounts", LINKRANK_ACCOUNT_LINKS, view(good), view(good),
          {.accounts = 2});
  refuses("counts once", LINKRANK_ACCOUNT_LINKS, view(good), view(good),
          {.repeats = LINKRANK_REPEATS_REPLACE});
  refuses("values[1] is -5", LINKRANK_INTEGER_WEIGHTS, view(good), list_of<i64>({1, -5, 1}));
  refuses("values[1] is -0.5", LINKRANK_DOUBLE_WEIGHTS, view(good), list_of<double>({1, -0.5, 1}));
  refuses("values[0] is nan", LINKRANK_DOUBLE_WEIGHTS, view(good), list_of<double>({NAN, 1, 1}));
  refuses("values[2] is inf", LINKRANK_DOUBLE_WEIGHTS, view(good),
          list_of<double>({1, 1, INFINITY}));

  std::vector<u32> many(5'000'000);
  many[4'999'998] = 9;
  const linkrank_graph_options options{.size = sizeof options, .vertices = 9};
  check_fails(LINKRANK_INVALID_ARGUMENT, "sources[4999998] is 9", linkrank_graph_create, context,
              plain, view(many), view(many), kNoArray, &options, nullptr, GraphHandle().out());

  const GraphHandle graph = make_graph(context, {plain, 10, {{1, 0}}});
  check_fails(LINKRANK_INVALID_ARGUMENT, "already has 10", linkrank_graph_extend, graph, kNoArray,
              kNoArray, kNoArray, &options, nullptr, GraphHandle().out());
  CHECK(info_of(graph).links == 1);
}

TEST_ON_GPU("arrays in device memory, packed or strided, go in and come out") {
  Random random(13);
  const TestGraph graph = random_graph(random, LINKRANK_ACCOUNT_LINKS, 5000, 100'000);
  const Settings settings = random_settings(random, graph, LINKRANK_CYBER);
  std::vector<u64> flat;
  for (const Link& link : graph.links)
    flat.insert(flat.end(), {link.source, link.target, link.value});
  const DeviceArray on_device(flat);
  const auto column = [&](u64 field) {
    linkrank_array array = on_device;
    return linkrank_array{static_cast<u64*>(array.data) + field, graph.links.size(), 24, array.type,
                          array.memory};
  };

  // The last has too little GPU memory to rank, but enough to pack a column.
  for (const linkrank_context_options options :
       {linkrank_context_options{.device = LINKRANK_GPU},
        {.device = LINKRANK_AUTO},
        {.device = LINKRANK_AUTO, .gpu_memory_limit = 1'000'000}}) {
    const ContextHandle context = make_context(options);
    GraphHandle built = create(linkrank_graph_create, context, graph.kind, column(0), column(1),
                               column(2), nullptr, nullptr);
    const RankingHandle ranking =
        rank(extend(built, {}, graph.vertices), make_request(context, settings));
    DeviceArray ranks(std::vector<double>(graph.vertices));
    call(linkrank_ranking_copy, ranking, ranks);
    check_same(ranks.download<double>(), reference_rank(graph, settings).ranks);

    linkrank_array unmarked = on_device;
    unmarked.memory = LINKRANK_HOST_MEMORY;
    check_fails(LINKRANK_INVALID_ARGUMENT, "is on a GPU", linkrank_tree_create, context, unmarked,
                nullptr, nullptr, TreeHandle().out());
    linkrank_array mislabelled = view(flat);
    mislabelled.memory = LINKRANK_DEVICE_MEMORY;
    check_fails(LINKRANK_INVALID_ARGUMENT, "is not on GPU 0", linkrank_tree_create, context,
                mislabelled, nullptr, nullptr, TreeHandle().out());
  }
}

}  // namespace
}  // namespace linkrank::test
