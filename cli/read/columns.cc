#include "cli/read/columns.h"

#include <algorithm>

#include "cli/read/error.h"
#include "cli/read/parallel.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

// Where each part starts, and last the total.
template <class Part, class Size>
std::vector<std::size_t> starts_of(const std::vector<const Part*>& parts, const Size& size) {
  std::vector<std::size_t> starts{0};
  for (const Part* part : parts) starts.push_back(starts.back() + size(*part));
  return starts;
}

template <class T, class Part, class Size, class Copy>
Buffer<T> join(const std::vector<const Part*>& parts, unsigned threads, const Size& size,
               const Copy& copy) {
  const auto starts = starts_of(parts, size);
  Buffer<T> joined(starts.back());
  parallel_for(parts.size(), threads,
               [&](std::size_t index) { copy(*parts[index], joined.data() + starts[index]); });
  return joined;
}

std::size_t id_count(const IdPart& part) { return part.ids.size(); }

}  // namespace

void IdPart::add(std::string_view id) {
  ids.push_back(id);
  bytes += id.size();
  integers = integers && parse_canonical_integer(id);
}

double parse_weight(std::string_view field, std::size_t offset) {
  if (field.empty()) fail_at(offset, "the weight is empty");
  const auto weight = parse_finite(field);
  if (!weight) {
    fail_at(offset, "the weight ", in_quotes(field),
            " is not a finite number in the range of a double; write it like 1234.5 or 1.2e-3");
  }
  if (*weight < 0) fail_at(offset, "the weight ", in_quotes(field), " is negative");
  return *weight;
}

void WeightPart::add(std::string_view field, std::size_t offset) {
  if (const auto integer = doubles.empty() ? parse_unsigned(field) : std::nullopt) {
    integers.push_back(*integer);
  } else {
    doubles.push_back(parse_weight(field, offset));
  }
}

bool all_integers(const IdParts& parts) { return std::ranges::all_of(parts, &IdPart::integers); }

Strings join_strings(const IdParts& parts, unsigned threads) {
  const auto rows = starts_of(parts, id_count);
  const auto bytes = starts_of(parts, [](const IdPart& part) { return part.bytes; });
  Strings joined{Buffer<std::uint64_t>(rows.back() + 1), Buffer<char>(bytes.back())};
  parallel_for(parts.size(), threads, [&](std::size_t index) {
    std::size_t row = rows[index], end = bytes[index];
    for (const std::string_view id : parts[index]->ids) {
      end += id.copy(joined.bytes.data() + end, id.size());
      joined.offsets[++row] = end;
    }
  });
  return joined;
}

Ids join_ids(const IdParts& parts, bool as_integers, unsigned threads) {
  if (!as_integers) return join_strings(parts, threads);
  return join<std::int64_t>(parts, threads, id_count, [](const IdPart& part, std::int64_t* out) {
    for (const std::string_view id : part.ids) *out++ = parse_canonical_integer(id).value_or(0);
  });
}

Buffer<std::uint32_t> join_numbers(const std::vector<const NumberPart*>& parts, unsigned threads) {
  return join<std::uint32_t>(parts, threads, std::ranges::size, std::ranges::copy);
}

Weights join_weights(const std::vector<const WeightPart*>& parts, unsigned threads) {
  const auto size = [](const WeightPart& part) {
    return part.integers.size() + part.doubles.size();
  };
  if (std::ranges::all_of(parts, [](const WeightPart* part) { return part->doubles.empty(); })) {
    return join<std::uint64_t>(
        parts, threads, size,
        [](const WeightPart& part, std::uint64_t* out) { std::ranges::copy(part.integers, out); });
  }
  // Converting an integer rounds as reading its digits would.
  return join<double>(parts, threads, size, [](const WeightPart& part, double* out) {
    for (const std::uint64_t integer : part.integers) *out++ = static_cast<double>(integer);
    std::ranges::copy(part.doubles, out);
  });
}

}  // namespace linkrank::cli
