#include <doctest/doctest.h>

#include <utility>

#include "tests/cli/read/arrow_samples.h"
#include "tests/cli/read/reading.h"
#include "tests/cli/samples.h"

namespace linkrank::test {
namespace {

using namespace std::string_literals;
using doctest::Contains;
using Cases = std::initializer_list<std::pair<std::string, const char*>>;
using Read = Reading (*)(const std::string&);

Reading links(const std::string& bytes) { return links_in(bytes); }

void check_rows(Read read, Cases cases) {
  for (const auto& sample : cases) {
    CAPTURE(sample.first);
    const Reading reading = read(sample.first);
    CHECK(reading.error.c_str() == doctest::String());
    CHECK(reading.rows == sample.second);
  }
}

void check_errors(Read read, Cases cases) {
  for (const auto& sample : cases) {
    CAPTURE(sample.first);
    CHECK(read(sample.first).error.c_str() == Contains(sample.second));
  }
}

const std::string kClean = "from,to,weight\na,b,5\nb,c,2\n";

TEST_CASE("every way to save a table gives the clean file's links, without a note") {
  for (const std::string& form : {
           kClean,
           "from\tto\tweight\na\tb\t5\nb\tc\t2\n"s,
           "from;to;weight\na;b;5\nb;c;2\n"s,
           "from to weight\n  a   b \t5 \nb c 2\n"s,
           "from, to, weight\n a , b ,\t5\nb, \"c\" , 2\n"s,
           "\"from\",\"to\",\"weight\"\n\"a\",\"b\",\"5\"\n\"b\",\"c\",\"2\"\n"s,
           "from,to,weight\r\na,b,5\r\nb,c,2\r\n"s,
           "from,to,weight\r\r\na,b,5\r\r\nb,c,2"s,
           "\xef\xbb\xbf" + kClean,
           "\n \n,,\nfrom,to,weight\n\na,b,5\n,,\n \t\r\nb,c,2\n\n"s,
           "#title, \"odd\n%more\nfrom,to,weight\na,b,5\nb,c,2\n"s,
           "Weight,TARGET,Source\n5,b,a\n2,c,b\n"s,
           "src,dst,v\na,b,+5\nb,c,02\n"s,
           "i,j,v\na,b,5\nb,c,2\n"s,
           "Particle From,Particle-To,Weight\na,b,5\nb,c,2\n"s,
           ",particle_from,\"a;\nnote\",particle_to,weight,\n0,a,\"x,\ny\",b,5,\n1,b,,c,2,\n"s,
           "from;to;weight;price, net\na;b;5;1,5\nb;c;2;2,5\n"s,
           "from,to,weight\ra,b,5\rb,c,2\r"s,
           "# title\rfrom,to,weight\ra,b,5\rb,c,2"s,
           "from|to|weight\na|b|5\nb|c|2\n"s,
           "sep=:\nfrom:to:weight\na:b:5\nb:c:2\n"s,
           "from,to,weight\na,b,5,\nb,c,2,,\n"s,
           "from,to,weight,,\na,b,5\nb,c,2,\n"s,
           "from,to,weight,caf\xe9\na,b,5,th\xe9\nb,c,2,5\" disk\n"s,
           gzipped(kClean) + std::string(100000, '\0'),
           zstd_packed(kClean),
           zstd_packed(kClean.substr(0, 17)) + zstd_packed(kClean.substr(17)),
           gzipped(kClean),
           gzipped("\xef\xbb\xbf" + kClean),
           gzipped(kClean.substr(0, 17)) + gzipped(kClean.substr(17)) + gzipped(""),
       }) {
    CAPTURE(form);
    CHECK(links(form) == Reading{"<'a'|'b'|5><'b'|'c'|2>"});
  }
}

TEST_CASE("ids keep their text") {
  check_rows(links, {
                        {"from,to\n\"a,\"\"b\"\"\",\" c\nd \"\n", "<'a,\"b\"'|' c\nd '>"},
                        {"from,to\n#tag,%20\n\"# quoted\",x\n", "<'#tag'|'%20'><'# quoted'|'x'>"},
                        {"New York,São Paulo\n東京,😀\n", "<'New York'|'São Paulo'><'東京'|'😀'>"},
                        {"a,1\tb;2\nc,3\td;4\n", "<'a,1'|'b;2'><'c,3'|'d;4'>"},
                        {"a;b,c\nd,e\n", "<'a;b'|'c'><'d'|'e'>"},
                        {"a \"b,c\"\n", "<'a'|'b,c'>"},
                        {"a,\tb\nc,\td\n", "<'a'|'b'><'c'|'d'>"},
                        {"1 2 {'weight': 3, 't': 1}\n", "<1|2>"},
                        {"from,to\na,5\" disk\n", "<'a'|'5\" disk'>"},
                        {"a|b c|d\n", "<'a|b'|'c|d'>"},
                        {"a|b\n", "<'a'|'b'>"},
                        {"from,to,word\nfrom,to,x\n", "<'from'|'to'>"},
                        {"Far_from_Home\tBack_to_Home\n", "<'Far_from_Home'|'Back_to_Home'>"},
                        {"h,i\ni,j\n", "<'h'|'i'><'i'|'j'>"},
                        {"from,to\nsource,target\n", "<'source'|'target'>"},
                        {"neuron,from,to\nann,1,2\n", "<1|2|@'ann'>"},
                        {"account,from,to\n7,a,b\n", "<'a'|'b'|@7>"},
                        {"", ""},
                        {"from,to,weight\n", ""},
                    });
}

TEST_CASE("ids are integers only if all are canonical, and weights only if all are uint64") {
  check_rows(links, {
                        {"-9223372036854775808 9223372036854775807\n0 -1\n",
                         "<-9223372036854775808|9223372036854775807><0|-1>"},
                        {"1 2\n3 007\n", "<'1'|'2'><'3'|'007'>"},
                        {"+7 2\n3 4\n", "<'+7'|'2'><'3'|'4'>"},
                        {"1 2\n-0 4\n", "<'1'|'2'><'-0'|'4'>"},
                        {"1 2\n3 9223372036854775808\n", "<'1'|'2'><'3'|'9223372036854775808'>"},
                        {"i j v\n1 2 18446744073709551615\n", "<1|2|18446744073709551615>"},
                        {"i j v\n1 2 18446744073709551616\n", "<1|2|1.8446744073709552e+19d>"},
                        {"i j v\n1 2 3\n1 2 .1\n1 2 4\n1 2 1E3\n",
                         "<1|2|3d><1|2|0.1d><1|2|4d><1|2|1000d>"},
                    });
  CHECK(links("from,to\n1,2\n3,NA\n").notes.c_str() ==
        Contains("f: line 3: \"NA\" is not a plain integer"));
  CHECK(links("from,to\n1.0,2.0\n").notes.c_str() == Contains("f: line 2: \"1.0\" is not a plain"));
  CHECK(links("i,j\n\"1,400\",2\n").notes.c_str() == Contains("\"1,400\" is not a plain"));
  CHECK(links("007,2\n3,4\n").notes.c_str() == Contains("f: line 1: \"007\" is not a plain"));
}

TEST_CASE("a column that may be meant as the weight gets a note") {
  CHECK(links("source,target,value\na,b,100\n").notes.c_str() ==
        Contains("every link weighs 1; passed over 1 column, starting with \"value\""));
}

TEST_CASE("comments below a header are passed over with a note") {
  const Reading reading = links("from,to,weight\na,b,5\n# c,d,1\nb,c,2\n");
  CHECK(reading.rows == "<'a'|'b'|5><'b'|'c'|2>");
  CHECK(reading.notes.c_str() == Contains("passed over 1 comment line below the header"));
  CHECK(seeds_in("id\na\n# b\n").notes.c_str() == Contains("1 comment line below the header"));
}

TEST_CASE("a valid file that may mean something else gets a warning with its line") {
  for (const auto& [text, words] : Cases{
           {"source,page\na,b\n", "warning: f: line 1: this is read as data"},
           {"Source,Target,Type\n1,2,Directed\n2,3,Undirected\n",
            "warning: f: line 3: an undirected edge"},
           {"from\tto\na\tb\n\"\tc\nc\td\n\"\te\n", "warning: f: line 3: a quoted id runs over"},
           {"from,to\n1,2\n2,3.0\n", "warning: f: line 3: \"3.0\" is not a plain integer"},
       }) {
    CHECK(links(text).notes.c_str() == Contains(words));
  }
  CHECK(links_in("source,dest,weight\na,b,1\n", {{.columns = {"from", "to"}}}).notes.c_str() ==
        Contains("warning: f: line 1: this is read as data"));
}

TEST_CASE("with --columns too, a note shows the first link and counts the comments") {
  const auto reading =
      links_in("#python,bob\nu,w\nal,bob\n", {.table = {.columns = {"to", "from"}}});
  CHECK(reading.notes.c_str() ==
        Contains("starting with \"w\" and \"u\"; passed over 1 comment line"));
}

TEST_CASE("a file without a header gets a note on what was assumed and passed over") {
  const Reading reading = links("# SNAP\n%x\n1\t2\t9\n# more\n3\t4\t9\n");
  CHECK(reading.rows == "<1|2><3|4>");
  CHECK(reading.notes.c_str() == Contains("f: no header"));
  CHECK(reading.notes.c_str() == Contains("3 comment lines; passed over 1 further column"));
}

TEST_CASE("--skip, --columns and --delimiter settle what a file leaves open") {
  CHECK(links_in("title\nu,w,x,y\n2,9,1,5\n", {{2, {"to", "_", "from", "weight"}}}).notes.c_str() ==
        Contains("column 3 is \"from\" and column 1 \"to\", starting with \"1\" and \"2\"; passed "
                 "over 1 further column"));
  CHECK(links_in("title\nu,w,x,y\n2,9,1,5\n", {{2, {"to", "_", "from", "weight"}}}).rows ==
        "<1|2|5>");
  CHECK(links_in("from,to,count\na,b,3\n", {{0, {"from", "to", "weight"}}}).rows == "<'a'|'b'|3>");
  CHECK(links_in("a,b\nfrom,to\n", {{0, {"from", "to"}}}).rows == "<'a'|'b'><'from'|'to'>");
  CHECK(links_in("a,b;c\n", {{.delimiter = ";"}}).rows == "<'a,b'|'c'>");
  CHECK(links_in("a,b\n", {{.skip = 5}}).error.c_str() == Contains("1 line, but --skip is 5"));
  CHECK(links_in("a,b\n", {{0, {"from", "to", "weight"}}}).error.c_str() == Contains("2 fields"));
  CHECK(links_in("u,w\n1,2\n", {{0, {"from", "to"}}}).error.c_str() == Contains("--skip"));
  CHECK(links_in("u,w,n\na,b,1\n", {{0, {"from", "to", "weight"}}}).error.c_str() ==
        Contains("--skip"));
}

TEST_CASE("a table that could be misread is refused, with its line and the cause") {
  check_errors(
      links,
      {
          {"from,to\na,b\nc\n", "f: line 3: 1 field, but the first record has 2"},
          {"from,to\n\"a\nb\",c\nd,e,f\n", "f: line 4: 3 fields"},
          {"a,b\n#c\n", "f: line 2: 1 field"},
          {"from,to\na,\n", "f: line 2: the \"to\" field is empty"},
          {"from,to,account\na,b,\n", "f: line 2: the \"account\" field is empty"},
          {"from,to\na,\"b\nc,d\n", "f: line 2: the quote that opens field 2 never closes"},
          {"from,to\n\"a\"b,c\n", "f: line 2: a stray quote in field 1"},
          {"from,to\na\rb,c\n", "f: line 2: 1 field"},
          {"from,to\ncaf\xe9,b\n", "f: line 2: \"caf\\xe9\" is not UTF-8"},
          {"from,to\n\xed\xa0\x80,b\n", "is not UTF-8"},
          {"from,to\n\xc0\xaf,b\n", "is not UTF-8"},
          {"from,to\na,b\0\n"s, "f: line 2: a zero byte"},
          {"# c\nnode1,node2\n1,2\n", "f: line 2: unknown header"},
          {"u,w\n1,2\n", "give --skip 1 --columns from,to, or name its columns"},
          {"My links\nfrom,to\na,b\n", "f: line 2: this looks like the header"},
          {"Export,May,\ni,j,v\n1,2,3\n", "--skip 1"},
          {"My links,\n1,2\n", "if this line is a title"},
          {",0,1\n0,5,6\n", "give --skip 1 --columns _,from,to"},
          {"from,page,weight\na,b,1\n",
           "f: line 1: this looks like a header, but it names no \"to\""},
          {"Export,May\n\nfrom,to\na,b\n", "--skip 2"},
          {"from,to\na,b\nfrom,to\n", "f: line 3: the header comes again"},
          {"a,b\n\xef\xbb\xbf"
           "c,d\n",
           "f: line 2: a byte-order mark"},
          {"a:b\n", "f: line 1: only one field"},
          {"1;2;0,5\n2;3;0,5\n", "f: line 1: both commas and semicolons"},
          {"from,source,to\n", "both \"from\" and \"source\""},
          {"from,to,account,weight\n", "the header names both"},
          {"i,j,v\n1,2,-1\n", "f: line 2: the weight \"-1\" is negative"},
          {"i,j,v\n1,2,\n", "f: line 2: the weight is empty"},
          {"i,j,v\n1,2,NaN\n", "f: line 2: the weight \"NaN\" is not a finite number"},
          {"i,j,v\n1,2,inf\n", "not a finite number"},
          {"i,j,v\n1,2,1e999\n", "not a finite number"},
          {"i,j,v\n1,2,1e-999\n", "not a finite number"},
          {"i,j,v\n1,2,0x10\n", "not a finite number"},
          {"i;j;v\n1;2;0,5\n1;2;0.5\n", "write it like 1234.5"},
          {"i;j;v\n1;2;1,200\n", "give --decimal point or --decimal comma"},
          {"\xff\xfe"
           "a\0,\0b\0"s,
           "f: it is UTF-16"},
          {"PK\3\4\x14\0\6\0"s, "f: it is a workbook"},
          {"BZh11AY&SY", "f: it is compressed with bzip2"},
          {"SQLite format 3\0"s, "f: it is an SQLite database"},
          {gzipped("links.csv" + std::string(248, '\0') + "ustar  \0"s), "f: it is a tar archive"},
          {gzipped(kClean).substr(0, 30), "f: the gzip data is cut short"},
          {gzipped(kClean) + "c,d,1\n", "f: the gzip data is damaged"},
      });
}

TEST_CASE("a stream may be longer than the memory limit, but a row has limits") {
  const std::string row = "a," + std::string(1 << 16, ' ') + "b\n";
  std::string text = "from,to\n", links_read;
  for (int count = 0; count < 320; ++count) {
    text += row;
    links_read += "<'a'|'b'>";
  }
  CHECK(links_in(gzipped(text), {.block_bytes = 1 << 12, .memory_limit = 1 << 20}).rows ==
        links_read);

  const std::string longest = "from,to\na," + std::string((16 << 20) - 3, ' ');
  CHECK(links(longest + "b\n").rows == "<'a'|'b'>");
  CHECK(links(longest + " b\n").error == "f: line 2: the row is longer than the limit of 16 MiB");
  CHECK(links_in(gzipped(longest + "b\n"), {.memory_limit = 1 << 20}).error.c_str() ==
        Contains("memory limit"));

  const std::string widest = "from,to" + std::string(65534, ',');
  CHECK(links(widest + "\na,b\n").rows == "<'a'|'b'>");
  CHECK(links("from,to\n" + widest + ",\n").error ==
        "f: line 2: the row has more than the limit of 65536 fields");
}

const std::string kGeneral = "%%MatrixMarket matrix coordinate real general\n";
const std::string kSymmetric = "%%MatrixMarket matrix coordinate pattern symmetric\n";

TEST_CASE("Matrix Market files bring their own vertices") {
  check_rows(
      links,
      {
          {kGeneral + "% c\n\n5 5 2\n1 2 0.5\n%\n 3  1\t2\r\n", "5:<0|1|0.5d><2|0|2d>"},
          {kSymmetric + "3 3 2\n2 1\n3 3\n", "3:<1|0><0|1><2|2>"},
          {kSymmetric + "3 3 2\n2 1\n2 3\n", "3:<1|0><0|1><1|2><2|1>"},
          {kGeneral + " \t% c\n2 2 1\n  %\n1 2 3\n", "2:<0|1|3>"},
          {"%%MatrixMarket matrix coordinate unsigned-integer general\n2 2 1\n1 2 7", "2:<0|1|7>"},
          {"%matrixmarket MATRIX Coordinate INTEGER General\n2 2 1\n1 2 7", "2:<0|1|7>"},
          {gzipped(kSymmetric + "0 0 0\n"), "0:"},
      });
  check_errors(
      links,
      {
          {"%%MatrixMarket matrix array real general\n", "f: line 1: the banner says \"array\""},
          {"%%MatrixMarket matrix coordinate complex general\n", "\"complex\""},
          {"%%MatrixMarket matrix coordinate real skew-symmetric\n", "\"skew-symmetric\""},
          {"%%MatrixMarket matrix\n", "expected a banner"},
          {"%%MatrixMarket matrix coordinate integer general\n2 2 1\n1 2 1.5\n",
           "line 3: the weight"},
          {kGeneral, "expected the numbers of rows"},
          {kGeneral + "2 3 0\n", "f: line 2: the matrix is 2 by 3"},
          {kGeneral + "2 2 1\n0 1 1\n", "f: line 3: the row is \"0\""},
          {kGeneral + "2 2 1\n1 3 1\n", "f: line 3: the column is \"3\""},
          {kGeneral + "2 2 1\n1 2\n", "f: line 3: 2 fields"},
          {kGeneral + "2 2 1\n1 2 1\n2 1 1\n", "given as 1, but the file holds 2"},
          {kSymmetric + "2 2 2\n1 2\n2 1\n", "entries in both"},
      });
  CHECK(links_in(kGeneral, {{.skip = 1}}).error.c_str() == Contains("are for delimited text"));
}

const std::string kTwoIds = exported_ids({{"Qmb", 1}, {"Qmz", 0}});

TEST_CASE("go-cyber exports bring their own numbers, and may hold fewer links than they say") {
  CHECK(links(kTwoIds + words({1, 1, 0, 42})) == Reading{"2:'Qmz''Qmb'<1|0|@42>"});
  CHECK(links(gzipped(words({0, 0}))) == Reading{"0:"});
  const Reading fewer = links(kTwoIds + words({2, 1, 0, 42}));
  CHECK(fewer.rows == "2:'Qmz''Qmb'<1|0|@42>");
  CHECK(fewer.notes.c_str() == Contains("warning: f: it claims 2 links and holds 1"));
  check_errors(
      links,
      {
          {kTwoIds, "f: byte 32: neither UTF-8 text nor a valid go-cyber export: the file ends"},
          {kTwoIds + words({2, 1, 0, 42, 1}), "the file ends inside a link's target"},
          {kTwoIds + words({0, 1, 0, 42}), "it claims 0 links, but 24 bytes follow"},
          {kTwoIds + words({1, 2, 0, 42}), "a link's source is 2, but must be below 2"},
          {exported_ids({{"a", 0}, {"b", 0}}), "\"a\" and \"b\" share a number"},
          {exported_ids({{"a", 1}}), "an id's number is 1"},
          {exported_ids({{"\xff", 0}}), "is not text"},
      });
}

TEST_CASE("an export whose id count looks like a signature is still an export") {
  for (const std::uint64_t count : {0x088b1f, 0xfeff, 0xbfbbef}) {
    CHECK(links(words({count}) + ".Qm").error.c_str() ==
          Contains(("claims " + std::to_string(count) + " ids").c_str()));
  }
}

TEST_CASE("a tiny file that claims a huge count is refused before anything is allocated") {
  check_errors(
      links,
      {
          {words({4'000'000'000, 0}), "it claims 4000000000 ids, but only 8 bytes follow"},
          {words({1ULL << 62}), "f: it is binary, or text that needs an --encoding"},
          {kTwoIds + words({1ULL << 62}), "the link count is 4611686018427387904"},
          {kGeneral + "4294967296 4294967296 0\n", "from 0 to 4294967295"},
          {kGeneral + "2 2 1000000000000\n1 2 1\n", "given as 1000000000000, but the file holds 1"},
          {kGeneral + "2 2 99999999999999999999\n", "the number of entries"},
      });
  CHECK(links(kTwoIds + words({1ULL << 40})).rows == "2:'Qmz''Qmb'");
}

TEST_CASE("stakes and seeds are read as links are") {
  check_rows(stakes_in,
             {
                 {"account,stake\nann,18446744073709551615\n", "<'ann'|18446744073709551615>"},
                 {"\xef\xbb\xbf# c\r\nStake;note;Neuron\r\n0;x;\"a b\"\r\n", "<'a b'|0>"},
                 {gzipped("7 5\n"), "<'7'|5>"},
                 {"a,1.500E+03\nb,2.0\nc,1e19\n", "<'a'|1500><'b'|2><'c'|10000000000000000000>"},
                 {"account;stake\na;1.000\nb;1.000.000\n", "<'a'|1000><'b'|1000000>"},
             });
  check_rows(seeds_in, {
                           {"id,weight\na,1\nb,0.5\n", "<'a'|1d><'b'|0.5d>"},
                           {"i,v\n7,3\n", "<'7'|3d>"},
                           {"id\na\nApollo 11\n", "<'a'|1d><'Apollo 11'|1d>"},
                           {"i\nj\n", "<'i'|1d><'j'|1d>"},
                       });
  check_errors(
      stakes_in,
      {
          {"account,stake\nann,1\nann,2\n", "f: line 3: the account \"ann\" is listed twice"},
          {"account,stake\nann,1.5\n", "f: line 2: the stake \"1.5\" is not a whole number"},
          {"account,stake\nann,1.000\n", "the point may separate thousands"},
          {"account,stake\nann,-1\n", "not a whole number"},
          {"account,stake\nann,18446744073709551616\n", "not a whole number"},
          {"address,balance\nann,1\n", "must name the columns account and stake"},
          {"ann\n", "f: line 1: only one field"},
      });
  check_errors(seeds_in, {
                             {"id,weight\na,1\na,1\n", "f: line 3: the id \"a\" is listed twice"},
                             {"id,weight\na,-1\n", "is negative"},
                             {"id,score\na,1\n", "must name the columns id and weight"},
                             {"id,weight\na,0\n", "sum to 0"},
                             {"", "f: it holds no seeds"},
                         });
}

}  // namespace
}  // namespace linkrank::test
