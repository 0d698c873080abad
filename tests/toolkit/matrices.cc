#include "tests/toolkit/matrices.h"

#include <algorithm>
#include <optional>

namespace linkrank::test {

// Values as an array of the type and memory under test.
class Matrices::List {
 public:
  List(const Values& values, linkrank_type type, bool on_device)
      : wide_(values), narrow_(values.begin(), values.end()), is_wide_(type == LINKRANK_INT64) {
    if (on_device && !values.empty())
      device_ = is_wide_ ? DeviceArray(wide_) : DeviceArray(narrow_);
  }

  operator linkrank_array() const {
    if (device_) return *device_;
    return is_wide_ ? view(wide_) : view(narrow_);
  }

  linkrank_array unless_empty() const { return wide_.empty() ? kNoArray : *this; }

  Values values() const {
    if (is_wide_) return device_ ? device_->download<i64>() : wide_;
    const std::vector<i32> narrow = device_ ? device_->download<i32>() : narrow_;
    return {narrow.begin(), narrow.end()};
  }

 private:
  Values wide_;
  std::vector<i32> narrow_;
  bool is_wide_;
  std::optional<DeviceArray> device_;
};

namespace {

u64 cell_count(const Values& rows, const Values& columns) {
  return rows.size() == 1 ? columns.size() : rows.size();
}

template <class Function, class... Args>
CsrHandle made_by(Function function, const Args&... args) {
  return create(function, args...);
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Matrix& matrix) {
  out << matrix.rows << " x " << matrix.columns;
  for (const Values* values : {&matrix.indptr, &matrix.indices, &matrix.ids}) {
    out << " |";
    for (u64 i = 0; i < std::min<u64>(values->size(), 20); ++i) out << ' ' << (*values)[i];
  }
  return out;
}

bool has_duplicate(const linkrank_csr* csr) {
  u32 found = 2;
  call(linkrank_csr_has_duplicate, csr, &found);
  CHECK(found <= 1);
  return found == 1;
}

void for_each_variant(linkrank_device device, const std::function<void(const Matrices&)>& body) {
  const ContextHandle context = make_context(device, 3);
  for (const linkrank_type type : {LINKRANK_INT32, LINKRANK_INT64}) {
    CAPTURE(type);
    body({context, type, false});
    INFO("with device arrays");
    if (device == LINKRANK_GPU) body({context, type, true});
  }
}

Matrices::List Matrices::list(const Values& values) const { return {values, type_, on_device_}; }
Matrices::List Matrices::blank(u64 length) const { return list(Values(length, -7)); }

CsrHandle Matrices::make(const Matrix& matrix) const {
  return made_by(linkrank_csr_create, context_, matrix.rows, matrix.columns, list(matrix.indptr),
                 list(matrix.indices), list(matrix.ids).unless_empty());
}

CsrHandle Matrices::from_coo(u64 rows, u64 columns, const Entries& entries) const {
  return made_by(linkrank_csr_from_coo, context_, rows, columns, list(entries.rows),
                 list(entries.columns), list(entries.ids).unless_empty());
}

Matrix Matrices::copy(const linkrank_csr* csr) const {
  const linkrank_csr_info info = info_of(csr);
  CHECK(info.type == type_);
  const List indptr = blank(info.rows + 1);
  const List indices = blank(info.entries);
  const List ids = blank(info.entries);
  call(linkrank_csr_copy, csr, indptr, indices, ids);
  Matrix matrix{info.rows, info.columns, indptr.values(), indices.values(), ids.values()};
  bool sorted = true;
  for (u64 row = 0; row < matrix.rows; ++row) {
    const auto first = matrix.indices.begin();
    sorted &= std::is_sorted(first + matrix.indptr[row], first + matrix.indptr[row + 1]);
  }
  CHECK(info.sorted == (sorted ? 1 : 0));
  return matrix;
}

Entries Matrices::to_coo(const linkrank_csr* csr, linkrank_coo_order order,
                         linkrank_coo_info* info) const {
  const u64 count = info_of(csr).entries;
  const List rows = blank(count);
  const List columns = blank(count);
  const List ids = blank(count);
  call(linkrank_csr_to_coo, csr, order, rows, columns, ids, info);
  return {rows.values(), columns.values(), ids.values()};
}

Values Matrices::row_counts(const linkrank_csr* csr, const Values& rows) const {
  const List counts = blank(rows.size());
  call(linkrank_csr_row_counts, csr, list(rows), counts);
  return counts.values();
}

Entries Matrices::row(const linkrank_csr* csr, i64 row) const {
  const u64 count = row_counts(csr, {row})[0];
  const List columns = blank(count);
  const List ids = blank(count);
  call(linkrank_csr_row, csr, row, columns, ids);
  return {Values(count, row), columns.values(), ids.values()};
}

Values Matrices::contains(const linkrank_csr* csr, const Values& rows,
                          const Values& columns) const {
  const std::vector<u8> found(cell_count(rows, columns), 7);
  call(linkrank_csr_contains, csr, list(rows), list(columns), view(found));
  return {found.begin(), found.end()};
}

Values Matrices::find(const linkrank_csr* csr, const Values& rows, const Values& columns) const {
  const List ids = blank(cell_count(rows, columns));
  call(linkrank_csr_find, csr, list(rows), list(columns), ids);
  return ids.values();
}

Entries Matrices::find_all(const linkrank_csr* csr, const Values& rows,
                           const Values& columns) const {
  TableHandle table = create(linkrank_csr_find_all, csr, list(rows), list(columns));
  const auto column = [&](u32 index) {
    linkrank_type type = LINKRANK_NONE;
    u64 length = 0;
    call(linkrank_table_column, table, index, &type, &length);
    CHECK(type == type_);
    const List values = blank(length);
    call(linkrank_table_copy, table, index, values);
    return values.values();
  };
  return {column(0), column(1), column(2)};
}

Matrix Matrices::transpose(const linkrank_csr* csr) const {
  return copy(made_by(linkrank_csr_transpose, csr));
}

Matrix Matrices::sort(const linkrank_csr* csr) const {
  return copy(made_by(linkrank_csr_sort, csr));
}

Matrix Matrices::slice_range(const linkrank_csr* csr, u64 begin, u64 end) const {
  return copy(made_by(linkrank_csr_slice_range, csr, begin, end));
}

Matrix Matrices::slice_rows(const linkrank_csr* csr, const Values& rows) const {
  return copy(made_by(linkrank_csr_slice_rows, csr, list(rows)));
}

Matrix Matrices::slice(const linkrank_csr* csr, const Values& rows, const Values& columns) const {
  return copy(made_by(linkrank_csr_slice, csr, list(rows), list(columns)));
}

Matrix Matrices::reorder(const linkrank_csr* csr, const Values& rows, const Values& columns) const {
  return copy(made_by(linkrank_csr_reorder, csr, list(rows), list(columns)));
}

Matrix Matrices::sort_in_place(Matrix matrix) const {
  const List indices = list(matrix.indices);
  const List ids = list(matrix.ids);
  call(linkrank_csr_sort_in_place, context_, matrix.rows, matrix.columns, list(matrix.indptr),
       indices, ids.unless_empty());
  matrix.indices = indices.values();
  matrix.ids = ids.values();
  return matrix;
}

}  // namespace linkrank::test
