// Small matrices with known answers. The matrices, and most answers, are those of DGL's CSR tests.
#include "tests/toolkit/matrices.h"

namespace linkrank::test {
namespace {

const Matrix kUnsorted{4, 5, {0, 2, 3, 5, 5}, {1, 2, 0, 3, 2}, {0, 2, 3, 4, 1}};
const Matrix kRepeating{4, 5, {0, 3, 4, 6, 6}, {1, 2, 2, 0, 2, 3}, {0, 2, 5, 3, 1, 4}};
const Matrix kTall{9,
                   6,
                   {0, 3, 4, 6, 6, 9, 10, 10, 15, 17},
                   {3, 2, 1, 0, 2, 3, 1, 2, 0, 3, 1, 2, 1, 3, 0, 5, 1},
                   {0, 2, 5, 3, 1, 4, 6, 8, 7, 9, 13, 10, 11, 14, 12, 16, 15}};

TEST_ON_DEVICES("cells say whether they have an entry") {
  for_each_variant(device, [](const Matrices& with) {
    const CsrHandle unsorted = with.make(kUnsorted);
    const CsrHandle tall = with.make(kTall);
    for (const linkrank_csr* csr : {+unsorted, +tall}) {
      CHECK(with.contains(csr, {0}, {1}) == Values{1});
      CHECK(with.contains(csr, {0}, {0}) == Values{0});
    }
    CHECK(with.contains(unsorted, {2, 2, 0, 0}, {1, 1, 1, 3}) == Values{0, 0, 1, 0});
    CHECK(with.contains(tall, {0, 0, 0, 0, 0}, {0, 1, 2, 3, 4}) == Values{0, 1, 1, 1, 0});
  });
}

TEST_ON_DEVICES("rows give their counts, columns and ids") {
  for_each_variant(device, [](const Matrices& with) {
    const CsrHandle csr = with.make(kRepeating);
    CHECK(with.row_counts(csr, {0}) == Values{3});
    CHECK(with.row_counts(csr, {3}) == Values{0});
    CHECK(with.row_counts(csr, {0, 3}) == Values{3, 0});
    CHECK(with.row(csr, 0) == Entries{{0, 0, 0}, {1, 2, 2}, {0, 2, 5}});
    CHECK(with.row(csr, 1) == Entries{{1}, {0}, {3}});
    CHECK(with.row(csr, 3) == Entries{});
  });
}

TEST_ON_DEVICES("cells give their first id, or all their entries") {
  for_each_variant(device, [](const Matrices& with) {
    const CsrHandle csr = with.make(kRepeating);
    CHECK(with.find_all(csr, {0}, {0}) == Entries{});
    CHECK(with.find_all(csr, {0}, {2}).ids == Values{2, 5});
    CHECK(with.find_all(csr, {0, 0, 0}, {0, 1, 2}) == Entries{{0, 0, 0}, {1, 2, 2}, {0, 2, 5}});
    CHECK(with.find(csr, {0, 0, 0}, {0, 1, 2}) == Values{-1, 0, 2});
    const CsrHandle sorted = with.make(with.sort(csr));
    CHECK(with.find(sorted, {0, 0, 0}, {0, 1, 2}) == Values{-1, 0, 2});
    CHECK(with.find(sorted, {0}, {0, 1, 2}) == Values{-1, 0, 2});
    CHECK(with.find(sorted, {0, 1, 2}, {2}) == Values{2, -1, 1});
  });
}

TEST_ON_DEVICES("a transpose keeps repeated entries in order") {
  for_each_variant(device, [](const Matrices& with) {
    CHECK(with.transpose(with.make(kRepeating)) ==
          Matrix{5, 4, {0, 1, 2, 5, 6, 6}, {1, 0, 0, 0, 2, 2}, {3, 0, 2, 5, 1, 4}});
  });
}

TEST_ON_DEVICES("coordinates come in storage order or by id, and go back") {
  for_each_variant(device, [](const Matrices& with) {
    const CsrHandle csr = with.make(kRepeating);
    const CsrHandle sorted = with.make(with.sort(csr));
    auto info = sized<linkrank_coo_info>();
    for (const linkrank_csr* matrix : {+csr, +sorted}) {
      CHECK(with.to_coo(matrix, LINKRANK_STORAGE_ORDER, &info) ==
            Entries{{0, 0, 0, 1, 2, 2}, kRepeating.indices, kRepeating.ids});
      CHECK(info.rows_sorted == 1);
      CHECK(info.columns_sorted == 1);
    }
    const Entries by_id{{0, 2, 0, 1, 2, 0}, {1, 2, 2, 0, 3, 2}, {0, 1, 2, 3, 4, 5}};
    CHECK(with.to_coo(csr, LINKRANK_ID_ORDER, &info) == by_id);
    CHECK(info.rows_sorted == 0);
    CHECK(info.columns_sorted == 0);
    CHECK(with.copy(with.from_coo(4, 5, by_id)) == kRepeating);

    CHECK(with.copy(with.from_coo(4, 5, {{0, 2, 0, 1, 2}, {1, 2, 2, 0, 3}})) ==
          with.sort(with.make(kUnsorted)));
    const CsrHandle shuffled = with.from_coo(4, 5, {{0, 2, 0, 1, 2, 0}, {2, 2, 1, 0, 3, 2}});
    CHECK(with.copy(shuffled) ==
          Matrix{4, 5, kRepeating.indptr, {2, 1, 2, 0, 2, 3}, kRepeating.ids});
    CHECK(with.sort(shuffled) ==
          Matrix{4, 5, kRepeating.indptr, kRepeating.indices, {2, 0, 5, 3, 1, 4}});

    with.to_coo(with.make({1, 2, {0, 2}, {0, 1}, {1, 0}}), LINKRANK_ID_ORDER, &info);
    CHECK(info.rows_sorted == 1);
    CHECK(info.columns_sorted == 0);
  });
}

TEST_ON_DEVICES("rows are sliced by range and by list") {
  for_each_variant(device, [](const Matrices& with) {
    const CsrHandle csr = with.make(kRepeating);
    CHECK(with.slice_range(csr, 1, 4) == Matrix{3, 5, {0, 1, 3, 3}, {0, 2, 3}, {3, 1, 4}});
    CHECK(with.slice_range(csr, 4, 4) == Matrix{0, 5, {0}});
    CHECK(with.slice_rows(csr, {0, 1, 3}) ==
          Matrix{3, 5, {0, 3, 4, 4}, {1, 2, 2, 0}, {0, 2, 5, 3}});
  });
}

TEST_ON_DEVICES("a matrix slice relabels columns and keeps storage order") {
  for_each_variant(device, [](const Matrices& with) {
    const CsrHandle repeating = with.make(kRepeating);
    CHECK(with.slice(repeating, {0, 1, 3}, {1, 2, 3}) ==
          Matrix{3, 3, {0, 3, 3, 3}, {0, 1, 1}, {0, 2, 5}});
    CHECK(with.slice(repeating, {0, 1, 2}, {0, 1}) == Matrix{3, 2, {0, 1, 2, 2}, {1, 0}, {0, 3}});
    CHECK(with.slice(repeating, {2, 3}, {0, 1}) == Matrix{2, 2, {0, 0, 0}});
    const CsrHandle tall = with.make(kTall);
    CHECK(with.slice(tall, {0, 1, 3}, {1, 2, 3}) ==
          Matrix{3, 3, {0, 3, 3, 3}, {2, 1, 0}, {0, 2, 5}});
    CHECK(with.slice(tall, {0, 1, 2}, {0, 1}) == Matrix{3, 2, {0, 1, 2, 2}, {1, 0}, {5, 3}});
    CHECK(with.slice(tall, {2, 3}, {0, 1}) == Matrix{2, 2, {0, 0, 0}});
  });
}

TEST_ON_DEVICES("duplicates and order are read from the arrays, and sorting leaves the original") {
  for_each_variant(device, [](const Matrices& with) {
    const CsrHandle unsorted = with.make(kUnsorted);
    const CsrHandle repeating = with.make(kRepeating);
    CHECK_FALSE(has_duplicate(unsorted));
    CHECK(has_duplicate(repeating));
    CHECK(info_of(unsorted).sorted == 0);
    CHECK(info_of(repeating).sorted == 1);
    const Matrix sorted{4, 5, kUnsorted.indptr, {1, 2, 0, 2, 3}, {0, 2, 3, 1, 4}};
    CHECK(with.sort(unsorted) == sorted);
    CHECK(with.copy(unsorted) == kUnsorted);
    CHECK(with.sort_in_place(kUnsorted) == sorted);
    CHECK(info_of(with.make(sorted)).sorted == 1);
  });
}

TEST_ON_DEVICES("reordering moves rows and renames columns") {
  for_each_variant(device, [](const Matrices& with) {
    CHECK(with.reorder(with.make(kRepeating), {2, 0, 3, 1}, {2, 0, 4, 3, 1}) ==
          Matrix{4, 5, {0, 1, 1, 4, 6}, {2, 0, 4, 4, 4, 3}, {3, 0, 2, 5, 1, 4}});
  });
}

TEST_ON_DEVICES("a graph hands out its compressed in-links and their weights") {
  const ContextHandle context = make_context(device);
  GraphHandle graph =
      create(linkrank_graph_create, context, LINKRANK_ACCOUNT_LINKS, view(Values{3, 0, 0, 0}),
             view(Values{1, 1, 2, 1}), view(Values{0, 0, 1, 1}), nullptr, nullptr);
  RequestHandle request = create(linkrank_request_create, context, nullptr);
  call(linkrank_request_set_stakes, request, view(Values{6, 1}), LINKRANK_STAKE_PER_LINK);
  const std::vector<double> weights(3);
  for (const linkrank_type type : {LINKRANK_INT32, LINKRANK_INT64}) {
    CsrHandle staked = create(linkrank_csr_from_graph, graph, request, type, view(weights));
    CHECK(Matrices(context, type, false).copy(staked) ==
          Matrix{4, 4, {0, 0, 2, 3, 3}, {0, 3, 0}, {0, 1, 2}});
    CHECK(weights == std::vector{0.875, 1.0, 0.125});
    CsrHandle plain = create(linkrank_csr_from_graph, graph, nullptr, type, view(weights));
    CHECK(weights == std::vector{2.0 / 3, 1.0, 1.0 / 3});
  }
  CsrHandle csr;
  check_fails(LINKRANK_INVALID_ARGUMENT, "type is 3", linkrank_csr_from_graph, graph, nullptr,
              LINKRANK_UINT32, kNoArray, csr.out());
  check_fails(LINKRANK_INVALID_ARGUMENT, "needs 3", linkrank_csr_from_graph, graph, nullptr,
              LINKRANK_INT32, view(std::vector<double>(4)), csr.out());
}

TEST_ON_DEVICES("columns may need all 63 bits") {
  const ContextHandle context = make_context(device);
  const Matrices with(context, LINKRANK_INT64, false);
  constexpr i64 kLast = INT64_MAX - 1;
  const CsrHandle csr = with.make({3, INT64_MAX, {0, 3, 3, 5}, {kLast, 4, kLast, 9, 1}});
  CHECK(with.sort(csr) ==
        Matrix{3, INT64_MAX, {0, 3, 3, 5}, {4, kLast, kLast, 1, 9}, {1, 0, 2, 4, 3}});
  CHECK(with.find_all(csr, {2, 0, 1}, {kLast}).ids == Values{0, 2});
  CHECK(with.slice(csr, {0}, {kLast}) == Matrix{1, 1, {0, 2}, {0, 0}, {0, 2}});
  CsrHandle result;
  check_fails(LINKRANK_OUT_OF_MEMORY, "memory", linkrank_csr_transpose, csr, result.out());
}

}  // namespace
}  // namespace linkrank::test
