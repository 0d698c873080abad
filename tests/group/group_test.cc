// Holds groups of any size to the results of one process, and fails them in every way.
#include <algorithm>
#include <bit>

#include "impl/core/faults.h"
#include "impl/exec/cpu/tuning.h"
#include "tests/group/threads.h"
#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

// Consecutive and uneven; every third process gets nothing.
template <class T>
std::vector<T> share_of(const std::vector<T>& all, u32 process, u32 processes) {
  const auto before = [&](u64 p) { return all.size() * (p - p / 3) / (processes - processes / 3); };
  return {all.data() + before(process), all.data() + before(process + 1)};
}

GraphHandle share_of(const linkrank_context* context, TestGraph graph, u32 process, u32 processes) {
  graph.links = share_of(graph.links, process, processes);
  return make_graph(context, graph);
}

struct Seen {
  Outcome own;
  std::string root;
  std::vector<u64> top;
  std::vector<double> found;
};

// Each process asks other questions.
Seen look_at(const linkrank_ranking* ranking, u32 process) {
  const linkrank_ranking_info info = info_of(ranking);
  Seen seen{{std::vector<double>(info.own_vertices), info.iterations, info.converged != 0},
            root_of(make_tree(ranking)),
            std::vector<u64>(3 * u64{process}),
            std::vector<double>(4)};
  call(linkrank_ranking_copy, ranking, view(seen.own.ranks));
  auto page = sized<linkrank_page>();
  call(linkrank_ranking_top, ranking, process, view(seen.top), kNoArray, &page);
  seen.top.resize(page.count);
  seen.top.push_back(page.total);
  call(linkrank_ranking_lookup, ranking,
       list_of<u64>({info.vertices / 2, process, ~u64{0}, process}), view(seen.found));
  return seen;
}

void check_group(const std::vector<ContextHandle>& contexts, Threads& threads,
                 const TestGraph& graph, const std::vector<Settings>& requests) {
  const ContextHandle alone = make_context(LINKRANK_CPU, 1);
  const GraphHandle whole = make_graph(alone, graph);
  std::vector<GraphHandle> parts(threads.size());
  threads.run([&](u32 process) {
    parts[process] = share_of(contexts[process], graph, process, threads.size());
  });
  u64 next = 0;
  for (const GraphHandle& part : parts) {
    CHECK((info_of(part).links == info_of(whole).links &&
           info_of(part).pairs == info_of(whole).pairs));
    CHECK(info_of(part).first_vertex == next);
    next += info_of(part).own_vertices;
  }
  REQUIRE(next == graph.vertices);

  for (const Settings& settings : requests) {
    std::vector<Seen> seen(threads.size());
    threads.run([&](u32 process) {
      Settings own = settings;
      const linkrank_graph_info info = info_of(parts[process]);
      if (settings.start) {
        const double* first = settings.start->data() + info.first_vertex;
        own.start = {first, first + info.own_vertices};
      }
      seen[process] = look_at(rank(parts[process], make_request(contexts[process], own)), process);
    });
    const RankingHandle expected = rank(whole, make_request(alone, settings));
    Outcome all = seen.back().own;
    all.ranks.clear();
    for (u32 process = 0; process < threads.size(); ++process) {
      const Seen wanted = look_at(expected, process);
      CHECK(seen[process].root == wanted.root);
      CHECK((seen[process].top == wanted.top));
      check_same(seen[process].found, wanted.found);
      std::ranges::copy(seen[process].own.ranks, std::back_inserter(all.ranks));
    }
    check_same(all, outcome_of(expected));
  }
}

std::vector<Settings> requests_for(Random& random, const TestGraph& graph) {
  std::vector<Settings> requests(4, random_settings(random, graph, LINKRANK_PAGERANK));
  requests[0] = random_settings(random, graph, LINKRANK_CYBER);
  requests[2].seed_sets = {random_seeds(random, graph.vertices)};
  requests[3].dangling = random_seeds(random, graph.vertices);
  for (double& value : requests[3].start.emplace(graph.vertices)) {
    value = static_cast<double>(random() % 190) / 100 / static_cast<double>(graph.vertices);
  }
  return requests;
}

TEST_ON_DEVICES("a group of any size has the bits, root, top and lookups of one process") {
  Random random(100);
  for (const u32 size : {1, 2, 3, 7}) {
    Threads threads(size);
    const std::vector<ContextHandle> contexts = threads.join(device);
    check_group(contexts, threads, {}, {{}});
    for (u64 round = 0; round < 12; ++round) {
      INFO(size, " processes, round ", round);
      const u64 vertices = round < 4 ? 1 + round : round < 10 ? 20 + random() % 400 : 20'000;
      TestGraph graph =
          random_graph(random, kAllKinds[(round + size) % 4], vertices, vertices * (random() % 9));
      graph.undirected = round % 5 == 0;
      // A hub that outweighs any process's share.
      for (u64 source = 0; round % 3 == 2 && source < vertices; ++source)
        graph.links.push_back({vertices / 2, source, 0});
      check_group(contexts, threads, graph, requests_for(random, graph));
    }
  }
}

TEST_ON_DEVICES("a group that sends its ranks in stages has the bits of one process") {
  Random random(104);
  Threads threads(2);
  const u64 vertices = 6 * cpu_tuning::kStageRows + 1;
  const TestGraph graph = random_graph(random, LINKRANK_PLAIN_LINKS, vertices, vertices / 2);
  check_group(threads.join(device), threads, graph, {{.max_iterations = 3}});
}

struct Texts {
  std::vector<u64> offsets{0};
  std::string bytes;

  explicit Texts(const std::vector<i64>& numbers) {
    for (const i64 number : numbers) {
      bytes += number == 0 ? "" : std::to_string(number * 7);
      offsets.push_back(bytes.size());
    }
  }
};

TEST_CASE("a group numbers ids as one process would, and answers for them") {
  Random random(101);
  for (const u32 size : {1, 3, 7}) {
    Threads threads(size);
    const std::vector<ContextHandle> contexts = threads.join();
    const ContextHandle alone = make_context(LINKRANK_CPU, 1);
    for (const u64 count : {0, 2, 30'000}) {
      for (const bool strings : {false, true}) {
        std::vector<i64> ids(count);
        for (i64& id : ids) id = static_cast<i64>(random() % 20'000) - 9000;
        using Answers = std::tuple<std::vector<i64>, std::vector<i64>, std::vector<i64>, u64>;
        const auto answers = [&](const linkrank_context* context, const std::vector<i64>& given,
                                 u32 process) {
          const std::vector<i64> own = share_of(ids, process, size);
          const Texts given_texts(given), asked_texts(std::vector<i64>{5, 0, -8000, 123'456, 5});
          const std::vector<i64> asked{5, 0, -8000, 123'456, 5};
          const auto column = [&](const std::vector<i64>& numbers, const Texts& texts) {
            return strings ? linkrank_ids{view(texts.offsets), view(texts.bytes)}
                           : linkrank_ids{view(numbers)};
          };
          std::vector<i64> numbers(given.size()), found(asked.size());
          const IdMapHandle map =
              create(linkrank_renumber, context, LINKRANK_ASCENDING, column(given, given_texts),
                     linkrank_ids{}, view(numbers), kNoArray, nullptr);
          if (given.size() != own.size()) numbers = share_of(numbers, process, size);
          call(linkrank_id_map_numbers, map, column(asked, asked_texts), view(found));
          return Answers{numbers, found,
                         copy_column<i64>(create(linkrank_id_map_ids, map, view(numbers)), 0),
                         info_of(map).count};
        };
        std::vector<Answers> got(size);
        threads.run([&](u32 process) {
          got[process] = answers(contexts[process], share_of(ids, process, size), process);
        });
        for (u32 process = 0; process < size; ++process)
          CHECK((got[process] == answers(alone, ids, process)));
      }
    }
  }
}

TEST_CASE("an integer that a group's map cannot hold is unknown to it") {
  Threads threads(3);
  const std::vector<ContextHandle> contexts = threads.join();
  std::vector<std::vector<i64>> found(3, std::vector<i64>(4));
  threads.run([&](u32 process) {
    const IdMapHandle map = create(linkrank_renumber, contexts[process], LINKRANK_ASCENDING,
                                   linkrank_ids{list_of({static_cast<i32>(process) - 1})},
                                   linkrank_ids{}, kNoArray, kNoArray, nullptr);
    call(linkrank_id_map_numbers, map, linkrank_ids{list_of<u64>({~u64{0}, 1, u64{1} << 40, 0})},
         view(found[process]));
  });
  for (const auto& each : found) CHECK(each == std::vector<i64>{-1, 2, -1, 1});
}

using Failure = std::pair<linkrank_status, std::string>;

// What all processes got, which must be the same.
Failure failure_of(Threads& threads, const std::function<void(u32)>& work) {
  std::vector<Failure> failures(threads.size());
  threads.run([&](u32 process) {
    try {
      work(process);
    } catch (const Exception& error) {
      failures[process] = {error.status(), error.what()};
    }
  });
  REQUIRE(std::ranges::count(failures, failures[0]) == threads.size());
  return failures[0];
}

TEST_CASE("all return the error of the process that failed, and the group goes on") {
  Threads threads(3);
  const std::vector<ContextHandle> contexts = threads.join();
  Random random(102);
  const TestGraph graph = random_graph(random, LINKRANK_INTEGER_WEIGHTS, 100, 600);
  const auto part = [&](u32 process) { return share_of(contexts[process], graph, process, 3); };
  const auto ranking = [&](u32 process, const Settings& settings) {
    return rank(part(process), make_request(contexts[process], settings));
  };
  const auto expect = [&](linkrank_status status, const char* words,
                          const std::function<void(u32)>& work) {
    const Failure failure = failure_of(threads, work);
    INFO(failure.second);
    CHECK((failure.first == status && failure.second.find(words) != std::string::npos));
  };
  expect(kInvalid, "process 1: targets[0] is 9", [&](u32 p) {
    make_graph(contexts[p], {LINKRANK_PLAIN_LINKS, 3, {{p == 1 ? 9U : 0U, 1}}});
  });
  expect(kInvalid, "process 2: it differs from process 0 in the kind",
         [&](u32 p) { make_graph(contexts[p], {kAllKinds[p / 2], 3}); });
  expect(kInvalid, "process 1: it differs from process 0 in the graph, the parameters",
         [&](u32 p) { ranking(p, {.damping = p == 1 ? 0.5 : 0.6}); });
  expect(kInvalid, "starting ranks sum to more than 2",
         [&](u32 p) { ranking(p, {.start = {{0.9}}}); });
  expect(kInvalid, "does not support the katz model",
         [&](u32 p) { ranking(p, {.model = LINKRANK_KATZ}); });
  expect(kInvalid, "graph is spread over a group, which linkrank_graph_extend does not",
         [&](u32 p) { extend(part(p), {}); });
  expect(kInvalid, "process 2: it makes another call", [&](u32 p) {
    const RankingHandle made = ranking(p, {});
    p == 2 ? (void)make_tree(made) : (void)part(p);
  });
  expect(LINKRANK_OVERFLOW, "out-links of vertex 70 add up", [&](u32 p) {
    rank(make_graph(contexts[p], {LINKRANK_INTEGER_WEIGHTS, 90, {{40 * u64{p}, 70, u64{1} << 63}}}),
         make_request(contexts[p], {}));
  });
  expect(LINKRANK_CANCELLED, "process 1: the call was cancelled", [&](u32 p) {
    const ProgressHandle progress = create(linkrank_progress_create);
    if (p == 1) linkrank_progress_cancel(progress);
    (void)create(linkrank_rank, part(p), make_request(contexts[p], {}), progress);
  });
  expect(LINKRANK_CANCELLED, "process 2: no such file", [&](u32 p) {
    p == 2 ? call(linkrank_context_give_up, contexts[p], "no such file") : (void)part(p);
  });
  expect(LINKRANK_OK, "", [&](u32 p) { call(linkrank_context_give_up, contexts[p], "done"); });
  expect(kInvalid, "process 1: context is NULL", [&](u32 p) {
    const linkrank_group table = threads.table(p);
    (void)create(linkrank_context_join, p == 1 ? nullptr : contexts[p].get(), &table);
  });
  check_group(contexts, threads, graph, {{}});
}

TEST_CASE("processes that are cancelled one exchange apart, between stages, fail as one") {
  Random random(105);
  Threads threads(2);
  const std::vector<ContextHandle> contexts = threads.join();
  const TestGraph graph =
      random_graph(random, LINKRANK_PLAIN_LINKS, 4 * cpu_tuning::kStageRows, 1000);
  GraphHandle parts[2];
  threads.run([&](u32 p) { parts[p] = share_of(contexts[p], graph, p, 2); });
  u64 failures = 0;
  for (linkrank_status status = LINKRANK_CANCELLED; status != LINKRANK_OK; ++failures) {
    const ProgressHandle progress[] = {create(linkrank_progress_create),
                                       create(linkrank_progress_create)};
    u64 exchanges[2] = {};
    threads.before_exchange = [&](u32 p) {
      if (exchanges[p]++ == failures + p) linkrank_progress_cancel(progress[p]);
    };
    status = failure_of(threads, [&](u32 p) {
               (void)create(linkrank_rank, parts[p],
                            make_request(contexts[p], {.max_iterations = 1}), progress[p]);
             }).first;
    REQUIRE((status == LINKRANK_CANCELLED || status == LINKRANK_OK));
  }
  CHECK(failures > 10);
}

TEST_CASE("another version of the library, and an exchange that fails, are refused") {
  const ContextHandle context = make_context(LINKRANK_CPU, 1);
  linkrank_group table{sizeof table, 0, 2};
  check_fails(LINKRANK_INVALID_ARGUMENT, "exchange is NULL", linkrank_context_join, context, &table,
              ContextHandle().out());
  table.exchange = [](void*, const linkrank_message*, const linkrank_message* receives) {
    *static_cast<u64*>(receives[1].data) = 1'009'000;
    return 0;
  };
  check_fails(LINKRANK_INVALID_ARGUMENT, "process 1 has version 1009000", linkrank_context_join,
              context, &table, ContextHandle().out());
  table.exchange = [](void*, const linkrank_message*, const linkrank_message*) { return 1; };
  check_fails(LINKRANK_IO_ERROR, "exchange has failed", linkrank_context_join, context, &table,
              ContextHandle().out());
}

// The nth fault strikes whichever process gets there. Returns how many were injected.
i64 fail_each(FaultPoint& fault, linkrank_device device, linkrank_link_kind kind) {
  Random random(103);
  const TestGraph graph = random_graph(random, kind, 60, 300);
  Settings settings = random_settings(random, graph, LINKRANK_PAGERANK);
  settings.max_iterations = 2;
  const ContextHandle alone = make_context(LINKRANK_CPU, 1);
  const std::string expected =
      root_of(make_tree(rank(make_graph(alone, graph), make_request(alone, settings))));
  Threads threads(2);
  std::vector<ContextHandle> contexts;
  for (i64 nth = 1;; ++nth) {
    if (contexts.empty() || device != LINKRANK_CPU) contexts = threads.join(device);
    const RequestHandle requests[] = {make_request(contexts[0], settings),
                                      make_request(contexts[1], settings)};
    const u64 held = info_of(contexts[1]).host_bytes;
    std::string roots[2];
    fault.arm(nth);
    const Failure failure = failure_of(threads, [&](u32 p) {
      const IdMapHandle map =
          create(linkrank_renumber, contexts[p], LINKRANK_ASCENDING,
                 linkrank_ids{list_of<u32>({p, 7})}, linkrank_ids{}, kNoArray, kNoArray, nullptr);
      roots[p] = root_of(make_tree(rank(share_of(contexts[p], graph, p, 2), requests[p])));
    });
    const bool tripped = !fault.armed();
    fault.arm(0);
    INFO("fault ", nth, ": ", failure.second);
    REQUIRE(failure.first ==
            (tripped && device == LINKRANK_CPU ? LINKRANK_OUT_OF_MEMORY : LINKRANK_OK));
    if (failure.first == LINKRANK_OK) REQUIRE((roots[0] == expected && roots[1] == expected));
    REQUIRE(info_of(contexts[1]).host_bytes == held);
    if (!tripped) return nth - 1;
  }
}

TEST_CASE("stress: each allocation of a group fails in turn") {
  CHECK(fail_each(host_allocation_fault, LINKRANK_CPU, LINKRANK_ACCOUNT_LINKS) > 200);
  CHECK(fail_each(host_allocation_fault, LINKRANK_CPU, LINKRANK_DOUBLE_WEIGHTS) > 200);
}

TEST_ON_GPU("stress: a process that loses its GPU at any moment goes on with its CPU") {
  CHECK(fail_each(cuda_call_fault, LINKRANK_AUTO, LINKRANK_ACCOUNT_LINKS) > 20);
  CHECK(fail_each(gpu_allocation_fault, LINKRANK_AUTO, LINKRANK_ACCOUNT_LINKS) > 10);
}

}  // namespace
}  // namespace linkrank::test
