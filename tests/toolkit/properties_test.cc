// Every operation beside a naive one, on seeded matrices of awkward shapes.
#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "tests/toolkit/matrices.h"

namespace linkrank::test {
namespace {

struct Entry {
  i64 column;
  i64 id;
};

// The reference: a list of entries for each row.
struct Naive {
  std::vector<std::vector<Entry>> rows;
  u64 columns;

  Matrix matrix() const {
    Matrix result{rows.size(), columns, {0}};
    for (const auto& row : rows) {
      for (const Entry& entry : row) {
        result.indices.push_back(entry.column);
        result.ids.push_back(entry.id);
      }
      result.indptr.push_back(static_cast<i64>(result.ids.size()));
    }
    return result;
  }

  Entries entries() const {
    Entries result;
    for (i64 row = 0; row < std::ssize(rows); ++row) {
      for (const Entry& entry : rows[row]) add(result, row, entry);
    }
    return result;
  }

  static void add(Entries& entries, i64 row, const Entry& entry) {
    entries.rows.push_back(row);
    entries.columns.push_back(entry.column);
    entries.ids.push_back(entry.id);
  }
};

struct Recipe {
  u64 rows;
  u64 columns;
  u64 entries;
  u64 star;  // how many of the entries go to one row
};

using Random = std::mt19937_64;

Values draws(Random& random, u64 count, u64 below) {
  Values values(below == 0 ? 0 : count);
  for (i64& value : values) value = static_cast<i64>(random() % below);
  return values;
}

Values permutation(Random& random, u64 count) {
  Values values(count);
  std::iota(values.begin(), values.end(), 0);
  std::shuffle(values.begin(), values.end(), random);
  return values;
}

Naive sorted_rows(Naive naive) {
  for (auto& row : naive.rows) {
    std::multimap<i64, i64> by_column;  // equal keys stay in the order given
    for (const Entry& entry : row) by_column.emplace(entry.column, entry.id);
    row.clear();
    for (const auto& [column, id] : by_column) row.push_back({column, id});
  }
  return naive;
}

// The ids are a permutation.
Naive draw_matrix(Random& random, const Recipe& recipe) {
  Naive naive{std::vector<std::vector<Entry>>(recipe.rows), recipe.columns};
  const Values ids = permutation(random, recipe.entries);
  for (u64 i = 0; i < recipe.entries; ++i) {
    // Squaring makes the lengths of rows run from 0 to many times the mean.
    const u64 spread = random() % recipe.rows;
    const u64 row = i < recipe.star ? recipe.rows / 2 : spread * spread / recipe.rows;
    naive.rows[row].push_back({static_cast<i64>(random() % recipe.columns), ids[i]});
  }
  return naive;
}

void check_order(const Matrices& with, const Naive& naive, const linkrank_csr* csr) {
  const Matrix sorted = sorted_rows(naive).matrix();
  CHECK(with.sort(csr) == sorted);
  Matrix plain = naive.matrix();
  CHECK(with.sort_in_place(plain) == sorted);
  plain.ids.clear();
  CHECK(with.sort_in_place(plain).indices == sorted.indices);

  Naive transposed{std::vector<std::vector<Entry>>(naive.columns), naive.rows.size()};
  std::set<std::pair<i64, i64>> cells;
  for (i64 row = 0; row < std::ssize(naive.rows); ++row) {
    for (const Entry& entry : naive.rows[row]) {
      transposed.rows[entry.column].push_back({row, entry.id});
      cells.emplace(row, entry.column);
    }
  }
  CHECK(with.transpose(csr) == transposed.matrix());
  CHECK(has_duplicate(csr) == (cells.size() < sorted.indices.size()));
}

void check_coo(const Matrices& with, const Naive& naive, const linkrank_csr* csr) {
  const Entries stored = naive.entries();
  CHECK(with.to_coo(csr, LINKRANK_STORAGE_ORDER) == stored);
  CHECK(with.copy(with.from_coo(naive.rows.size(), naive.columns, stored)) == naive.matrix());

  Entries by_id = stored;
  std::vector<std::pair<i64, i64>> cells(stored.ids.size());
  for (u64 i = 0; i < stored.ids.size(); ++i) {
    const i64 id = stored.ids[i];
    by_id.rows[id] = stored.rows[i];
    by_id.columns[id] = stored.columns[i];
    by_id.ids[id] = id;
    cells[id] = {stored.rows[i], stored.columns[i]};
  }
  auto info = sized<linkrank_coo_info>();
  CHECK(with.to_coo(csr, LINKRANK_ID_ORDER, &info) == by_id);
  CHECK((info.rows_sorted == 1) == std::ranges::is_sorted(by_id.rows));
  CHECK((info.columns_sorted == 1) == std::ranges::is_sorted(cells));

  Naive regrouped = naive;
  for (auto& row : regrouped.rows) std::ranges::sort(row, {}, &Entry::id);
  by_id.ids.clear();
  CHECK(with.copy(with.from_coo(naive.rows.size(), naive.columns, by_id)) == regrouped.matrix());
}

void check_cells(const Matrices& with, const Naive& naive, const linkrank_csr* csr,
                 const Values& rows, const Values& columns) {
  Values found;
  Values first_ids;
  Entries all;
  for (u64 cell = 0; cell < std::max(rows.size(), columns.size()); ++cell) {
    const i64 row = rows[cell % rows.size()];
    const u64 before = all.ids.size();
    for (const Entry& entry : naive.rows[row]) {
      if (entry.column == columns[cell % columns.size()]) Naive::add(all, row, entry);
    }
    found.push_back(all.ids.size() > before ? 1 : 0);
    first_ids.push_back(all.ids.size() > before ? all.ids[before] : -1);
  }
  CHECK(with.contains(csr, rows, columns) == found);
  CHECK(with.find(csr, rows, columns) == first_ids);
  CHECK(with.find_all(csr, rows, columns) == all);
}

void check_lookups(const Matrices& with, const Naive& naive, const linkrank_csr* csr,
                   Random& random) {
  check_cells(with, naive, csr, {}, {});
  if (naive.rows.empty() || naive.columns == 0) return;
  Values rows = draws(random, 200, naive.rows.size());
  Values columns = draws(random, 200, naive.columns);
  rows[0] = std::ssize(naive.rows) / 2;
  Values counts;
  for (u64 i = 0; i < rows.size(); ++i) {
    const auto& row = naive.rows[rows[i]];
    counts.push_back(std::ssize(row));
    if (i % 2 == 0 && !row.empty()) columns[i] = row[random() % row.size()].column;
  }
  CHECK(with.row_counts(csr, rows) == counts);
  Entries first_row;
  for (const Entry& entry : naive.rows[rows[0]]) Naive::add(first_row, rows[0], entry);
  CHECK(with.row(csr, rows[0]) == first_row);
  check_cells(with, naive, csr, rows, columns);
  check_cells(with, naive, csr, {rows[0]}, columns);
  check_cells(with, naive, csr, rows, {columns[0]});
}

// These rows, with column c as new_columns[c], or left out if that is negative.
Naive pick(const Naive& naive, const Values& rows, const Values& new_columns, u64 column_count) {
  Naive picked{{}, column_count};
  for (const i64 row : rows) {
    picked.rows.emplace_back();
    for (const auto& [column, id] : naive.rows[row]) {
      if (new_columns[column] >= 0) picked.rows.back().push_back({new_columns[column], id});
    }
  }
  return picked;
}

void check_slices(const Matrices& with, const Naive& naive, const linkrank_csr* csr,
                  Random& random) {
  const u64 row_count = naive.rows.size();
  const Values ends = draws(random, 2, row_count + 1);
  const auto [begin, end] = std::ranges::minmax(ends);
  CHECK(with.slice_range(csr, begin, end) ==
        Naive{{naive.rows.begin() + begin, naive.rows.begin() + end}, naive.columns}.matrix());

  Values rows = draws(random, random() % 20, row_count);
  if (rows.size() > 2) rows[0] = rows[2] = static_cast<i64>(row_count / 2);
  Values same(naive.columns);
  std::iota(same.begin(), same.end(), 0);
  CHECK(with.slice_rows(csr, rows) == pick(naive, rows, same, naive.columns).matrix());

  Values columns = permutation(random, naive.columns);
  columns.resize(random() % (naive.columns + 1));
  Values places(naive.columns, -1);
  for (i64 place = 0; place < std::ssize(columns); ++place) places[columns[place]] = place;
  CHECK(with.slice(csr, rows, columns) == pick(naive, rows, places, columns.size()).matrix());

  const Values old_rows = permutation(random, row_count);
  Values new_rows(row_count);
  for (i64 row = 0; row < std::ssize(old_rows); ++row) new_rows[old_rows[row]] = row;
  const Values new_columns = permutation(random, naive.columns);
  CHECK(with.reorder(csr, new_rows, new_columns) ==
        pick(naive, old_rows, new_columns, naive.columns).matrix());
}

void check_recipe(const Matrices& with, const Recipe& recipe, u64 seed) {
  INFO(recipe.rows, " x ", recipe.columns, ", ", recipe.entries, " entries, seed ", seed);
  Random random(seed);
  Naive naive = draw_matrix(random, recipe);
  if (seed % 3 == 2) naive = sorted_rows(naive);
  const bool default_ids = seed % 2 == 1;
  if (default_ids) {
    i64 position = 0;
    for (auto& row : naive.rows) {
      for (Entry& entry : row) entry.id = position++;
    }
  }
  Matrix given = naive.matrix();
  if (default_ids) given.ids.clear();
  const CsrHandle csr = with.make(given);
  check_order(with, naive, csr);
  check_coo(with, naive, csr);
  check_lookups(with, naive, csr, random);
  check_slices(with, naive, csr, random);
  CHECK(with.copy(csr) == naive.matrix());
}

void check_recipes(linkrank_device device, const std::vector<Recipe>& recipes, u64 seeds) {
  for_each_variant(device, [&](const Matrices& with) {
    for (const Recipe& recipe : recipes) {
      for (u64 seed = 0; seed < seeds; ++seed) check_recipe(with, recipe, seed);
    }
  });
}

TEST_ON_DEVICES("matrices without rows, columns or entries") {
  check_recipes(device, {{0, 0, 0}, {0, 5, 0}, {5, 0, 0}, {7, 3, 0}}, 2);
}

TEST_ON_DEVICES("small matrices with duplicates, empty rows and unsorted rows") {
  check_recipes(device, {{1, 1, 5}, {1, 9, 6}, {9, 1, 6}, {6, 6, 4}, {8, 4, 60}, {900, 70, 50}}, 6);
}

TEST_ON_DEVICES("large matrices and stars") {
  check_recipes(device, {{3000, 70000, 40000}, {40, 900, 40000}, {20000, 300, 45000, 30000}}, 3);
}

}  // namespace
}  // namespace linkrank::test
