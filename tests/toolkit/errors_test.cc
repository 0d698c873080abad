#include "impl/core/faults.h"
#include "tests/toolkit/matrices.h"

namespace linkrank::test {
namespace {

const Matrix kMatrix{3, 4, {0, 2, 2, 5}, {3, 1, 2, 0, 2}, {4, 3, 2, 1, 0}};

#define CHECK_REFUSES(expression, words) CHECK_THROWS_WITH(expression, doctest::Contains(words))

TEST_ON_DEVICES("a malformed matrix gets an error that names the place") {
  for_each_variant(device, [](const Matrices& with) {
    const auto refuses = [&](const Matrix& matrix, const char* words) {
      CHECK_REFUSES(with.make(matrix), words);
      CHECK_REFUSES(with.sort_in_place(matrix), words);
    };
    refuses({3, 4, {0, 2, 1, 3}, {0, 1, 2}}, "indptr[2] is 1, below the offset before it");
    refuses({3, 4, {0, -1, 2, 3}, {0, 1, 2}}, "indptr[1] is -1, below the offset before it");
    refuses({3, 4, {1, 2, 2, 3}, {0, 1, 2}}, "indptr[0] is 1 but must be 0");
    refuses({3, 4, {0, 9, 9, 9}, {0, 1, 2}}, "indptr[1] is 9 but indices has 3 elements");
    refuses({3, 4, {0, 1, 2, 2}, {0, 1, 2}}, "indptr[3] is 2 but indices has 3 elements");
    refuses({0, 4, {0}, {0}}, "indptr[0] is 0 but indices has 1 elements");
    refuses({3, 4, {0, 1, 3}, {0, 1, 2}}, "indptr has 3 elements but needs 4");
    refuses({3, 4, {0, 1, 2, 3}, {0, 4, 7}}, "indices[1] is 4, outside the 4 columns");
    refuses({3, 4, {0, 1, 2, 3}, {0, 1, -1}}, "indices[2] is -1, outside the 4 columns");
    refuses({1, 0, {0, 1}, {0}}, "indices[0] is 0, outside the 0 columns");
    refuses({3, 4, {0, 1, 2, 3}, {0, 1, 2}, {0, 1}}, "ids has 2 elements but needs 3");
    refuses({3, 4, {0, 1, 2, 3}, {0, 1, 2}, {0, -1, 2}}, "ids[1] is -1 but must not be negative");
    CHECK_REFUSES(with.from_coo(3, 4, {{0, 3}, {0, 1}}), "rows[1] is 3, outside the 3 rows");
    CHECK_REFUSES(with.from_coo(3, 4, {{0, 1}, {4, 1}}), "columns[0] is 4, outside the 4 columns");
    CHECK_REFUSES(with.from_coo(3, 4, {{0, 1}, {0}}), "columns has 1 elements but needs 2");
  });
}

TEST_ON_DEVICES("a matrix's arrays have one signed type, and its size fits that type") {
  const ContextHandle context = make_context(device);
  const std::vector<i32> indptr{0, 1};
  const std::vector<i32> narrow{0};
  CsrHandle csr;
  check_fails(LINKRANK_INVALID_ARGUMENT, "indptr is int32 but indices is int64",
              linkrank_csr_create, context, 1, 1, view(indptr), view(Values{0}), kNoArray,
              csr.out());
  check_fails(LINKRANK_INVALID_ARGUMENT, "ids is uint32 but must be int32 or int64",
              linkrank_csr_create, context, 1, 1, view(indptr), view(narrow),
              view(std::vector<u32>{0}), csr.out());
  check_fails(LINKRANK_OVERFLOW, "2147483648 columns do not fit a matrix of int32",
              linkrank_csr_create, context, 1, u64{1} << 31, view(indptr), view(narrow), kNoArray,
              csr.out());
  check_fails(LINKRANK_OVERFLOW, "rows do not fit", linkrank_csr_create, context, UINT64_MAX, 1,
              view(Values{}), kNoArray, kNoArray, csr.out());
  check_fails(LINKRANK_INVALID_ARGUMENT, "indices overlaps ids", linkrank_csr_sort_in_place,
              context, 1, 1, view(indptr), view(narrow), view(narrow));

  const Matrices with(context, LINKRANK_INT32, false);
  const CsrHandle long_row = with.make({1, 1, {0, 1 << 16}, Values(1 << 16)});
  check_fails(LINKRANK_OVERFLOW, "4294967296 entries do not fit", linkrank_csr_slice_rows, long_row,
              view(Values(1 << 16)), csr.out());
}

TEST_ON_DEVICES("a bad query gets an error that names the place") {
  for_each_variant(device, [](const Matrices& with) {
    const CsrHandle csr = with.make(kMatrix);
    CHECK_REFUSES(with.row_counts(csr, {0, 3}), "rows[1] is 3, outside the 3 rows");
    CHECK_REFUSES(with.contains(csr, {-1}, {0}), "rows[0] is -1");
    CHECK_REFUSES(with.find(csr, {0}, {1, 4}), "columns[1] is 4, outside the 4 columns");
    CHECK_REFUSES(with.find_all(csr, {0, 1}, {0, 1, 2}), "rows has 2 elements and columns has 3");
    CHECK_REFUSES(with.slice_range(csr, 0, 4), "end is 4, beyond the 3 rows");
    CHECK_REFUSES(with.slice_range(csr, 2, 1), "begin is 2, after end");
    CHECK_REFUSES(with.slice_rows(csr, {1, 1, 5}), "rows[2] is 5");
    CHECK_REFUSES(with.slice(csr, {0}, {3, 1, 3, 1}), "columns[2] is 3, which repeats");
    CHECK_REFUSES(with.reorder(csr, {0, 1}, {0, 1, 2, 3}), "new_rows has 2 elements but needs 3");
    CHECK_REFUSES(with.reorder(csr, {1, 0, 1}, {0, 1, 2, 3}),
                  "new_rows[2] is 1, as is new_rows[0]");
    CHECK_REFUSES(with.reorder(csr, {0, 1, 2}, {0, 1, 2, 2}), "new_columns[3] is 2, as is");
    CHECK_REFUSES(with.reorder(csr, {0, 1, 2}, {0, 1, 2, 4}), "new_columns[3] is 4, outside");
    CHECK_REFUSES(with.to_coo(csr, 2), "order is 2");
    CHECK_REFUSES(with.to_coo(with.make({1, 1, {0, 2}, {0, 0}, {1, 1}}), LINKRANK_ID_ORDER),
                  "ids[1] is 1, as is");
    CHECK_REFUSES(with.to_coo(with.make({1, 1, {0, 2}, {0, 0}, {2, 1}}), LINKRANK_ID_ORDER),
                  "ids[0] is 2, outside the 2 entries");

    const Values one{1};
    check_fails(LINKRANK_INVALID_ARGUMENT, "row is 3", linkrank_csr_row, csr, 3, kNoArray,
                kNoArray);
    check_fails(LINKRANK_INVALID_ARGUMENT, "columns has 1 elements but needs 2", linkrank_csr_row,
                csr, 0, view(one), kNoArray);
    check_fails(LINKRANK_INVALID_ARGUMENT, "found is int64 but must be uint8",
                linkrank_csr_contains, csr, view(one), view(one), view(Values(1)));
    check_fails(LINKRANK_OVERFLOW, "ids[0] is -1", linkrank_csr_find, csr, view(one), view(one),
                view(std::vector<u64>(1)));
  });
}

// Fails each passage of the fault point in turn, until a sort meets none.
void check_sorts_or_keeps(linkrank_device device, FaultPoint& fault) {
  const Matrix sorted{3, 4, kMatrix.indptr, {1, 3, 0, 2, 2}, {3, 4, 1, 2, 0}};
  ContextHandle context;
  for (i64 nth = 1;; ++nth) {
    CAPTURE(nth);
    if (nth == 1 || &fault == &cuda_call_fault) context = make_context(device);
    const Matrix matrix = kMatrix;
    fault.arm(nth);
    const linkrank_status status = linkrank_csr_sort_in_place(
        context, 3, 4, view(matrix.indptr), view(matrix.indices), view(matrix.ids), nullptr);
    const bool met_none = fault.armed();
    fault.arm(0);
    CHECK(matrix == (status == LINKRANK_OK ? sorted : kMatrix));
    CHECK((status == LINKRANK_OK) == (met_none || device == LINKRANK_AUTO));
    CHECK(info_of(context).host_bytes + info_of(context).gpu_bytes == 0);
    if (met_none) return;
  }
}

TEST_ON_DEVICES("a sort in place that fails leaves the caller's arrays as they were") {
  check_sorts_or_keeps(device, host_allocation_fault);
  check_sorts_or_keeps(device, gpu_allocation_fault);
}

TEST_ON_GPU("stress: under device auto, a sort in place outlasts any failure of the GPU") {
  check_sorts_or_keeps(LINKRANK_AUTO, gpu_allocation_fault);
  check_sorts_or_keeps(LINKRANK_AUTO, cuda_call_fault);
}

}  // namespace
}  // namespace linkrank::test
