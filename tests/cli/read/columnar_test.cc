// Parquet and Arrow files, in and out.
#include <arrow/array.h>
#include <arrow/io/file.h>
#include <arrow/ipc/reader.h>
#include <arrow/table.h>
#include <doctest/doctest.h>
#include <parquet/arrow/reader.h>

#include "cli/read/arrow_calls.h"
#include "tests/cli/read/arrow_samples.h"
#include "tests/cli/read/reading.h"
#include "tests/cli/samples.h"
#include "tests/cli/shell.h"

namespace linkrank::test {
namespace {

using cli::value_of;
using doctest::Contains;

// The same from each format, in any blocks.
Reading links_of(const SampleColumns& columns, const cli::TableOptions& options = {}) {
  const Reading whole = links_in(as_parquet(columns, 100), {options});
  for (const std::string& bytes :
       {as_parquet(columns, 2), as_arrow_file(columns, 2), as_arrow_stream(columns, 2),
        gzipped(as_arrow_file(columns, 100))}) {
    CHECK(links_in(bytes, {.table = options, .block_bytes = 16, .threads = 3}) == whole);
  }
  return whole;
}

TEST_CASE("columns of any type of number or text give the links that their text gives") {
  const Array sources = texts({"1", "20", "100"}), targets = texts({"20", "100", "1"});
  for (const auto& type :
       {arrow::int8(), arrow::uint16(), arrow::int32(), arrow::int64(), arrow::uint64(),
        arrow::float32(), arrow::float64(), arrow::decimal128(38, 0), arrow::decimal256(76, 38),
        arrow::utf8(), arrow::large_utf8(), arrow::utf8_view(), arrow::binary(),
        arrow::dictionary(arrow::int32(), arrow::utf8())}) {
    CAPTURE(type->ToString());
    CHECK(links_of({{"to", cast(targets, type)},
                    {"from", cast(sources, type)},
                    {"weight", cast(targets, type)}}) ==
          Reading{arrow::is_floating(type->id()) ? "<1|20|20d><20|100|100d><100|1|1d>"
                                                 : "<1|20|20><20|100|100><100|1|1>"});
  }
}

TEST_CASE("numbers past int64 lose nothing") {
  const Array large = cast(texts({"1", "2", "18446744073709551615"}), arrow::uint64());
  CHECK(
      links_of({{"from", large}, {"to", large}, {"weight", large}}).rows ==
      "<'1'|'1'|1><'2'|'2'|2><'18446744073709551615'|'18446744073709551615'|18446744073709551615>");
  const Array accounts = texts({"ann", "bob", "cy"});
  CHECK(stakes_in(as_parquet({{"account", accounts}, {"stake", large}}, 2)).rows ==
        "<'ann'|1><'bob'|2><'cy'|18446744073709551615>");
  const Array doubles = cast(texts({"1", "2", "9007199254740993"}), arrow::float64());
  CHECK(stakes_in(as_parquet({{"account", accounts}, {"stake", doubles}}, 2)).error.c_str() ==
        Contains("f: row 3: the stake \"9007199254740992\" is a double"));
  CHECK(links_of({{"from", doubles}, {"to", large}}).error.c_str() == Contains("f: row 3: the id"));
}

TEST_CASE("columns are picked by name or position, past those that cannot be read") {
  const Array ids = texts({"a", "b", "c"}), counts = cast(texts({"1", "2", "3"}), arrow::int32());
  const Array nested = value_of(arrow::StructArray::Make(
      {ids, counts},
      arrow::FieldVector{arrow::field("x", ids->type()), arrow::field("y", counts->type())}));
  const SampleColumns columns = {
      {"type", nested}, {"page", ids}, {"next", texts({"b", "c", "a"})}, {"hits", counts}};
  const Reading expected{"<'a'|'b'|1><'b'|'c'|2><'c'|'a'|3>"};
  CHECK(links_of(columns, {.from = "page", .to = "next", .weight = "hits"}) == expected);
  CHECK(links_of(columns, {.columns = {"_", "from", "to", "weight"}}) == expected);
  CHECK(links_of(columns).error.c_str() ==
        Contains("give --from NAME --to NAME, choosing from \"type\", \"page\""));
  CHECK(links_of(columns, {.from = "type", .to = "next"}).error.c_str() ==
        Contains("the column \"type\" holds struct"));
  CHECK(links_of(columns, {.skip = 1}).error.c_str() == Contains("are for delimited text"));
  CHECK(links_of({columns[1], columns[2]}).notes.c_str() ==
        Contains("warning: f: links are read as with --from page --to next"));
  CHECK(links_of({{"src", ids}, {"dst", ids}, {"count", counts}}).notes.c_str() ==
        Contains("give --weight count"));
}

TEST_CASE("a null or a NaN is an empty field") {
  const Array ids = texts({"1", "2", "3"});
  for (const Array& gaps :
       {texts({"5", "6", nullptr}), cast(texts({"5", "6", nullptr}), arrow::int64()),
        cast(texts({"5", "6", "nan"}), arrow::float64())}) {
    CHECK(links_of({{"from", ids}, {"to", gaps}}).error.c_str() ==
          Contains("f: row 3: the \"to\" field is empty"));
    const Reading reading = links_of({{"from", ids}, {"to", gaps}}, {.skip_missing = true});
    CHECK(reading.rows == "<1|5><2|6>");
    CHECK(reading.notes.c_str() == Contains("f: row 3: passed over 1 row"));
  }
}

TEST_CASE("a file that is cut short, or followed by another, is refused") {
  const SampleColumns columns = {{"from", texts({"a", "b"})}, {"to", texts({"b", "c"})}};
  for (const std::string& bytes :
       {as_parquet(columns, 1), as_arrow_file(columns, 1), as_arrow_stream(columns, 1)}) {
    CHECK(links_in(bytes.substr(0, bytes.size() - 20)).error.starts_with("f: "));
  }
  CHECK(links_in(as_arrow_stream(columns, 1) + as_arrow_stream(columns, 1)).error.c_str() ==
        Contains("more follows"));
}

TEST_CASE("the program reads them from files and pipes, to the root of the same CSV") {
  const Shell shell;
  const SampleColumns columns = {{"from", texts({"a", "b", "c"})}, {"to", texts({"b", "c", "b"})}};
  shell.write("csv", "from,to\na,b\nb,c\nc,b\n");
  for (const std::string& bytes :
       {as_parquet(columns, 2), as_arrow_file(columns, 2), as_arrow_stream(columns, 2)}) {
    shell.write("links", bytes);
    CHECK(root_of(shell, "links") == root_of(shell, "csv"));
    CHECK(shell.output_of("cat links | linkrank rank -") == shell.output_of("linkrank rank csv"));
  }
}

std::shared_ptr<arrow::Table> table_at(const std::string& path) {
  const auto file = value_of(arrow::io::ReadableFile::Open(path));
  if (path.ends_with(".arrows")) {
    return value_of(value_of(arrow::ipc::RecordBatchStreamReader::Open(file))->ToTable());
  }
  if (path.ends_with(".arrow")) {
    return value_of(value_of(arrow::ipc::RecordBatchFileReader::Open(file))->ToTable());
  }
  return value_of(
      value_of(parquet::arrow::OpenFile(file, arrow::default_memory_pool()))->ReadTable());
}

TEST_CASE("--output writes typed columns, with the ids unchanged") {
  const Shell shell;
  shell.write("texts", "from,to\n=a,007\n007,=a\n");
  shell.write("integers", "from,to\n-1,5000000000\n5000000000,-1\n");
  shell.write("users", "user,id\nann,007\nbob,=a\n");
  const Array halves = cast(texts({"0.5", "0.5"}), arrow::float64());
  for (const std::string name : {"ranks.parquet", "RANKS.PARQUET", "ranks.arrow", "ranks.arrows"}) {
    CAPTURE(name);
    const auto writes = [&](const std::string& arguments, const SampleColumns& columns) {
      shell.output_of(cli::concat("linkrank rank ", arguments, " --output ", name));
      return table_at(shell.path(name))->Equals(*table_of(columns));
    };
    CHECK(writes("texts", {{"id", texts({"007", "=a"})}, {"rank", halves}}));
    CHECK(writes("integers",
                 {{"id", cast(texts({"-1", "5000000000"}), arrow::int64())}, {"rank", halves}}));
    CHECK(writes("texts --seeds users --top 1 --damping 0",
                 {{"user", texts({"ann", "bob"})},
                  {"id", texts({"007", "=a"})},
                  {"rank", cast(texts({"1", "1"}), arrow::float64())}}));
  }
}

}  // namespace
}  // namespace linkrank::test
