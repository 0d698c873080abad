#include "tests/capi/short_scripts.h"

#include <numeric>
#include <tuple>

#include "capi/boundary.h"
#include "dropin/calculate.h"
#include "tests/support/snapshots.h"

namespace linkrank::test {
namespace {

constexpr u64 kRows = 300;
constexpr u64 kRowEntries = 4;
constexpr u64 kEntries = kRows * kRowEntries;
constexpr u64 kAccounts = 3;

template <class T, class Value>
std::vector<T> listed(u64 count, const Value& value) {
  std::vector<T> values(count);
  for (u64 i = 0; i < count; ++i) values[i] = static_cast<T>(value(i));
  return values;
}

// Each row holds unsorted columns, the first two alike; each column is in four entries too.
u64 row_of(u64 entry) { return entry / kRowEntries; }
u64 column_of(u64 entry) {
  constexpr u64 kShifts[kRowEntries] = {150, 150, 7, 90};
  return (row_of(entry) + kShifts[entry % kRowEntries]) % kRows;
}

class ShortScript : public Script {
 public:
  using Calls = void (ShortScript::*)(const linkrank_context*);

  explicit ShortScript(Calls calls) : Script(16 * kEntries), calls_(calls) {}

  void number_strings(const linkrank_context* context) {
    const linkrank_ids names{view(indptr_), view(letters_)};
    IdMapHandle map, larger;
    TableHandle table;
    attempt(linkrank_renumber, context, LINKRANK_ASCENDING, names, names, output<u64>(kRows),
            output<u64>(kRows), nullptr, map.out());
    attempt(linkrank_renumber_extend, map, LINKRANK_FIRST_APPEARANCE,
            linkrank_ids{view(ascending_), view(letters_)}, linkrank_ids{}, output<u64>(kRows - 1),
            kNoArray, nullptr, larger.out());
    attempt(linkrank_id_map_numbers, larger, names, output<i64>(kRows));
    attempt(linkrank_id_map_ids, larger, kNoArray, table.out());
    record(table, 0);
  }

  void convert_matrices(const linkrank_context* context) {
    CsrHandle csr;
    attempt(linkrank_csr_from_coo, context, kRows, kRows, view(columns_), view(rows_), kNoArray,
            csr.out());
    attempt(linkrank_csr_to_coo, csr, LINKRANK_ID_ORDER, output<i64>(kEntries),
            output<i64>(kEntries), output<i64>(kEntries), nullptr);
    attempt(linkrank_csr_row_counts, csr, view(descending_), output<i64>(kRows));
    attempt(linkrank_csr_row, csr, 5, output<i64>(kRowEntries), output<i64>(kRowEntries));
  }

  void search_matrices(const linkrank_context* context) {
    const CsrHandle csr = matrix(context);
    TableHandle table;
    attempt(linkrank_csr_contains, csr, view(descending_), view(ascending_), output<u8>(kRows));
    attempt(linkrank_csr_find, csr, view(rows_), view(columns_), output<i64>(kEntries));
    attempt(linkrank_csr_find_all, csr, view(rows_), view(columns_), table.out());
    record(table, 2);
  }

  void sort_matrices(const linkrank_context* context) {
    const CsrHandle csr = matrix(context);
    CsrHandle sorted;
    attempt(linkrank_csr_has_duplicate, csr, room<u32>());
    attempt(linkrank_csr_sort, csr, sorted.out());
    record(sorted);
    const linkrank_array indices = output<i64>(kEntries), ids = output<i64>(kEntries);
    std::ranges::copy(columns_, static_cast<i64*>(indices.data));
    std::iota(static_cast<i64*>(ids.data), static_cast<i64*>(ids.data) + kEntries, 0);
    attempt(linkrank_csr_sort_in_place, context, kRows, kRows, view(indptr_), indices, ids);
  }

  void slice_matrices(const linkrank_context* context) {
    const CsrHandle csr = matrix(context);
    CsrHandle reordered, sliced, some_rows, range;
    attempt(linkrank_csr_reorder, csr, view(descending_), view(descending_), reordered.out());
    attempt(linkrank_csr_slice, reordered, view(descending_), view(ascending_), sliced.out());
    attempt(linkrank_csr_slice_rows, sliced, view(descending_), some_rows.out());
    attempt(linkrank_csr_slice_range, some_rows, 10, 200, range.out());
    record(range);
  }

  void divide_and_lay_out(const linkrank_context* context) {
    attempt(linkrank_divisor_signed, context, -7, view(columns_), output<i64>(kEntries),
            output<i64>(kEntries));
    attempt(linkrank_divisor_unsigned, context, 7, view(sources_), output<u64>(kEntries), kNoArray);
    LayoutHandle packed, blocked;
    attempt(linkrank_layout_from_strides, LINKRANK_INT64, view(dims_), kNoArray, packed.out());
    attempt(linkrank_layout_from_tag, LINKRANK_INT64, view(dims_), "aB8b", blocked.out());
    attempt(linkrank_layout_copy, context, packed, view(columns_), blocked, output<i64>(kRows * 8));
  }

  void take_stages(const linkrank_context* context) {
    constexpr u64 kPairs = kEntries - kRows;
    const linkrank_array totals = output<u64>(kRows), counts = output<u64>(kRows);
    const linkrank_array sources = output<u64>(kPairs), weights = output<double>(kPairs);
    const linkrank_array next = output<double>(kRows);
    attempt(linkrank_stage_starts, context, view(counts_), output<u64>(kRows), room<u64>());
    attempt(linkrank_stage_out_stakes, context, view(counts_), view(accounts_), view(stakes_),
            totals);
    attempt(linkrank_stage_pair_counts, context, view(counts_), view(sources_), counts);
    attempt(linkrank_stage_pairs, context, view(counts_), view(sources_), view(accounts_),
            view(stakes_), totals, sources, weights);
    attempt(linkrank_stage_iterate, context, counts, sources, weights, 0.8, view(ranks_), next);
    attempt(linkrank_stage_largest_difference, context, view(ranks_), next, room<double>());
  }

  void grow_trees(const linkrank_context* context) {
    const linkrank_array roots = output<u8>(std::popcount(kEntries) * u64{LINKRANK_SUBTREE_BYTES});
    TreeHandle tree, imported, grown;
    auto proof = sized<linkrank_proof>();
    auto info = sized<linkrank_tree_info>();
    attempt(linkrank_tree_create, context, view(sources_), nullptr, nullptr, tree.out());
    attempt(linkrank_tree_get_info, tree, &info);
    attempt(linkrank_tree_prove, tree, 3, &proof);
    attempt(linkrank_proof_verify, info.root, kEntries, 3, proof.value,
            linkrank_array{proof.hashes, proof.count * u64{LINKRANK_HASH_BYTES}, 0, LINKRANK_UINT8},
            nullptr, room<u32>());
    attempt(linkrank_tree_export, tree, roots);
    attempt(linkrank_tree_import, context, roots, nullptr, imported.out());
    attempt(linkrank_tree_append, imported, view(sources_), nullptr, grown.out());
    attempt(linkrank_tree_export, grown, output<u8>(roots.length));
  }

  void account_for_a_ranking(const linkrank_context* context) {
    IdMapHandle map;
    GraphHandle graph;
    RequestHandle request;
    RankingHandle ranking;
    TableHandle receipt;
    attempt(linkrank_renumber, context, LINKRANK_FIRST_APPEARANCE, linkrank_ids{view(descending_)},
            linkrank_ids{}, kNoArray, kNoArray, nullptr, map.out());
    attempt(linkrank_graph_create, context, LINKRANK_DOUBLE_WEIGHTS, view(rows_), view(columns_),
            view(small_doubles_), nullptr, nullptr, graph.out());
    attempt(linkrank_request_create, context, nullptr, request.out());
    attempt(linkrank_rank, graph, request, nullptr, ranking.out());
    const auto digest = [&] { return reinterpret_cast<u8*>(room<u64>(4)); };
    attempt(linkrank_id_map_digest, map, nullptr, digest());
    attempt(linkrank_graph_digest, graph, nullptr, digest());
    attempt(linkrank_request_digest, request, nullptr, digest());
    attempt(linkrank_distance_bound, graph, request, view(small_doubles_.data(), kRows), nullptr,
            room<double>());
    CommitmentHandle commitment;
    attempt(linkrank_commitment_from_ranking, map, ranking, nullptr, nullptr, commitment.out());
    const linkrank_receipt_options more{.size = sizeof more, .ids = map, .commitment = commitment};
    attempt(linkrank_receipt, graph, request, ranking, &more, nullptr, receipt.out());
  }

  void commit_to_ids(const linkrank_context* context) {
    IdMapHandle map;
    attempt(linkrank_renumber, context, LINKRANK_FIRST_APPEARANCE, linkrank_ids{view(descending_)},
            linkrank_ids{}, kNoArray, kNoArray, nullptr, map.out());
    for (const linkrank_commitment_scheme scheme :
         {LINKRANK_RFC6962, LINKRANK_OPENZEPPELIN_UINT256}) {
      const linkrank_commitment_options options{sizeof options, scheme};
      CommitmentHandle commitment;
      auto info = sized<linkrank_commitment_info>();
      auto proof = sized<linkrank_commitment_proof>();
      attempt(linkrank_commitment_create, map, view(ascending_), &options, nullptr,
              commitment.out());
      attempt(linkrank_commitment_get_info, commitment, &info);
      attempt(linkrank_commitment_prove, commitment, view("7", 1), &proof);
      attempt(linkrank_commitment_verify, info.root, kRows, proof.index, view("7", 1), proof.value,
              view(&proof.hashes[0][0], proof.count * u64{LINKRANK_HASH_BYTES}), &options,
              room<u32>());
      std::memcpy(room<u64>(4), info.root, sizeof info.root);
    }
  }

  void rank_by_hits(const linkrank_context* context) { rank_by(context, LINKRANK_HUBS); }
  void rank_by_katz(const linkrank_context* context) { rank_by(context, LINKRANK_KATZ); }
  void rank_by_eigenvector(const linkrank_context* context) {
    rank_by(context, LINKRANK_EIGENVECTOR);
  }

  void keep_tops(const linkrank_context* context) {
    const RequestHandle request = two_iterations(context, LINKRANK_PAGERANK);
    attempt(linkrank_request_set_dangling, request, list_of({4}), kNoArray);
    attempt(linkrank_request_add_seeds, request, list_of({1}), kNoArray);
    attempt(linkrank_request_add_seeds, request, list_of({2}), kNoArray);
    TableHandle tops;
    attempt(linkrank_rank_batch_top, graph_of_accounts(context), request, 3, nullptr, tops.out());
    record(tops, 0);
    attempt(linkrank_table_copy, tops, 1, output<double>(6));
    record(tops, 2);
  }

  void rank_in_a_group(const linkrank_context* context) {
    const linkrank_group alone{
        .size = sizeof alone, .processes = 1, .exchange = [](void*, auto*, auto*) { return 0; }};
    ContextHandle joined;
    RankingHandle ranking;
    attempt(linkrank_context_join, context, &alone, joined.out());
    attempt(linkrank_context_give_up, joined, "all do, so it succeeds");
    attempt(linkrank_rank, graph_of_accounts(joined), two_iterations(joined, LINKRANK_PAGERANK),
            nullptr, ranking.out());
    auto page = sized<linkrank_page>();
    attempt(linkrank_ranking_top, ranking, 0, output<u64>(5), output<double>(5), &page);
    attempt(linkrank_ranking_lookup, ranking, view(descending_), output<double>(kRows));
  }

  void remove_links(const linkrank_context* context) {
    const GraphHandle graph = graph_of_accounts(context);
    GraphHandle fewer, fewest;
    attempt(linkrank_graph_remove, graph, view(rows_.data(), 9), view(columns_.data(), 9),
            view(accounts_.data(), 9), nullptr, room<u64>(), fewer.out());
    attempt(linkrank_graph_remove_all, fewer, list_of({7}), list_of({1}), nullptr, room<u64>(),
            fewest.out());
    record(fewest);
  }

  void replace_links(const linkrank_context* context) {
    GraphHandle changed;
    attempt(linkrank_graph_replace_out_links, graph_of_accounts(context), list_of({0, 1, 2}),
            view(rows_.data(), 9), view(descending_.data(), 9), view(accounts_.data(), 9), nullptr,
            nullptr, room<u64>(), changed.out());
    record(changed);
  }

  void save_a_graph(const linkrank_context* context) {
    GraphHandle changed;
    attempt(linkrank_graph_remove, graph_of_accounts(context), view(rows_.data(), 9),
            view(columns_.data(), 9), kNoArray, nullptr, nullptr, changed.out());
    record(through_snapshot(context, changed, linkrank_graph_save, linkrank_graph_load));
  }

  void save_the_rest(const linkrank_context* context) {
    IdMapHandle map;
    RankingHandle ranking;
    TreeHandle tree;
    attempt(linkrank_renumber, context, LINKRANK_FIRST_APPEARANCE,
            linkrank_ids{view(indptr_), view(letters_)}, linkrank_ids{}, kNoArray, kNoArray,
            nullptr, map.out());
    through_snapshot(context, map, linkrank_id_map_save, linkrank_id_map_load);
    attempt(linkrank_tree_create, context, view(sources_), nullptr, nullptr, tree.out());
    through_snapshot(context, tree, linkrank_tree_save, linkrank_tree_load);
    Tape tape{ranking_snapshot_};
    const linkrank_stream stream = tape.stream();
    attempt(linkrank_ranking_load, context, &stream, nullptr, ranking.out());
    through_snapshot(context, ranking, linkrank_ranking_save, linkrank_ranking_load);
  }

 private:
  void perform(const linkrank_context* context, const linkrank_graph* /*graph*/,
               linkrank_progress* /*progress*/) override {
    (this->*calls_)(context);
  }

  static RequestHandle two_iterations(const linkrank_context* context, linkrank_model model) {
    linkrank_request_options options = request_options(model);
    options.max_iterations = 2;
    RequestHandle request;
    attempt(linkrank_request_create, context, &options, request.out());
    return request;
  }

  void rank_by(const linkrank_context* context, linkrank_model model) {
    const GraphHandle graph = graph_of_accounts(context, model == LINKRANK_EIGENVECTOR);
    const RequestHandle request = two_iterations(context, model);
    RankingHandle ranking;
    attempt(linkrank_rank, graph, request, nullptr, ranking.out());
    attempt(linkrank_ranking_copy, ranking, output<double>(kRows));
    if (model != LINKRANK_KATZ) return;
    auto whole = sized<linkrank_explanation>();
    TableHandle table;
    attempt(linkrank_ranking_explain, ranking, graph, request, 7, nullptr, &whole, table.out());
    record(table, 0);
  }

  GraphHandle graph_of_accounts(const linkrank_context* context, bool undirected = false) const {
    const linkrank_graph_options options{.size = sizeof options, .undirected = undirected};
    GraphHandle graph;
    attempt(linkrank_graph_create, context, LINKRANK_ACCOUNT_LINKS, view(rows_), view(columns_),
            view(accounts_), &options, nullptr, graph.out());
    return graph;
  }

  template <class T, class Load>
  Handle<T> through_snapshot(const linkrank_context* context, const Handle<T>& handle, Save<T> save,
                             Load load) {
    constexpr u64 kWords = 2 * kEntries;
    Tape tape{{room<u8>(kWords), kWords * sizeof(u64)}};
    const linkrank_stream stream = tape.stream();
    attempt(save, handle, &stream, nullptr);
    tape.position = 0;
    Handle<T> again;
    attempt(load, context, &stream, nullptr, again.out());
    return again;
  }

  void record(const linkrank_graph* graph) {
    auto info = sized<linkrank_graph_info>();
    attempt(linkrank_graph_get_info, graph, &info);
    attempt(linkrank_graph_links, graph, output<u64>(info.links), output<u64>(info.links),
            output<u64>(info.links));
  }

  CsrHandle matrix(const linkrank_context* context) const {
    CsrHandle csr;
    attempt(linkrank_csr_create, context, kRows, kRows, view(indptr_), view(columns_), kNoArray,
            csr.out());
    return csr;
  }

  void record(const linkrank_csr* csr) {
    auto info = sized<linkrank_csr_info>();
    attempt(linkrank_csr_get_info, csr, &info);
    attempt(linkrank_csr_copy, csr, output<i64>(info.rows + 1), output<i64>(info.entries),
            output<i64>(info.entries));
  }

  void record(const linkrank_table* table, u32 column) {
    linkrank_type type = LINKRANK_NONE;
    u64 length = 0;
    attempt(linkrank_table_column, table, column, &type, &length);
    attempt(linkrank_table_copy, table, column, output<i64>(length));
  }

  Calls calls_;
  std::vector<i64> indptr_ = listed<i64>(kRows + 1, [](u64 row) { return row * kRowEntries; });
  std::vector<i64> rows_ = listed<i64>(kEntries, row_of);
  std::vector<i64> columns_ = listed<i64>(kEntries, column_of);
  std::vector<i64> ascending_ = listed<i64>(kRows, std::identity());
  std::vector<i64> descending_{ascending_.rbegin(), ascending_.rend()};
  std::vector<double> small_doubles_ = std::vector(kEntries, 1.0 / kRows);
  Blob ranking_snapshot_ =
      sealed({kRankingContent, {0, 0, 0, 0, kEntries}, {blob_of(small_doubles_)}});
  std::vector<u64> dims_{kRows, kRowEntries};
  std::vector<u8> letters_ = listed<u8>(kEntries, [](u64 i) { return i * i / 7; });

  // The same entries as in-links. Every source has a link of each account, and two of the first, so
  // the counts and accounts serve as out-lists too.
  std::vector<u32> counts_ = listed<u32>(kRows, [](u64) { return kRowEntries; });
  std::vector<u64> sources_ = listed<u64>(kEntries, column_of);
  std::vector<u64> accounts_ =
      listed<u64>(kEntries, [](u64 link) { return link % kRowEntries % kAccounts; });
  std::vector<u64> stakes_{3, 1'000'003, 77};
  std::vector<double> ranks_ = listed<double>(kRows, [](u64 i) { return i % 9; });
};

class DropInCall : public Script {
 public:
  explicit DropInCall(u64 vertices)
      : Script(4 * vertices), in_counts_(vertices), out_counts_(vertices) {
    Random random(73);
    std::vector<Link> links =
        reference_links(random_graph(random, LINKRANK_ACCOUNT_LINKS, vertices, 4 * vertices));
    for (const Link& link : links) {
      ++in_counts_[link.target];
      ++out_counts_[link.source];
      in_sources_.push_back(link.source);
      in_accounts_.push_back(link.value);
    }
    std::ranges::sort(links, {}, [](const Link& link) {
      return std::tuple(link.source, link.target, link.value);
    });
    for (const Link& link : links) out_accounts_.push_back(link.value);
  }

 private:
  void perform(const linkrank_context* context, const linkrank_graph* /*graph*/,
               linkrank_progress* /*progress*/) override {
    const u64 vertices = in_counts_.size();
    const cbdrank::EntropyOutputs outputs{room<double>(vertices), room<double>(vertices),
                                          room<double>(stakes_.size())};
    cbdrank::calculate(
        {stakes_.data(), stakes_.size(), vertices, in_sources_.size(), in_counts_.data(),
         out_counts_.data(), in_sources_.data(), in_accounts_.data(), out_accounts_.data(), 0.8,
         1e-5, room<double>(vertices)},
        &outputs, context->context.get());
  }

  std::vector<u32> in_counts_, out_counts_;
  std::vector<u64> in_sources_, in_accounts_, out_accounts_;
  std::vector<u64> stakes_ = listed<u64>(kRandomAccounts, [](u64 i) { return i * 1'000'003 + 3; });
};

}  // namespace

std::vector<std::unique_ptr<Script>> make_short_scripts() {
  std::vector<std::unique_ptr<Script>> scripts;
  for (const ShortScript::Calls calls :
       {&ShortScript::number_strings, &ShortScript::convert_matrices, &ShortScript::search_matrices,
        &ShortScript::sort_matrices, &ShortScript::slice_matrices, &ShortScript::divide_and_lay_out,
        &ShortScript::take_stages, &ShortScript::grow_trees, &ShortScript::commit_to_ids,
        &ShortScript::account_for_a_ranking, &ShortScript::remove_links,
        &ShortScript::replace_links, &ShortScript::save_a_graph, &ShortScript::save_the_rest,
        &ShortScript::rank_by_hits, &ShortScript::rank_by_katz, &ShortScript::rank_by_eigenvector,
        &ShortScript::keep_tops, &ShortScript::rank_in_a_group}) {
    scripts.push_back(std::make_unique<ShortScript>(calls));
  }
  return scripts;
}

std::unique_ptr<Script> make_drop_in_call(u64 vertices) {
  return std::make_unique<DropInCall>(vertices);
}

}  // namespace linkrank::test
