// go-cyber's export/graph. With numbers as little-endian uint64: the id count; for each id a length
// byte, its bytes and its number; the link count; for each link its source, target and account.
#include <endian.h>

#include <cstring>

#include "capi/linkrank.h"
#include "cli/read/links.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

constexpr std::size_t kSmallestIdBytes = 10, kLinkBytes = 24;

class Cursor {
 public:
  explicit Cursor(const Input& input) : input_(input) {}

  std::size_t left() const { return input_.bytes.size() - position_; }

  // Blames what was taken last.
  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    fail(input_.name, ": byte ", taken_,
         ": neither UTF-8 text nor a valid go-cyber export: ", parts...);
  }

  std::string_view take(std::size_t count, const char* what) {
    taken_ = position_;
    if (count > left()) refuse("the file ends inside ", what);
    position_ += count;
    return input_.bytes.substr(taken_, count);
  }

  std::uint64_t take_below(std::uint64_t limit, const char* what) {
    std::uint64_t stored = 0;
    std::memcpy(&stored, take(sizeof stored, what).data(), sizeof stored);
    const std::uint64_t number = le64toh(stored);
    if (number >= limit) refuse(what, " is ", number, ", but must be below ", limit);
    return number;
  }

 private:
  const Input& input_;
  std::size_t position_ = 0, taken_ = 0;
};

Strings read_ids(Cursor& cursor) {
  const std::uint64_t count = cursor.take_below(LINKRANK_MAX_VERTICES + 1, "the id count");
  if (count > cursor.left() / kSmallestIdBytes) {
    cursor.refuse("it claims ", count, " ids, but only ", cursor.left(), " bytes follow");
  }
  IdPart part{.ids = std::vector<std::string_view>(count)};
  for (std::uint64_t read = 0; read < count; ++read) {
    const auto length = static_cast<unsigned char>(cursor.take(1, "an id's length")[0]);
    const std::string_view id = cursor.take(length, "an id");
    if (id.empty() || !is_utf8(id)) cursor.refuse("the id ", in_quotes(id), " is not text");
    std::string_view& slot = part.ids[cursor.take_below(count, "an id's number")];
    if (!slot.empty()) cursor.refuse(in_quotes(slot), " and ", in_quotes(id), " share a number");
    slot = id;
    part.bytes += id.size();
  }
  return join_strings({&part}, 1);
}

}  // namespace

Links read_cyber_export(const Input& input, const Reader& reader) {
  Cursor cursor(input);
  Strings ids = read_ids(cursor);
  const std::uint64_t vertices = ids.size();

  const std::uint64_t claimed = cursor.take_below(LINKRANK_MAX_LINKS + 1, "the link count");
  const std::uint64_t count = (cursor.left() + kLinkBytes - 1) / kLinkBytes;
  if (count > claimed) {
    cursor.refuse("it claims ", counted(claimed, "link"), ", but ", cursor.left(), " bytes follow");
  }
  Buffer<std::uint32_t> sources(count), targets(count);
  Buffer<std::int64_t> accounts(count);
  for (std::uint64_t link = 0; link < count; ++link) {
    sources[link] = cursor.take_below(vertices, "a link's source");
    targets[link] = cursor.take_below(vertices, "a link's target");
    accounts[link] = static_cast<std::int64_t>(cursor.take_below(INT64_MAX, "a link's account"));
  }
  if (count < claimed) {
    reader.listener.warn(concat(input.name, ": it claims ", counted(claimed, "link"), " and holds ",
                                count,
                                ": go-cyber counts a link repeated within a block twice, "
                                "but the file may also be cut short"));
  }
  return {NumberedEnds{std::move(sources), std::move(targets), vertices, std::move(ids)},
          std::move(accounts)};
}

}  // namespace linkrank::cli
