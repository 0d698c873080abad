#include "impl/exec/algorithms.h"
#include "impl/graph/links.h"

namespace linkrank {
namespace {

// Imports numbers below `limit`; or, if that is 0, any numbers, and raises `count` above them.
template <class Exec>
Buffer<u32> import_numbers(Exec& exec, const Array& array, u64 limit, u64& count,
                           const std::string& counted) {
  if (limit != 0) return import_indexes<u32>(exec, array, limit, counted.c_str());
  Buffer<u32> numbers =
      import_indexes<u32>(exec, array, kMaxVertices, (counted + " that a graph can have").c_str());
  if (!numbers.empty()) count = greater(count, largest(exec, numbers) + 1);
  return numbers;
}

}  // namespace

template <class Exec>
LinkBatch import_links(Exec& exec, const LinkArrays& arrays, GraphShape& shape) {
  shape.vertices = greater(shape.vertices, arrays.vertices);
  shape.accounts = greater(shape.accounts, arrays.accounts);
  LinkBatch batch;
  batch.sources = import_numbers(exec, arrays.sources, arrays.vertices, shape.vertices, "vertices");
  batch.targets = import_numbers(exec, arrays.targets, arrays.vertices, shape.vertices, "vertices");
  if (shape.kind == LinkKind::kAccounts) {
    batch.values.accounts =
        import_numbers(exec, arrays.values, arrays.accounts, shape.accounts, "accounts");
  } else if (shape.kind == LinkKind::kIntegerWeights) {
    batch.values.weights = import_integers<u64>(exec, arrays.values);
  } else if (shape.kind == LinkKind::kDoubleWeights) {
    batch.values.weights =
        import_doubles(exec, arrays.values, Domain::kNonNegative).template as<u64>();
  }
  return batch;
}

template <class Exec>
Buffer<u32> import_sought_numbers(Exec& exec, const Array& numbers, u64 count) {
  const Buffer<u64> wide = import_integers<u64>(exec, numbers);
  return tabulate<u32>(exec, wide.size(),
                       [=] LINKRANK_KERNEL(u64 i) { return lesser(wide[i], count); });
}

template <class Exec>
LinkBatch import_sought(Exec& exec, const LinkArrays& arrays, const GraphShape& shape) {
  return {import_sought_numbers(exec, arrays.sources, shape.vertices),
          import_sought_numbers(exec, arrays.targets, shape.vertices),
          {import_sought_numbers(exec, arrays.values, shape.accounts)}};
}

template <class Exec>
Buffer<u64> import_offsets(Exec& exec, const Array& counts) {
  require(counts.length <= kMaxVertices, counts.name, " has ", counts.length,
          " vertices; the limit is ", kMaxVertices);
  const Buffer<u32> lengths = import_integers<u32>(exec, counts);
  return offsets_of(exec, lengths.size(), [=] LINKRANK_KERNEL(u64 row) { return lengths[row]; });
}

template <class Exec>
Links import_rows(Exec& exec, const Array& counts, const Array& sources) {
  const Buffer<u64> offsets = import_offsets(exec, counts);
  require_length(sources, read_last(exec, offsets), text("the sum of ", counts.name).c_str());
  return {offsets, import_indexes<u32>(exec, sources, counts.length, "vertices")};
}

template <class Exec>
Buffer<u32> import_accounts(Exec& exec, const Array& accounts, u64 links, u64 stakes) {
  require_length(accounts, links, "one for each link");
  return import_indexes<u32>(exec, accounts, lesser(stakes, kMaxVertices), "accounts with stakes");
}

LINKRANK_INSTANTIATE(import_accounts);
LINKRANK_INSTANTIATE(import_links);
LINKRANK_INSTANTIATE(import_offsets);
LINKRANK_INSTANTIATE(import_rows);
LINKRANK_INSTANTIATE(import_sought);
LINKRANK_INSTANTIATE(import_sought_numbers);

}  // namespace linkrank
