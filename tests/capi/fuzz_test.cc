// Seeded fuzzing of the arguments of every function that takes an array or a choice.
#include <bit>
#include <functional>

#include "tests/support/ranking.h"
#include "tests/support/snapshots.h"

namespace linkrank::test {
namespace {

// Views that lie inside memory of ours, but are otherwise anything.
class ArrayFuzzer {
 public:
  explicit ArrayFuzzer(Random& random) : random_(random) {}

  linkrank_array operator()(linkrank_type likely = LINKRANK_INT64) {
    std::vector<u64>& words = arenas_[next_++ % std::size(arenas_)];
    words.resize(64);
    const bool wild = random_() % 8 == 0;
    const auto type = static_cast<linkrank_type>(wild ? random_() % 10 : likely);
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
  constexpr int kTriesEach = 2500;
  const ContextHandle context = make_context(
      {.device = device, .threads = 1, .host_memory_limit = 1 << 24, .gpu_memory_limit = 1 << 24});
  Random random(90);
  ArrayFuzzer any(random);
  const auto doubles = [&] { return any(LINKRANK_FLOAT64); };
  const auto ranks = [&] { return any(random() % 2 == 0 ? LINKRANK_FLOAT64 : LINKRANK_UINT64); };
  const auto bytes = [&] { return any(LINKRANK_UINT8); };
  const auto ids = [&] { return linkrank_ids{any(), random() % 2 == 0 ? bytes() : kNoArray}; };
  const std::vector<i64> valid_offsets{0, 1, 3};
  const auto offsets = [&] { return random() % 2 == 0 ? view(valid_offsets) : any(); };
  const auto small = [&] { return static_cast<i32>(random() % 5); };
  const auto count = [&] { return random() % 16 == 0 ? random() | u64{1} << 40 : u64(small()); };

  const TestGraph links{LINKRANK_ACCOUNT_LINKS, 3, {{1, 0, 0}, {2, 1, 1}, {0, 1, 2}}};
  const GraphHandle graph = make_graph(context, links);
  const RankingHandle ranking = rank(graph, make_request(context, {}));
  linkrank_ranking* const rankings[] = {ranking};
  const TreeHandle tree = make_tree(ranking);
  const auto root = info_of(tree);
  IdMapHandle map;
  CsrHandle csr;
  LayoutHandle layout;
  TableHandle table;
  call(linkrank_renumber, context, LINKRANK_ASCENDING, linkrank_ids{list_of<i64>({2, 1, 9})},
       linkrank_ids{}, kNoArray, kNoArray, nullptr, map.out());
  call(linkrank_id_map_ids, map, kNoArray, table.out());
  call(linkrank_csr_from_coo, context, 3, 3, list_of<i64>({0, 0, 2}), list_of<i64>({2, 1, 1}),
       kNoArray, csr.out());
  call(linkrank_layout_from_tag, LINKRANK_FLOAT64, list_of<i64>({3, 1}), "ab", layout.out());
  const IdMapHandle longer_map =
      create(linkrank_renumber_extend, map, LINKRANK_ASCENDING, linkrank_ids{list_of<i64>({-4})},
             linkrank_ids{}, kNoArray, kNoArray, nullptr);
  const CommitmentHandle commitment =
      create(linkrank_commitment_from_ranking, map, ranking, nullptr, nullptr);
  const auto any_map = [&]() -> const linkrank_id_map* {
    const linkrank_id_map* const maps[] = {map, longer_map, nullptr};
    return maps[random() % 3];
  };
  u8 digest[LINKRANK_HASH_BYTES];
  const auto any_digest = [&] { return random() % 4 == 0 ? nullptr : digest; };

  linkrank_error error{};
  linkrank_error* const e = &error;
  RequestHandle request;
  GraphHandle made;
  linkrank_graph_options options{};
  auto page = sized<linkrank_page>();
  double number = 0;
  u32 flag = 0;
  // Whatever is accepted must be fit to use.
  const auto then_rank = [&](linkrank_status status) {
    if (status != LINKRANK_OK) return;
    linkrank_rank(made ? made : graph, request, nullptr, RankingHandle().out(), e);
  };
  // Streams of any size, that may lack their function, end early, or claim more than was asked.
  const auto save_and_load = [&](auto save, const auto& handle, auto load) {
    Blob bytes(random() % 4 == 0 ? random() % 200 : 4096);
    Tape tape{bytes, 0, 1 + random() % 300};
    const auto any_stream = [&] {
      linkrank_stream stream = tape.stream();
      if (random() % 8 == 0) stream.size = random() % sizeof stream;
      stream.reserved = random() % 16 == 0;
      if (random() % 16 == 0) stream.path = "";
      if (random() % 16 == 0) stream.read = nullptr;
      if (random() % 16 == 0) stream.write = nullptr;
      if (random() % 16 == 0) stream.read = [](void*, void*, u64 most) { return i64(most + 1); };
      if (random() % 16 == 0)
        stream.write = [](void*, const void*, u64) { return ~u32{0} + i64{1}; };
      return stream;
    };
    const linkrank_stream out = any_stream(), in = any_stream();
    save(handle, &out, nullptr, e);
    tape.position = 0;
    if (error.status == LINKRANK_OK) {
      load(context, &in, nullptr, std::remove_cvref_t<decltype(handle)>().out(), e);
    }
  };
  const auto initialised = [&]<class Options>(void (*init)(Options*, size_t)) {
    Options made_options{};
    init(&made_options, random() % (sizeof made_options + 1));
    return made_options;
  };
  constexpr u64 kStreamCalls = 4;  // which come first
  const std::function<void()> calls[] = {
      [&] { save_and_load(linkrank_graph_save, graph, linkrank_graph_load); },
      [&] { save_and_load(linkrank_id_map_save, map, linkrank_id_map_load); },
      [&] { save_and_load(linkrank_ranking_save, ranking, linkrank_ranking_load); },
      [&] { save_and_load(linkrank_tree_save, tree, linkrank_tree_load); },
      [&] {
        const linkrank_request_options model{
            sizeof model, static_cast<i32>(random() % 8), 0.5, 0, 2, (small() - 1) / 8.0};
        RequestHandle other;
        if (linkrank_request_create(context, &model, other.out(), e) != LINKRANK_OK) return;
        linkrank_request_add_seeds(other, any(), doubles(), e);
        linkrank_request_set_start(other, doubles(), e);
        linkrank_rank(graph, other, nullptr, RankingHandle().out(), e);
      },
      [&] {
        const auto more = initialised(linkrank_receipt_options_init);
        linkrank_receipt(graph, request, ranking, &more, nullptr, TableHandle().out(), e);
      },
      [&] {
        const auto scheme = initialised(linkrank_commitment_options_init);
        linkrank_commitment_create(map, any(), &scheme, nullptr, CommitmentHandle().out(), e);
      },
      [&] {
        then_rank(linkrank_graph_create(context, small(), any(), any(),
                                        random() % 2 == 0 ? any() : doubles(), &options, nullptr,
                                        made.out(), e));
      },
      [&] {
        then_rank(
            linkrank_graph_extend(graph, any(), any(), any(), &options, nullptr, made.out(), e));
      },
      [&] {
        then_rank(
            linkrank_graph_remove(graph, any(), any(), any(), nullptr, nullptr, made.out(), e));
      },
      [&] {
        then_rank(linkrank_graph_replace_out_links(graph, any(), any(), any(), any(), &options,
                                                   nullptr, nullptr, made.out(), e));
      },
      [&] {
        then_rank(linkrank_graph_remove_all(graph, any(), any(), nullptr, nullptr, made.out(), e));
      },
      [&] { then_rank(linkrank_request_set_stakes(request, any(), small(), e)); },
      [&] { then_rank(linkrank_request_add_seeds(request, any(), doubles(), e)); },
      [&] { then_rank(linkrank_request_set_dangling(request, any(), doubles(), e)); },
      [&] {
        for (i32 sets = small(); sets > 0; --sets)
          call(linkrank_request_add_seeds, request, list_of({u64(small())}), kNoArray);
        TableHandle tops;
        linkrank_table** const out = random() % 8 == 0 ? nullptr : tops.out();
        if (linkrank_rank_batch_top(graph, request, count(), nullptr, out, e) != LINKRANK_OK)
          return;
        linkrank_table_copy(tops, random() % 6, ranks(), e);
      },
      [&] {
        auto whole = sized<linkrank_explanation>();
        linkrank_ranking_explain(ranking, graph, request, count(), nullptr, &whole,
                                 TableHandle().out(), e);
      },
      [&] { then_rank(linkrank_request_set_start(request, doubles(), e)); },
      [&] { linkrank_graph_links(graph, any(), any(), any(), e); },
      [&] { linkrank_graph_contains(graph, any(), any(), any(), bytes(), e); },
      [&] { linkrank_ranking_copy(ranking, ranks(), e); },
      [&] { linkrank_ranking_lookup(ranking, any(), ranks(), e); },
      [&] { linkrank_ranking_top(ranking, count(), any(), ranks(), &page, e); },
      [&] {
        linkrank_ranking_neighbours(ranking, graph, count(), small(), count(), any(), ranks(),
                                    &page, e);
      },
      [&] {
        linkrank_entropy(graph, request, ranking, doubles(), doubles(), doubles(), &number, nullptr,
                         e);
      },
      [&] { linkrank_tree_create(context, any(), nullptr, nullptr, TreeHandle().out(), e); },
      [&] { linkrank_tree_import(context, bytes(), nullptr, TreeHandle().out(), e); },
      [&] { linkrank_tree_export(tree, bytes(), e); },
      [&] { linkrank_tree_append(tree, any(), nullptr, TreeHandle().out(), e); },
      [&] { linkrank_proof_verify(root.root, count(), count(), 0, bytes(), nullptr, &flag, e); },
      [&] {
        const linkrank_commitment_options scheme{sizeof scheme, small()};
        linkrank_commitment_create(map, any(), &scheme, nullptr, CommitmentHandle().out(), e);
      },
      [&] {
        const linkrank_commitment_options scheme{sizeof scheme, small()};
        linkrank_commitment_verify(root.root, count(), count(), bytes(), 0, bytes(), &scheme, &flag,
                                   e);
      },
      [&] {
        const linkrank_commitment_options scheme{sizeof scheme, small()};
        linkrank_commitment_from_ranking(any_map(), ranking, &scheme, nullptr,
                                         CommitmentHandle().out(), e);
      },
      [&] {
        auto proof = sized<linkrank_commitment_proof>();
        const u8 digit = '0' + small();
        linkrank_commitment_prove(commitment, random() % 2 == 0 ? view(&digit, 1) : bytes(), &proof,
                                  e);
      },
      [&] {
        linkrank_commitment_info info{.size = static_cast<u32>(random() % (sizeof info + 1))};
        linkrank_commitment_get_info(commitment, &info, e);
      },
      [&] {
        const linkrank_receipt_options more{static_cast<u32>(random() % (sizeof more + 1)),
                                            static_cast<u32>(small() / 4), any_map(), any_map(),
                                            commitment};
        linkrank_request_add_seeds(request, any(), doubles(), e);
        linkrank_receipt(graph, request, ranking, &more, nullptr, TableHandle().out(), e);
      },
      [&] {
        linkrank_request_set_stakes(request, any(), small(), e);
        linkrank_request_set_start(request, doubles(), e);
        linkrank_request_digest(request, nullptr, any_digest(), e);
      },
      [&] {
        linkrank_graph_create(context, small(), any(), any(), any(), &options, nullptr, made.out(),
                              e);
        linkrank_graph_digest(made, nullptr, any_digest(), e);
      },
      [&] {
        IdMapHandle numbered;
        linkrank_renumber(context, small() / 2, ids(), ids(), kNoArray, kNoArray, nullptr,
                          numbered.out(), e);
        linkrank_id_map_digest(numbered, nullptr, any_digest(), e);
      },
      [&] {
        // Nobody else is there, so only a group of one can be joined.
        u32 processes = small();
        const linkrank_exchange unanswered = [](void* count, auto*, auto*) {
          return i32{*static_cast<u32*>(count) > 1};
        };
        const linkrank_group group{
            .size = static_cast<u32>(sizeof group - random() % 2 * (random() % 8)),
            .process = static_cast<u32>(small() / 3),
            .processes = processes,
            .reserved = static_cast<u32>(small() / 4),
            .exchange = random() % 4 == 0 ? nullptr : unanswered,
            .user = &processes};
        ContextHandle joined;
        linkrank_context_join(context, &group, joined.out(), nullptr);
        linkrank_context_give_up(joined ? joined : context, random() % 4 == 0 ? nullptr : "", e);
      },
      [&] {
        double bound = 0;
        linkrank_distance_bound(graph, make_request(context, {}), ranks(), nullptr, &bound, e);
      },
      [&] { linkrank_stage_starts(context, any(), any(), nullptr, e); },
      [&] { linkrank_stage_out_stakes(context, any(), any(), any(), any(), e); },
      [&] { linkrank_stage_pair_counts(context, any(), any(), any(), e); },
      [&] {
        linkrank_stage_pairs(context, any(), any(), any(), any(), any(), any(), doubles(), e);
      },
      [&] {
        linkrank_stage_iterate(context, any(), any(), doubles(), 0.5, doubles(), doubles(), e);
      },
      [&] { linkrank_stage_largest_difference(context, doubles(), doubles(), &number, e); },
      [&] {
        linkrank_renumber(context, small() / 2, ids(), ids(), any(), any(), nullptr,
                          IdMapHandle().out(), e);
      },
      [&] {
        linkrank_renumber_extend(map, small() / 2, ids(), ids(), any(), any(), nullptr,
                                 IdMapHandle().out(), e);
      },
      [&] { linkrank_id_map_numbers(map, ids(), any(), e); },
      [&] { linkrank_id_map_ids(map, any(), TableHandle().out(), e); },
      [&] { linkrank_table_copy(table, small(), any(), e); },
      [&] {
        linkrank_csr_create(context, count(), count(), offsets(), any(), any(), CsrHandle().out(),
                            e);
      },
      [&] {
        linkrank_csr_from_coo(context, count(), count(), any(), any(), any(), CsrHandle().out(), e);
      },
      [&] { linkrank_csr_from_graph(graph, request, small(), doubles(), CsrHandle().out(), e); },
      [&] { linkrank_csr_copy(csr, any(), any(), any(), e); },
      [&] { linkrank_csr_to_coo(csr, small(), any(), any(), any(), nullptr, e); },
      [&] { linkrank_csr_row_counts(csr, any(), any(), e); },
      [&] { linkrank_csr_row(csr, count(), any(), any(), e); },
      [&] { linkrank_csr_contains(csr, any(), any(), bytes(), e); },
      [&] { linkrank_csr_find(csr, any(), any(), any(), e); },
      [&] { linkrank_csr_find_all(csr, any(), any(), TableHandle().out(), e); },
      [&] { linkrank_csr_sort_in_place(context, count(), count(), offsets(), any(), any(), e); },
      [&] { linkrank_csr_slice_rows(csr, any(), CsrHandle().out(), e); },
      [&] { linkrank_csr_slice(csr, any(), any(), CsrHandle().out(), e); },
      [&] { linkrank_csr_reorder(csr, any(), any(), CsrHandle().out(), e); },
      [&] { linkrank_divisor_signed(context, small() - 2, any(), any(), any(), e); },
      [&] { linkrank_divisor_unsigned(context, count(), ranks(), ranks(), kNoArray, e); },
      [&] { linkrank_layout_from_tag(small(), any(), "aBc2b", LayoutHandle().out(), e); },
      [&] { linkrank_layout_from_strides(small(), any(), any(), LayoutHandle().out(), e); },
      [&] { linkrank_layout_copy(context, layout, doubles(), layout, doubles(), e); },
      [&] { linkrank_layout_copy_rankings(rankings, 1, layout, ranks(), e); },
  };

  for (u64 index = 0; index < std::size(calls); ++index) {
    int accepted = 0;
    for (int i = 0; i < kTriesEach; ++i) {
      request = make_request(context, {.max_iterations = 2});
      made = {};
      options = {sizeof options, small() / 2, count(), 0, static_cast<u32>(small() / 2)};
      calls[index]();
      INFO("call ", index, ", try ", i, ": ", std::string(error.message));
      REQUIRE((error.status <= LINKRANK_OUT_OF_MEMORY ||
               (index < kStreamCalls && error.status == LINKRANK_IO_ERROR)));
      REQUIRE(linkrank_error_vertex(e) >= -1);
      REQUIRE((error.status != LINKRANK_OK || linkrank_error_vertex(e) == -1));
      accepted += error.status == LINKRANK_OK;
    }
    INFO("call ", index);
    CHECK(accepted > 0);
    CHECK(accepted < kTriesEach);
  }
  MESSAGE("made ", std::size(calls) * kTriesEach, " calls");
  check_same(outcome_of(rank(graph, make_request(context, {}))), reference_rank(links, {}));
}

}  // namespace
}  // namespace linkrank::test
