// The flags that pick columns, join files, and give seeds or a start.
#include "tests/cli/samples.h"
#include "tests/cli/shell.h"
#include "tests/support/devices.h"

namespace linkrank::test {
namespace {

using doctest::Contains;
using nlohmann::json;

constexpr auto kWeightedLinks = "from,to,weight\na,b,5\na,c,1\nb,c,2\nc,a,7\nd,c,3\n";

TEST_CASE("columns are picked by name") {
  const Shell shell;
  shell.write("clean", kWeightedLinks);
  const std::string rows = "5,b,a,x\n1,c,a,x\n2,c,b,x\n7,a,c,y\n3,c,d,y\n";
  shell.write("named", "Hits,Next Page,to,account\n" + rows);
  shell.write("commented", "#Hits,Next Page,to,account\n" + rows);
  for (const std::string file : {"named", "commented"}) {
    CHECK(root_of(shell, file + " --from to --to next_page --weight hits") ==
          root_of(shell, "clean"));
  }
  CHECK(ranked(shell, "named --from to --to 'Next Page' --account Hits").at("accounts") == 5);
  CHECK(ranked(shell, "named --from to --to 'Next Page' --account _").at("accounts") == 0);
  shell.write("twice", "id,id,to\n1,2,3\n");
  for (const auto& [arguments, words] : {
           std::pair{"named --from page",
                     "--from page names none of the columns, which are \"Hits\""},
           {"named --from to", "no column is named as the target"},
           {"named --from to --to to", "is taken"},
           {"twice --from id", "names several columns"},
       }) {
    check_refused(shell, std::string("linkrank rank ") + arguments, 1, words);
  }
}

TEST_CASE("any one character can be the delimiter") {
  const Shell shell;
  shell.write("clean", "from,to\n\"a,b\",c\nc,d\n");
  for (const std::string delimiter : {":", "\x01", "¦", "\t"}) {
    shell.write("links", ("a,b" + delimiter + "c\nc").append(delimiter + "\"d\"\n"));
    CHECK(root_of(shell, "links --delimiter '" + delimiter + '\'') == root_of(shell, "clean"));
  }
}

TEST_CASE("--undirected reads each row both ways, and a loop once") {
  const Shell shell;
  shell.write("edges", "i,j,v\n1,2,5\n2,3,1\n3,3,2\n2,1,4\n");
  shell.write(
      "matrix",
      "%%MatrixMarket matrix coordinate integer general\n3 3 4\n1 2 5\n2 3 1\n3 3 2\n2 1 4\n");
  shell.write("added", "i,j,v\n1,2,9\n2,1,9\n2,3,1\n3,2,1\n3,3,2\n");
  shell.write("replaced", "i,j,v\n1,2,4\n2,1,4\n2,3,1\n3,2,1\n3,3,2\n");
  for (const std::string file : {"edges", "matrix"}) {
    CHECK(root_of(shell, file + " --undirected") == root_of(shell, "added"));
    CHECK(root_of(shell, file + " --undirected --repeats replace") == root_of(shell, "replaced"));
  }
}

TEST_CASE("several files make one graph, each in its own format") {
  const Shell shell;
  shell.write("whole", "from,to,weight\n10,9,1\n9,5000000000,2\n9,x,0.5\n");
  shell.write("one", "i j v\n10 9 1\n");
  shell.write("two", gzipped("weight;to;from\n2;5000000000;9\n"));
  shell.write("three", "from,to,weight\n9,x,0.5\n");
  shell.write("empty", "");
  CHECK(shell.output_of("linkrank rank empty one - --output - empty three <two") ==
        shell.output_of("linkrank rank whole --output -"));

  shell.write("plain", "1,2\n");
  shell.write("matrix", "%%MatrixMarket matrix coordinate pattern general\n2 2 0\n");
  check_refused(shell, "linkrank rank one plain", 1,
                "plain: its links have neither weights nor accounts");
  CHECK(ranked(shell, "one plain --weight _ --account _").at("links") == 2);
  check_refused(shell, "linkrank rank plain matrix", 1, "cannot be joined");
  check_refused(shell, "linkrank rank one three --output three", 1, "would replace the input");
}

TEST_CASE("--fold-case reaches stakes and seeds, and errors point to it") {
  const Shell shell;
  shell.write("links", "from,to,account\na,b,0xab\na,c,0xcd\n");
  shell.write("stakes", "account,stake\n0xab,1500\n0xcd,2\n");
  shell.write("seeds", "id\na\n");
  shell.write("Stakes", "account,stake\n0xAb,1.500E+03\n0xCD,2.0\n");
  shell.write("Seeds", "id\nA\n");
  CHECK(root_of(shell, "links --stakes Stakes --seeds Seeds --fold-case") ==
        root_of(shell, "links --stakes stakes --seeds seeds"));
  check_refused(shell, "linkrank rank links --stakes Stakes", 1, "--fold-case");
  check_refused(shell, "linkrank rank links --seeds Seeds", 1, "--fold-case");
}

TEST_ON_DEVICES("--start takes up where --output left off, in every format") {
  const Shell shell(device);
  shell.write("links", std::string(kWeightedLinks) + "=e,'=e,1\n'=e,a,1\n");
  const std::string root = root_of(shell, "links --max-iterations 7");
  for (const std::string output :
       {"r.csv", "r.csv --no-formula-escape", "r.tsv.gz", "r.csv.zst", "r.parquet", "r.arrow"}) {
    CAPTURE(output);
    shell.output_of("linkrank rank links --max-iterations 3 --output " + output);
    const std::string file = output.substr(0, output.find(' '));
    const std::string resume = "links --max-iterations 4 --start " + file + " --output ";
    CHECK(root_of(shell, resume + output) == root);
  }

  shell.write("few", "id,rank\nb,0.75\ngone,0.25\n");
  const Outcome outcome =
      shell.run("linkrank rank links --start few --max-iterations 0 --output -");
  CHECK(outcome.out.ends_with("a,0\nb,0.75\nc,0\nd,0\n"));
  CHECK(outcome.err.c_str() ==
        Contains("few: passed over 1 id that the graph lacks, and started 5"));
  shell.write("other", "id,rank\ngone,1\n");
  shell.write("large", "id,rank\na,3\n");
  check_refused(shell, "linkrank rank links --start other", 1, "other: none of its ids");
  check_refused(shell, "linkrank rank links --start large", 1, "large: ");
}

TEST_ON_DEVICES("seeds with users give each user the top that their seeds alone would") {
  const Shell shell(device);
  shell.write("links", kWeightedLinks);
  constexpr int kUsers = 19;
  std::string rows = "weight,user,id\n";
  for (int user = kUsers; user > 0; --user) rows += "3,u" + std::to_string(user) + ",d\n";
  for (int user = 1; user <= kUsers; ++user) {
    rows += std::to_string(user) + ",u" + std::to_string(user) + ",b\n";
  }
  shell.write("users", rows);
  const json all = ranked(shell, "links --seeds users --top 2");
  REQUIRE(all.at("users").size() == kUsers);
  CHECK(!all.contains("merkle_root"));
  for (const int user : {1, 4, kUsers}) {
    shell.write("seeds", "id,weight\nd,3\nb," + std::to_string(user) + '\n');
    const json alone = ranked(shell, "links --seeds seeds --top 2");
    const json& together = all.at("users").at(kUsers - user);
    CHECK(together.at("user") == 'u' + std::to_string(user));
    for (const char* key : {"top", "iterations", "change", "converged"}) {
      CHECK(together.at(key) == alone.at(key));
    }
  }

  shell.write("users", "user,id\n=ann,d\nbob,a\n");
  const std::string command = "linkrank rank links --seeds users --top 1 --damping 0";
  CHECK(shell.output_of(command + " --output -") == "user,id,rank\n'=ann,d,1\nbob,a,1\n");
  CHECK(shell.output_of(command).starts_with("user =ann\n#  rank  id\n1  1     d\n\nuser bob\n"));
  shell.write("users", "user,id,weight\nann,d,1\nbob,a,0\n");
  check_refused(shell, command, 1, "for \"bob\", the seeds' weights sum to 0");
  shell.write("users", "user,id\nann,d\nbob,d\nann,d\n");
  check_refused(shell, command, 1, "users: line 4: the id \"d\" is listed twice");
}

}  // namespace
}  // namespace linkrank::test
