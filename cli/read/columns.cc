#include "cli/read/columns.h"

#include <algorithm>
#include <string>

#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

template <class To, class From>
Buffer<To> converted(const Buffer<From>& values) {
  Buffer<To> result(values.size());
  std::ranges::transform(values, result.begin(), [](From value) { return static_cast<To>(value); });
  return result;
}

template <class Variant>
void append_same_type(Variant& values, const Variant& more) {
  std::visit([&]<class Column>(Column& column) { column.append(std::get<Column>(more)); }, values);
}

}  // namespace

void Strings::append(const Strings& more) {
  const std::uint64_t start = bytes.size();
  bytes.append(more.bytes);
  std::transform(more.offsets.begin() + 1, more.offsets.end(), offsets.extend(more.size()),
                 [start](std::uint64_t offset) { return start + offset; });
}

void Strings::fold_case() {
  for (char& byte : bytes) byte = lower_letter(byte);
}

std::size_t Ids::size() const {
  return std::visit([](const auto& column) { return column.size(); }, values_);
}

void Ids::widen_to(std::size_t type) {
  if (values_.index() >= type) return;
  if (values_.index() == 0) values_ = converted<std::int64_t>(std::get<0>(values_));
  if (type == 1) return;
  Strings spelled;
  for (const std::int64_t id : std::get<1>(values_)) spelled.push_back(std::to_string(id));
  values_ = std::move(spelled);
}

void Ids::push_wide(std::int64_t id) {
  widen_to(1);
  if (auto* wide = std::get_if<1>(&values_)) {
    wide->push_back(id);
  } else {
    push_back(std::to_string(id));
  }
}

void Ids::push_back(std::string_view id) {
  widen_to(2);
  std::get<Strings>(values_).push_back(id);
}

void Ids::append(Ids& more) {
  match_types(*this, more);
  append_same_type(values_, more.values_);
}

void Ids::fold_case() {
  if (auto* strings = std::get_if<Strings>(&values_)) strings->fold_case();
}

void match_types(Ids& a, Ids& b) {
  a.widen_to(b.values_.index());
  b.widen_to(a.values_.index());
}

Buffer<double>& Weights::as_doubles() {
  if (values_.index() == 0) values_ = converted<double>(std::get<0>(values_));
  return std::get<1>(values_);
}

void Weights::push_back(Weight weight) {
  if (values_.index() == 0 && weight.index() == 0) {
    std::get<0>(values_).push_back(std::get<0>(weight));
  } else {
    as_doubles().push_back(
        std::visit([](auto value) { return static_cast<double>(value); }, weight));
  }
}

void Weights::append(Weights& more) {
  if (values_.index() != more.values_.index()) {
    as_doubles();
    more.as_doubles();
  }
  append_same_type(values_, more.values_);
}

}  // namespace linkrank::cli
