// Seeded fuzzing of the readers. LINKRANK_FUZZ_ROUNDS makes a longer run.
#include <doctest/doctest.h>

#include <cstdlib>
#include <random>

#include "tests/cli/read/arrow_samples.h"
#include "tests/cli/read/reading.h"
#include "tests/cli/samples.h"

namespace linkrank::test {
namespace {

using namespace std::string_literals;

long rounds() {
  const char* wanted = std::getenv("LINKRANK_FUZZ_ROUNDS");
  return wanted ? std::strtol(wanted, nullptr, 10) : 20000;
}

class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}
  std::size_t below(std::size_t limit) { return engine_() % limit; }
  const std::string& one_of(const std::vector<std::string>& items) {
    return items[below(items.size())];
  }

 private:
  std::mt19937_64 engine_;
};

const std::vector<std::string> kTextPieces = {",", ";", "\t", " ", "\"", "\n", "\r\n", "# ",
                                              "%", "é", "a",  "7", "-",  "=",  "\r",   "|"};

std::string mutated(std::string bytes, Random& random) {
  static const std::vector<std::string> kOddPieces = {
      "\0"s, "\xff", "\xef\xbb\xbf", "from,to\n", "1e999", "4294967295", words({~0ULL}), "0", "."};
  for (std::size_t edits = 1 + random.below(3); edits > 0; --edits) {
    const std::size_t place = random.below(bytes.size() + 1);
    switch (random.below(6)) {
      case 0:
        bytes.insert(place, random.one_of(kTextPieces));
        break;
      case 1:
        bytes.insert(place, random.one_of(kOddPieces));
        break;
      case 2:
        bytes.erase(place, 1 + random.below(4));
        break;
      case 3:
        bytes.replace(place, 1, 1, static_cast<char>(random.below(256)));
        break;
      case 4:
        bytes.insert(place, bytes.substr(random.below(bytes.size() + 1), 12));
        break;
      default:
        bytes.resize(place);
    }
  }
  return bytes;
}

ReadSettings any_flags(Random& random) {
  ReadSettings settings;
  const auto sometimes = [&] { return random.below(6) == 0; };
  cli::TableOptions& table = settings.table;
  table.skip = sometimes();
  table.ragged = sometimes();
  table.skip_missing = sometimes();
  if (sometimes()) table.undirected = random.below(2) == 0;
  if (sometimes()) table.missing = random.one_of({"NA", "1", ""});
  if (sometimes()) table.delimiter = random.one_of({",", " ", "é", "a"});
  if (sometimes()) {
    table.columns = {"to", "_", "from"};
  } else if (sometimes()) {
    table.no_header = true;
  } else if (sometimes()) {
    table.weight = random.one_of({"weight", "_", "src"});
    if (sometimes()) table.from = "to";
  }
  if (sometimes())
    settings.text.encoding = random.one_of({"windows-1252", "shift_jis", "utf-16le"});
  if (sometimes()) settings.text.decimal = ",."[random.below(2)];
  if (sometimes()) settings.text.quotes = false;
  if (sometimes()) settings.text.fold_case = true;
  return settings;
}

bool is_damaged_stream(const Reading& reading) {
  return reading.error.find(" data is ") != std::string::npos ||
         reading.error.find("another --encoding") != std::string::npos;
}

TEST_CASE("damaged Parquet and Arrow files are read or refused by name") {
  const SampleColumns columns = {
      {"from", texts({"a", "b", "a", "c"})},
      {"to", cast(texts({"1", "2", "1", "1"}), arrow::dictionary(arrow::int32(), arrow::utf8()))},
      {"weight", cast(texts({"1", "2.5", "3", "4"}), arrow::decimal128(9, 2))},
      {"id", cast(texts({"1", "2", "3", "4"}), arrow::int64())}};
  const std::vector<std::string> samples = {as_parquet(columns, 3), as_arrow_file(columns, 3),
                                            as_arrow_stream(columns, 3)};
  Random random(3);
  long accepted = 0;
  for (long round = 0; round < rounds() / 4; ++round) {
    std::string bytes = random.one_of(samples);
    bytes[random.below(bytes.size())] = static_cast<char>(random.below(256));
    if (round % 8 == 0) bytes = mutated(bytes, random);
    CAPTURE(round);
    const Reading links = links_in(bytes, {.threads = round % 8 == 1 ? 3U : 1U});
    for (const Reading& reading : {links, seeds_in(bytes)}) {
      REQUIRE((reading.error.empty() || reading.error.starts_with("f: ")));
    }
    accepted += links.error.empty();
  }
  CHECK(accepted > rounds() / 40);
  CHECK(accepted < rounds() * 9 / 40);
}

TEST_CASE("damaged files are read or refused by name, however they are cut into blocks") {
  const std::vector<std::string> samples = {
      "from,to,weight\na,b,5\n\"b\n,\"\"\",c,2.5\n# note\nc,\"a\nd,e,1\n\",1\n",
      "# title\n1 2 x\n2 3 y\n\n-4 1 z\n",
      "neuron;src;dst\r\nann;1;2\r\nbob;2;é\r\n",
      "account,stake\nann,5\nbob,7\n",
      "id\tweight\na\t0.5\nb\t2\n",
      "%%MatrixMarket matrix coordinate real symmetric\n% c\n3 3 3\n2 1 1\n3 1 0.5\n3 3 2\n",
      exported_ids({{"Qma", 1}, {"Qmb", 0}, {"c", 2}}) + words({3, 0, 1, 7, 2, 1, 9}),
      gzipped("a,b\nb,c\n"),
      zstd_packed("a,b\nb,c\n"),
      "% sym posweighted\n% 2 3 3\n1 2\t3 \n2 2\t1.5 \n",
      "from_id;to_id;weight;Type\rA;NA;1.200;Undirected\rB;;3,5;x\rb;a;7\r",
      "from\tto\tnote\na\tb\t\"x\nb\tc\ty\nc\td\tz\"\n",
      "user|id|weight\nann|a|1\nbob|a|2\nann|b|0\n",
      ",p,q\np,0,1\nq,1,0\n",
  };
  Random random(1);
  long accepted = 0;
  for (long round = 0; round < rounds(); ++round) {
    const std::string bytes = mutated(random.one_of(samples), random);
    CAPTURE(round);
    ReadSettings settings = round % 2 == 0 ? ReadSettings() : any_flags(random);
    const Reading whole = links_in(bytes, settings);
    settings.block_bytes = 1 + random.below(12);
    settings.threads = round % 8 < 2 ? 3 : 1;
    const Reading in_blocks = links_in(bytes, settings);
    // Of a fault in a row and a later one in the bytes, blocks tell which is met first.
    if (is_damaged_stream(whole) || is_damaged_stream(in_blocks)) {
      REQUIRE(in_blocks.error.empty() == whole.error.empty());
    } else {
      REQUIRE(in_blocks == whole);
    }
    for (const Reading& reading : {whole, stakes_in(bytes), seeds_in(bytes), ranks_in(bytes)}) {
      REQUIRE((reading.error.empty() || reading.error.starts_with("f: ")));
    }
    accepted += whole.error.empty();
  }
  CHECK(accepted > rounds() / 10);
  CHECK(accepted < rounds() * 9 / 10);
}

TEST_CASE("any id that is written in quotes reads back as it was") {
  Random random(2);
  for (long round = 0; round < rounds() / 4; ++round) {
    const char delimiter = ",;\t "[random.below(4)];
    const std::string line_end = random.below(2) == 0 ? "\n" : "\r\n";
    std::string text = "from"s.append(1, delimiter).append("to").append(line_end), expected;
    for (std::size_t field = 0, fields = 2 * random.below(6); field < fields; ++field) {
      std::string id;
      while (random.below(4) > 0) id += random.one_of(kTextPieces);
      id.insert(random.below(2) * id.size(), "x");
      text += '"';
      for (const char c : id) text.append(c == '"' ? 2 : 1, c);
      text.append("\"").append(field % 2 == 0 ? std::string(1, delimiter) : line_end);
      expected.append(field % 2 == 0 ? "<'" : "|'").append(id).append(field % 2 == 0 ? "'" : "'>");
    }
    CAPTURE(text);
    const Reading reading = links_in(text, {.block_bytes = 1 + random.below(30)});
    const bool breaks_a_line = expected.find_first_of("\r\n") != std::string::npos;
    REQUIRE(reading == Reading{expected, breaks_a_line ? reading.notes : ""});
    REQUIRE((reading.notes.find("runs over several lines") != std::string::npos) == breaks_a_line);
  }
}

}  // namespace
}  // namespace linkrank::test
