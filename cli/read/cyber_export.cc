// go-cyber's export/graph. With numbers as little-endian uint64: the id count; for each id a length
// byte, its bytes and its number; the link count; for each link its source, target and account.
#include <endian.h>

#include <cstring>

#include "capi/linkrank.h"
#include "cli/read/error.h"
#include "cli/read/links.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

constexpr std::size_t kSmallestIdBytes = 10, kLookAhead = 64 << 10;

class Cursor {
 public:
  explicit Cursor(Input& input) : input_(input) {}

  // Up to kLookAhead.
  std::size_t left() { return input_.peek(kLookAhead).size(); }
  bool at_end() { return input_.peek(1).empty(); }

  // Blames what was taken last.
  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    fail("byte ", taken_, ": neither UTF-8 text nor a valid go-cyber export: ", parts...);
  }

  // Valid until the next call.
  std::string_view take(std::size_t count, const char* what) {
    taken_ = std::exchange(position_, position_ + count);
    const std::string_view bytes = input_.peek(count);
    if (bytes.size() < count) refuse("the file ends inside ", what);
    input_.skip(count);
    return bytes;
  }

  std::uint64_t take_below(std::uint64_t limit, const char* what) {
    std::uint64_t stored = 0;
    std::memcpy(&stored, take(sizeof stored, what).data(), sizeof stored);
    const std::uint64_t number = le64toh(stored);
    if (number >= limit) refuse(what, " is ", number, ", but must be below ", limit);
    return number;
  }

 private:
  Input& input_;
  std::uint64_t position_ = 0, taken_ = 0;
};

// Nothing is allocated for the count that the file claims, until that many ids have come.
Strings read_ids(Cursor& cursor) {
  const std::uint64_t count = cursor.take_below(LINKRANK_MAX_VERTICES + 1, "the id count");
  if (const std::size_t left = cursor.left();
      left < kLookAhead && count > left / kSmallestIdBytes) {
    cursor.refuse("it claims ", count, " ids, but only ", left, " bytes follow");
  }
  Strings listed;
  Buffer<std::uint32_t> numbers;
  while (numbers.size() < count) {
    const auto length = static_cast<unsigned char>(cursor.take(1, "an id's length")[0]);
    const std::string_view id = cursor.take(length, "an id");
    if (id.empty() || !is_utf8(id)) cursor.refuse("the id ", in_quotes(id), " is not text");
    listed.push_back(id);
    numbers.push_back(cursor.take_below(count, "an id's number"));
  }
  const Buffer<std::uint32_t> places(count, UINT32_MAX);
  for (std::uint32_t place = 0; place < count; ++place) {
    if (const std::uint32_t other = std::exchange(places[numbers[place]], place); other < place) {
      cursor.refuse(in_quotes(listed[other]), " and ", in_quotes(listed[place]), " share a number");
    }
  }
  Strings ids;
  for (const std::uint32_t place : places) ids.push_back(listed[place]);
  return ids;
}

}  // namespace

Links read_cyber_export(Input& input, const Reader& reader) {
  Cursor cursor(input);
  Strings ids = read_ids(cursor);
  NumberedEnds ends{.vertices = ids.size(), .ids = std::move(ids)};
  Ids accounts;
  const std::uint64_t claimed = cursor.take_below(LINKRANK_MAX_LINKS + 1, "the link count");
  while (!cursor.at_end()) {
    if (ends.sources.size() == claimed) {
      const std::size_t left = cursor.left();
      cursor.refuse("it claims ", counted(claimed, "link"), ", but ", left,
                    left < kLookAhead ? "" : " or more", " bytes follow them");
    }
    ends.sources.push_back(cursor.take_below(ends.vertices, "a link's source"));
    ends.targets.push_back(cursor.take_below(ends.vertices, "a link's target"));
    accounts.push_back(static_cast<std::int64_t>(cursor.take_below(INT64_MAX, "a link's account")));
  }
  if (ends.sources.size() < claimed) {
    reader.listener.warn(concat(input.name, ": it claims ", counted(claimed, "link"), " and holds ",
                                ends.sources.size(),
                                ": go-cyber counts a link repeated within a block twice, "
                                "but the file may also be cut short"));
  }
  return {std::move(ends), std::move(accounts)};
}

}  // namespace linkrank::cli
