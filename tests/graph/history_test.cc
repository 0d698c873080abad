// Holds histories of additions and removals to a plain list of links.
#include <algorithm>
#include <set>
#include <thread>

#include "impl/core/faults.h"
#include "tests/support/ranking.h"
#include "tests/support/snapshots.h"

namespace linkrank::test {
namespace {

struct Version {
  GraphHandle handle;
  TestGraph plain;  // its links are sorted, and all count
};

bool has(const std::vector<u64>& list, u64 value) {
  return std::ranges::find(list, value) != list.end();
}

class History {
 public:
  History(const linkrank_context* context, u64 seed, u64 vertices, u64 links)
      : context_(context), random_(seed), largest_batch_(links / 2 + 8) {
    TestGraph first = random_graph(random_, kAllKinds[seed % 4], vertices, links);
    first.replace = first.kind != LINKRANK_ACCOUNT_LINKS && seed / 4 % 2 == 1;
    GraphHandle handle = make_graph(context, first);
    first.links = reference_links(first);
    versions_.push_back({std::move(handle), first});
  }

  const std::vector<Version>& versions() const { return versions_; }

  // Mostly from the newest version, as a chain grows, and sometimes from any, as it rolls back.
  void step() {
    const Version& old = random_() % 5 == 0 ? any_version() : versions_.back();
    Version next{{}, old.plain};
    u64 removed = 77;
    const u64 choice = random_() % 5;
    if (choice < 2) {
      const std::vector<Link> links = new_links(next.plain);
      next.handle = extend(old.handle, links, next.plain.vertices);
      add(next.plain, links);
    } else if (choice == 2) {
      next.handle = remove_some(old, next.plain, removed);
    } else if (choice == 3) {
      next.handle = replace_some(old, next.plain, removed);
    } else {
      next.handle = remove_all_of_some(old, next.plain, removed);
    }
    next.plain.links = reference_links(next.plain);
    if (choice >= 2) {
      std::vector<Link> gone;
      std::ranges::set_difference(old.plain.links, next.plain.links, std::back_inserter(gone));
      CHECK(removed == gone.size());
    }
    versions_.push_back(std::move(next));
  }

  const Version& any_version() { return versions_[random_() % versions_.size()]; }

  // None of these merges the version's changes.
  void check_queries(const Version& version) {
    const TestGraph& plain = version.plain;
    const linkrank_graph_info info = info_of(version.handle);
    const auto pairs = distinct_pairs(plain.links);
    CHECK(info.vertices == plain.vertices);
    CHECK(info.links == plain.links.size());
    CHECK(info.pairs == pairs.size());

    const std::vector<Link> asked = sought_links(plain);
    const Columns columns(LINKRANK_ACCOUNT_LINKS, asked);
    for (const bool by_account : {false, plain.kind == LINKRANK_ACCOUNT_LINKS}) {
      std::vector<u8> found(asked.size()), expected;
      call(linkrank_graph_contains, version.handle, columns.sources, columns.targets,
           by_account ? columns.values : kNoArray, view(found));
      for (const Link& link : asked) {
        expected.push_back(
            by_account ? std::ranges::binary_search(plain.links, link)
                       : std::ranges::binary_search(pairs, std::pair(link.target, link.source)));
      }
      CHECK((found == expected));
    }

    for (const u64 vertex : some_vertices(plain)) {
      if (vertex >= plain.vertices) continue;
      std::vector<u64> out, in;
      for (const auto& [target, source] : pairs) {
        if (source == vertex) out.push_back(target);
        if (target == vertex) in.push_back(source);
      }
      CHECK((neighbours(version, vertex, LINKRANK_OUT_LINKS) == out));
      CHECK((neighbours(version, vertex, LINKRANK_BACKLINKS) == in));
    }
    CHECK(
        (saved(linkrank_graph_save, version.handle) == sealed(graph_parts(plain, info.accounts))));
  }

  void check_ranks(const Version& version) {
    const Settings settings = random_settings(
        random_, version.plain, random_() % 2 == 0 ? LINKRANK_PAGERANK : LINKRANK_CYBER);
    const RequestHandle request = make_request(context_, settings);
    const Outcome expected = reference_rank(version.plain, settings);
    check_same(outcome_of(rank(version.handle, request)), expected);
    CHECK((links_of(version.handle) == version.plain.links));
    const GraphHandle again =
        loaded(linkrank_graph_load, context_, saved(linkrank_graph_save, version.handle));
    check_same(outcome_of(rank(again, request)), expected);
  }

 private:
  static void add(TestGraph& plain, const std::vector<Link>& links) {
    plain.links.insert(plain.links.end(), links.begin(), links.end());
  }

  u64 batch_size() { return random_() % (random_() % 4 == 0 ? largest_batch_ : 8); }

  // Some repeat old links or pairs, and the graph may grow.
  std::vector<Link> new_links(TestGraph& plain) {
    if (random_() % 3 == 0) plain.vertices += random_() % 4;
    std::vector<Link> links = random_graph(random_, plain.kind, plain.vertices, batch_size()).links;
    for (Link& link : links) {
      if (plain.links.empty() || random_() % 3 != 0) continue;
      const Link& old = plain.links[random_() % plain.links.size()];
      link = {old.target, old.source, random_() % 2 == 0 ? old.value : link.value};
    }
    return links;
  }

  // Links that exist, that once did, that never did, and that could not.
  std::vector<Link> sought_links(const TestGraph& plain) {
    TestGraph from = random_() % 2 == 0 ? plain : any_version().plain;
    std::vector<Link> links = new_links(from);
    for (Link& link : links) {
      if (random_() % 8 != 0) continue;
      u64& number = random_() % 3 == 0   ? link.source
                    : random_() % 2 == 0 ? link.target
                                         : link.value;
      number += u64{1} << 32;
    }
    return links;
  }

  std::vector<u64> some_vertices(const TestGraph& plain) {
    std::vector<u64> vertices;
    for (u64 left = random_() % 4; left > 0; --left) {
      vertices.push_back(random_() % 8 == 0 ? u64{1} << 32 : random_() % (plain.vertices + 1));
    }
    if (!vertices.empty() && random_() % 4 == 0) vertices.push_back(vertices[0]);
    return vertices;
  }

  GraphHandle remove_some(const Version& old, TestGraph& plain, u64& removed) {
    const bool by_account = plain.kind == LINKRANK_ACCOUNT_LINKS && random_() % 2 == 0;
    const std::vector<Link> links = sought_links(plain);
    const auto named = [&](const Link& link) {
      return Link{link.target, link.source, by_account ? link.value : 0};
    };
    std::set<Link> going;
    for (const Link& link : links) going.insert(named(link));
    std::erase_if(plain.links, [&](const Link& link) { return going.contains(named(link)); });
    const Columns columns(LINKRANK_ACCOUNT_LINKS, links);
    return create(linkrank_graph_remove, old.handle, columns.sources, columns.targets,
                  by_account ? columns.values : kNoArray, nullptr, &removed);
  }

  GraphHandle replace_some(const Version& old, TestGraph& plain, u64& removed) {
    std::vector<u64> vertices = some_vertices(plain);
    std::vector<Link> links = new_links(plain);
    links.resize(std::min<u64>(links.size(), 6));
    for (const Link& link : links) vertices.push_back(link.source);
    std::erase_if(plain.links, [&](const Link& link) { return has(vertices, link.source); });
    add(plain, links);
    const Columns columns(plain.kind, links);
    const linkrank_graph_options options{.size = sizeof options, .vertices = plain.vertices};
    return create(linkrank_graph_replace_out_links, old.handle, view(vertices), columns.sources,
                  columns.targets, columns.values, &options, nullptr, &removed);
  }

  GraphHandle remove_all_of_some(const Version& old, TestGraph& plain, u64& removed) {
    const std::vector<u64> vertices = some_vertices(plain);
    const bool by_account = plain.kind == LINKRANK_ACCOUNT_LINKS && random_() % 2 == 0;
    std::vector<u64> accounts;
    if (by_account) accounts = {random_() % 12, u64{1} << 32, random_() % 30};
    std::erase_if(plain.links, [&](const Link& link) {
      return has(vertices, link.source) || has(vertices, link.target) || has(accounts, link.value);
    });
    return create(linkrank_graph_remove_all, old.handle, view(vertices),
                  by_account ? view(accounts) : kNoArray, nullptr, &removed);
  }

  // An empty ranking gives all the same rank, so they come in ascending order.
  std::vector<u64> neighbours(const Version& version, u64 vertex, linkrank_direction direction) {
    if (!no_ranks_) no_ranks_ = rank(make_graph(context_, {}), make_request(context_, {}));
    std::vector<u64> found(version.plain.vertices);
    auto page = sized<linkrank_page>();
    call(linkrank_ranking_neighbours, no_ranks_, version.handle, vertex, direction, 0, view(found),
         kNoArray, &page);
    found.resize(page.total);
    return found;
  }

  const linkrank_context* context_;
  Random random_;
  u64 largest_batch_;
  std::vector<Version> versions_;
  RankingHandle no_ranks_;
};

void run_history(const linkrank_context* context, u64 seed, u64 vertices, u64 links, u64 steps) {
  History history(context, seed, vertices, links);
  for (u64 step = 1; step <= steps; ++step) {
    INFO("seed ", seed, ", step ", step);
    history.step();
    history.check_queries(history.versions().back());
    if (step % 7 == 0) history.check_queries(history.any_version());
    if (step % 13 == 0) history.check_ranks(history.any_version());
  }
  history.check_ranks(history.versions().back());
}

TEST_ON_DEVICES("random histories give the links, queries, ranks and snapshots of one build") {
  const ContextHandle context = make_context(device);
  for (u64 seed = 0; seed < 8; ++seed) run_history(context, seed, 40, 300, 30);
}

TEST_ON_DEVICES("stress: so do long histories of tiny graphs, and ones that force merges") {
  const ContextHandle context = make_context(device, 3);
  for (u64 seed = 8; seed < 24; ++seed) run_history(context, seed, 1 + seed % 5, seed % 3 * 6, 80);
  for (u64 seed = 24; seed < 32; ++seed) run_history(context, seed, 3000, 20'000, 25);
}

TEST_ON_GPU("stress: every version of a changed graph outlives its GPU") {
  for (u64 seed = 0; seed < 8; ++seed) {
    INFO("seed ", seed);
    const ContextHandle context = make_context(LINKRANK_AUTO);
    History history(context, seed, 60, 200);
    for (int step = 0; step < 30; ++step) history.step();
    REQUIRE(info_of(history.versions().back().handle).device == LINKRANK_GPU);
    cuda_call_fault.arm(5);
    for (int step = 0; step < 10; ++step) history.step();
    REQUIRE(info_of(context).device == LINKRANK_CPU);
    for (const Version& version : history.versions()) history.check_queries(version);
    history.check_ranks(history.versions()[30]);
  }
}

TEST_ON_DEVICES("threads may rank, save and change one version at once") {
  const ContextHandle context = make_context(device, 2);
  History history(context, 1, 500, 4000);
  const RequestHandle request = make_request(context, {});
  for (int round = 0; round < 6; ++round) {
    for (int step = 0; step < 3; ++step) history.step();
    const Version& version = history.versions().back();
    Outcome outcome;
    Blob blob;
    GraphHandle changed;
    {
      const std::jthread ranks([&] { outcome = outcome_of(rank(version.handle, request)); });
      const std::jthread saves([&] { blob = saved(linkrank_graph_save, version.handle); });
      changed = create(linkrank_graph_remove_all, version.handle, list_of<u64>({0}), kNoArray,
                       nullptr, nullptr);
    }
    check_same(outcome, reference_rank(version.plain, {}));
    CHECK((blob == sealed(graph_parts(version.plain, info_of(version.handle).accounts))));
    std::vector<Link> rest = version.plain.links;
    std::erase_if(rest, [](const Link& link) { return link.source == 0 || link.target == 0; });
    CHECK((links_of(changed) == rest));
  }
}

TEST_ON_DEVICES("versions share their links, and saving one copies none") {
  constexpr u64 kLinks = 3'000'000;
  Random random(5);
  const ContextHandle context = make_context(device);
  const auto held = [&] { return info_of(context).host_bytes + info_of(context).gpu_bytes; };
  std::vector<GraphHandle> versions;
  versions.push_back(
      make_graph(context, random_graph(random, LINKRANK_ACCOUNT_LINKS, kLinks / 3, kLinks)));
  const u64 first = held();
  while (versions.size() <= 100) {
    versions.push_back(
        extend(versions.back(), random_graph(random, LINKRANK_ACCOUNT_LINKS, kLinks, 100).links));
  }
  CHECK(held() - first < first / 10);

  struct Watch {
    const linkrank_context* context;
    u64 most = 0;
  } watch{context};
  const linkrank_writer note = [](void* user, const void* /*data*/, u64 length) {
    Watch& own = *static_cast<Watch*>(user);
    const linkrank_context_info info = info_of(own.context);
    own.most = std::max(own.most, info.host_bytes + info.gpu_bytes);
    return static_cast<i64>(length);
  };
  const linkrank_stream stream{.size = sizeof stream, .write = note, .user = &watch};
  call(linkrank_graph_save, versions.back(), &stream, nullptr);
  CHECK(watch.most - held() < (u64{5} << 20));
}

TEST_ON_DEVICES("a removal that makes no sense is refused, and names its cause") {
  const ContextHandle context = make_context(device);
  const GraphHandle graph = make_graph(context, {LINKRANK_PLAIN_LINKS, 3, {{1, 0}, {2, 1}}});
  const std::vector<i64> one{1}, two{1, 2}, negative{-1};
  const auto refused = [&](const char* words, auto function, auto... arguments) {
    u64 removed = 5;
    check_fails(LINKRANK_INVALID_ARGUMENT, words, function, graph, arguments..., nullptr, &removed,
                GraphHandle().out());
    CHECK(removed == 0);
  };
  refused("targets has 2 elements", linkrank_graph_remove, view(one), view(two), kNoArray);
  refused("the links have none", linkrank_graph_remove, view(one), view(one), view(one));
  refused("sources[0] is -1", linkrank_graph_remove, view(negative), view(one), kNoArray);
  refused("the links have none", linkrank_graph_remove_all, kNoArray, view(one));
  refused("vertices[0] is -1", linkrank_graph_remove_all, view(negative), kNoArray);
  refused("sources[1] is 2, which is not among", linkrank_graph_replace_out_links, view(one),
          view(two), view(two), kNoArray, nullptr);
  refused("sources[0] is 1, which is not among", linkrank_graph_replace_out_links, kNoArray,
          view(one), view(one), kNoArray, nullptr);
}

}  // namespace
}  // namespace linkrank::test
