// The CSR calls on plain vectors, for one back end, index type and kind of memory.
#pragma once

#include <functional>
#include <ostream>

#include "tests/support/api.h"

namespace linkrank::test {

using Values = std::vector<i64>;

struct Matrix {
  u64 rows;
  u64 columns;
  Values indptr;
  Values indices;
  Values ids;  // may be left out of an input

  bool operator==(const Matrix&) const = default;
};

struct Entries {
  Values rows;
  Values columns;
  Values ids;

  bool operator==(const Entries&) const = default;
};

std::ostream& operator<<(std::ostream& out, const Matrix& matrix);

class Matrices {
 public:
  Matrices(const linkrank_context* context, linkrank_type type, bool on_device)
      : context_(context), type_(type), on_device_(on_device) {}

  CsrHandle make(const Matrix& matrix) const;
  CsrHandle from_coo(u64 rows, u64 columns, const Entries& entries) const;
  Matrix copy(const linkrank_csr* csr) const;
  Entries to_coo(const linkrank_csr* csr, linkrank_coo_order order,
                 linkrank_coo_info* info = nullptr) const;

  Values row_counts(const linkrank_csr* csr, const Values& rows) const;
  Entries row(const linkrank_csr* csr, i64 row) const;
  Values contains(const linkrank_csr* csr, const Values& rows, const Values& columns) const;
  Values find(const linkrank_csr* csr, const Values& rows, const Values& columns) const;
  Entries find_all(const linkrank_csr* csr, const Values& rows, const Values& columns) const;

  // These also check that the result knows whether it is sorted.
  Matrix transpose(const linkrank_csr* csr) const;
  Matrix sort(const linkrank_csr* csr) const;
  Matrix slice_range(const linkrank_csr* csr, u64 begin, u64 end) const;
  Matrix slice_rows(const linkrank_csr* csr, const Values& rows) const;
  Matrix slice(const linkrank_csr* csr, const Values& rows, const Values& columns) const;
  Matrix reorder(const linkrank_csr* csr, const Values& rows, const Values& columns) const;

  Matrix sort_in_place(Matrix matrix) const;

 private:
  class List;
  List list(const Values& values) const;
  List blank(u64 length) const;

  const linkrank_context* context_;
  linkrank_type type_;
  bool on_device_;
};

bool has_duplicate(const linkrank_csr* csr);

// Runs `body` for both index types, with host arrays and, on a GPU, with device arrays too.
void for_each_variant(linkrank_device device, const std::function<void(const Matrices&)>& body);

}  // namespace linkrank::test
