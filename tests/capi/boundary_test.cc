// The rules that hold for every function: structs that grow, array views, errors.
#include <bit>
#include <cmath>

#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

constexpr linkrank_status kInvalid = LINKRANK_INVALID_ARGUMENT;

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
  RequestHandle request;
  call(linkrank_request_create, context, &grown.known, request.out());
  check_same(outcome_of(rank(make_graph(context, graph), request)),
             reference_rank(graph, {LINKRANK_CYBER, 0.85, 0.001}));

  linkrank_request_options_init(&grown.known, sizeof grown, LINKRANK_CYBER);
  CHECK(linkrank_request_create(context, &grown.known, RequestHandle().out(), nullptr) ==
        LINKRANK_OK);
  grown.later_field = 1;
  check_fails(kInvalid, "knows only the first 32", linkrank_request_create, context, &grown.known,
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

// Views that lie inside memory of ours, but are otherwise anything.
class ArrayFuzzer {
 public:
  explicit ArrayFuzzer(Random& random) : random_(random) {}

  linkrank_array operator()() {
    std::vector<u64>& words = arenas_[next_++ % std::size(arenas_)];
    words.resize(64);
    const bool wild = random_() % 8 == 0;
    const auto type = static_cast<linkrank_type>(wild                 ? random_() % 10
                                                 : random_() % 3 == 0 ? u64{LINKRANK_FLOAT64}
                                                                      : u64{LINKRANK_UINT64});
    for (u64& word : words) {
      word = random_() % 60 == 0        ? random_() | u64{0xffffffff}
             : type == LINKRANK_FLOAT64 ? std::bit_cast<u64>(static_cast<double>(random_() % 3) / 8)
                                        : random_() % 3;
    }
    if (!wild) return random_() % 6 == 0 ? kNoArray : linkrank_array{words.data(), 3, 0, type};
    return {
        random_() % 9 == 0 ? nullptr : reinterpret_cast<char*>(words.data()) + random_() % 3 * 4,
        random_() % 6, static_cast<i64>(random_() % 7) * 4 - 4, type,
        static_cast<linkrank_memory>(random_() % 7 / 5)};
  }

 private:
  Random& random_;
  std::vector<u64> arenas_[8];
  u64 next_ = 0;
};

TEST_ON_DEVICES("stress: random arguments give a result or an error, and never a fault") {
  constexpr int kCalls = 40'000;
  const ContextHandle context = make_context(
      {.device = device, .threads = 1, .host_memory_limit = 1 << 24, .gpu_memory_limit = 1 << 24});
  Random random(90);
  ArrayFuzzer any(random);
  const TestGraph links{LINKRANK_ACCOUNT_LINKS, 3, {{1, 0, 0}, {2, 1, 1}, {0, 1, 2}}};
  const GraphHandle graph = make_graph(context, links);
  const RankingHandle ranking = rank(graph, make_request(context, {}));
  const auto small = [&] { return static_cast<i32>(random() % 5); };
  auto page = sized<linkrank_page>();
  double number = 0;

  int succeeded = 0;
  for (int i = 0; i < kCalls; ++i) {
    linkrank_error error{};
    const RequestHandle request = make_request(context, {.max_iterations = 2});
    const linkrank_graph_options options{sizeof options, small() / 2, static_cast<u64>(small()), 0};
    Handle<linkrank_csr, linkrank_csr_destroy> csr;
    GraphHandle made;
    switch (i % 16) {
      case 0:
        linkrank_graph_create(context, small(), any(), any(), any(), &options, nullptr, made.out(),
                              &error);
        break;
      case 1:
        linkrank_graph_extend(graph, any(), any(), any(), &options, nullptr, made.out(), &error);
        break;
      case 2:
        linkrank_graph_links(graph, any(), any(), any(), &error);
        break;
      case 3:
        linkrank_graph_contains(graph, any(), any(), any(), any(), &error);
        break;
      case 4:
        linkrank_request_set_stakes(request, any(), small(), &error);
        break;
      case 5:
        linkrank_request_add_seeds(request, any(), any(), &error);
        break;
      case 6:
        linkrank_request_set_start(request, any(), &error);
        break;
      case 7:
        linkrank_ranking_lookup(ranking, any(), any(), &error);
        break;
      case 8:
        linkrank_ranking_neighbours(ranking, graph, small(), small(), small(), any(), any(), &page,
                                    &error);
        break;
      case 9:
        linkrank_entropy(graph, request, ranking, any(), any(), any(), &number, nullptr, &error);
        break;
      case 10:
        linkrank_tree_import(context, any(), nullptr, TreeHandle().out(), &error);
        break;
      case 11:
        linkrank_stage_out_stakes(context, any(), any(), any(), any(), &error);
        break;
      case 12:
        linkrank_stage_pairs(context, any(), any(), any(), any(), any(), any(), any(), &error);
        break;
      case 13:
        linkrank_stage_iterate(context, any(), any(), any(), 0.5, any(), any(), &error);
        break;
      case 14:
        linkrank_csr_from_coo(context, small(), small(), any(), any(), any(), csr.out(), &error);
        break;
      default:
        linkrank_renumber(context, small() / 2, {any(), any()}, {any(), any()}, any(), any(),
                          nullptr, nullptr, &error);
    }
    if (error.status == LINKRANK_OK && (made || (i % 16 >= 4 && i % 16 <= 6))) {
      linkrank_rank(made ? made : graph, request, nullptr, RankingHandle().out(), &error);
    }
    INFO("call ", i, ": ", std::string(error.message));
    REQUIRE(error.status <= LINKRANK_OUT_OF_MEMORY);
    succeeded += error.status == LINKRANK_OK;
  }
  CHECK(succeeded > kCalls / 50);
  check_same(outcome_of(rank(graph, make_request(context, {}))), reference_rank(links, {}));
}

}  // namespace
}  // namespace linkrank::test
