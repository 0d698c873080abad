// Files that are easy to misread. Each is read rightly, or gets a warning or an error whose flags
// give the right reading. Right is to have the ranks of the same links in a clean file.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/cli/shell.h"

namespace linkrank::test {
namespace {

using namespace std::string_literals;
using doctest::Contains;

enum Verdict { kRead, kWarning, kError };

struct Example {
  std::string bytes;
  Verdict verdict;
  const char* words;  // of the note, warning or error
  std::string flags;  // that the message names, and that settle it
  std::string clean;  // rows of from,to or from,to,weight
};

std::string clean_ranks(const Shell& shell, const std::string& rows) {
  const bool weighted = std::ranges::count(rows.substr(0, rows.find('\n')), ',') == 2;
  shell.write("clean", (weighted ? "from,to,weight\n" : "from,to\n") + rows);
  return shell.output_of("linkrank rank clean --output -");
}

void check_examples(std::initializer_list<Example> examples) {
  const Shell shell;
  for (const Example& example : examples) {
    CAPTURE(example.bytes);
    shell.write("f", example.bytes);
    const Outcome plain =
        shell.run("linkrank rank f --output - "s + (example.verdict == kRead ? "" : "--quiet"));
    CAPTURE(plain.err);
    CHECK(plain.status == (example.verdict == kError ? 1 : 0));
    CHECK(plain.err.c_str() == Contains(example.words));
    CHECK(plain.err.c_str() == Contains(example.flags.c_str()));
    if (example.verdict != kError) {
      CHECK((plain.err.find("warning") != std::string::npos) == (example.verdict == kWarning));
    }
    if (example.clean.empty()) continue;
    const Outcome settled = shell.run("linkrank rank f --output - --quiet " + example.flags);
    CHECK(settled.err == "");
    CHECK(settled.out == clean_ranks(shell, example.clean));
  }
}

const std::string kFork = "p,q\np,r\nq,p\n", kWeightedFork = "p,q,7\np,r,2\nq,p,1\n";
const std::string kNumbers = "1,2\n1,3\n2,1\n", kWeightedNumbers = "1,2,7\n1,3,2\n2,1,1\n";

TEST_CASE("headers with other names") {
  check_examples({
      {"coin,from_addr,to_addr\nc,p,q\nc,p,r\nc,q,p\n", kWarning, "going by the header",
       "--from from_addr --to to_addr", kFork},
      {"Receiver Id;Sender Id\nq;p\nr;p\np;q\n", kWarning, "going by the header",
       "--from 'Sender Id' --to 'Receiver Id'", kFork},
      {"FromNode\tToNode\n1\t2\n1\t3\n2\t1\n", kWarning, "--no-header",
       "--from FromNode --to ToNode", kNumbers},
      {"Forum.id|Forum.id\n1|2\n1|3\n2|1\n", kError, "unknown header", "--skip 1 --columns from,to",
       kNumbers},
      {"person,friend\n" + kFork, kWarning, "looks like a header", "--skip 1 --columns from,to",
       kFork},
      {"0,1\n" + kFork, kWarning, "looks like a header", "--skip 1 --columns from,to", kFork},
      {"left,right\nx1,x2\nx3,x4\n", kWarning, "looks like a header", "--skip 1 --columns from,to",
       "x1,x2\nx3,x4\n"},
      {"s,t\n" + kFork, kWarning, "looks like a header", "--no-header", "s,t\n" + kFork},
      {"from to\n1 p q\n2 p r\n3 q p\n", kError, "start with their number",
       "--skip 1 --columns _,from,to", kFork},
      {"#target,source\nq,p\nr,p\np,q\n", kWarning, "this comment names", "--columns to,from",
       kFork},
      {"#REF!,2\n" + kNumbers, kWarning, "passed over as a comment", "--skip 1", kNumbers},
      {"#tag,p\n" + kFork, kWarning, "passed over as a comment", "--skip 1", kFork},
  });
}

TEST_CASE("a column that is passed over, and fits better") {
  check_examples({
      {"from,to,amountUsd\n" + kWeightedFork, kWarning, "every link weighs 1", "--weight amountUsd",
       kWeightedFork},
      {"from,to,value\n" + kWeightedFork, kWarning, "\"value\" was passed over", "--weight _",
       kFork},
      {"from,to,year\n" + kWeightedFork, kRead, "every link weighs 1", "", kFork},
      {kWeightedFork, kWarning, "column 3 was passed over", "--columns from,to,weight",
       kWeightedFork},
      {"p q {'weight': 2}\np r {'weight': 1}\nq p {}\n", kError, "line 3: 3 fields", "--ragged",
       ""},
      {"p q {'weight': 2}\n", kWarning, "write weights as a column", "--columns from,to", "p,q\n"},
      {"Source,Destination,Target\np,q,_top\np,r,_top\nq,p,_self\n", kWarning,
       "\"Target\" is read as the target", "--to Destination", kFork},
      {"p binds q\np binds r\nq blocks p\n", kWarning, "column 2 is read as the target",
       "--columns from,_,to", kFork},
      {"p is q\nr is s\n", kWarning, "column 3 could hold ids", "--columns from,_,to",
       "p,q\nr,s\n"},
      {"e1,p,q\ne2,p,r\ne3,q,p\n", kWarning, "column 1 is read as the source",
       "--columns _,from,to", kFork},
      {"p,q,likes\np,r,likes\nq,p,knows\n", kRead, "1 further column", "", kFork},
  });
}

TEST_CASE("what a file says about itself") {
  const std::string both_ways = "1,2\n2,1\n2,3\n3,2\n3,3\n";
  check_examples({
      {"% sym unweighted\n% 3 3 3\n1 2\n2 3\n3 3\n", kRead, "it says sym", "", both_ways},
      {"% asym posweighted\n1\t2 7 100 \n1\t3 2 101 \n2\t1 1 102 \n", kRead, "", "",
       kWeightedNumbers},
      {"% sym positive\n1 2 3\n1 3 1\n", kRead, "it says sym", "", "1,2,3\n2,1,3\n1,3,1\n3,1,1\n"},
      {"% asym unweighted\n1 2 1 100\n1 3 1 101\n2 1 1 102\n", kRead, "", "", kNumbers},
      {"% asym posweighted\n1 2\n1 3\n2 1\n", kError, "has no weight", "--columns from,to",
       kNumbers},
      {"% asym signed\n1 2 1\n1 3 -1\n", kError, "line 3: the weight \"-1\" is negative", "", ""},
      {"% asym dynamic\n1 2 +1\n", kError, "add and remove", "", ""},
      {"% bip unweighted\n1 1\n", kError, "says bip", "", ""},
      {"# Undirected graph\n1 2\n2 3\n3 3\n", kWarning, "line 1: an undirected", "--undirected",
       both_ways},
      {"Source,Target,Type\n1,2,Undirected\n", kWarning, "line 2: an undirected", "--directed",
       "1,2\n"},
      {"%%MatrixMarket matrix coordinate pattern symmetric\n3 3 3\n1 2\n1 3\n2 1\n", kError,
       "both triangles", "--directed", kNumbers},
      {"4 4 3\n1 2 7\n1 3 2\n2 1 1\n", kWarning, "the sizes of a graph",
       "--skip 1 --columns from,to", kNumbers},
      {"3 3\n1 2\n1 3\n2 1\n", kWarning, "the sizes of a graph", "--skip 1 --columns from,to",
       kNumbers},
      {"3 3 3\n1 2\n1 3\n2 1\n", kError, "a title or gives sizes", "", ""},
  });
}

TEST_CASE("ids that are missing, or spelled in two ways") {
  check_examples({
      {"from,to\np,q\nq,\np,r\nq,p\n", kError, "line 3: the \"to\" field is empty",
       "--skip-missing", kFork},
      {"from,to,weight\np,s,\n" + kWeightedFork, kError, "line 2: the weight is empty",
       "--skip-missing", kWeightedFork},
      {"from,to\n\"p\",\"q\"\n\"q\",NA\n\"q\",\"r\"\n", kWarning, "unquoted among quoted ids",
       "--missing NA --skip-missing", "p,q\nq,r\n"},
      {"from,to\n\"p\",\"q\"\n\"q\",.\n", kWarning, "unquoted among quoted ids",
       "--missing . --skip-missing", "p,q\n"},
      {"from\tto\n1\t2\n1\t3\n\\N\t1\n2\t1\n", kWarning, "line 4", "--missing '\\N' --skip-missing",
       kNumbers},
      {"from,to\n" + kFork + "q,?\n", kWarning, "line 5", "--missing '?' --skip-missing", kFork},
      {"from,to,weight\np,s,NA\n" + kWeightedFork, kError, "line 2", "--missing NA --skip-missing",
       kWeightedFork},
      {"from,to\nZA,NA\n", kWarning, "may stand for a missing one", "--missing ''", "ZA,\"NA\"\n"},
      {"from,to\n0xab,0xcd\n0xCd,0xef\n", kWarning, "\"0xCd\" and \"0xcd\"", "--fold-case",
       "0xab,0xcd\n0xcd,0xef\n"},
      {"from,to\nPolish,polish\n", kWarning, "differ only in case", "--keep-case",
       "Polish,polish\n"},
      {"from,to,account\np,q,Ann\np,r,ann\nq,p,ann\n", kWarning, "differ only in case",
       "--fold-case", kFork},
  });
}

TEST_CASE("quotes, widths and encodings") {
  check_examples({
      {"from\tto\ttext\np\tq\t\"so\np\tr\tx\nq\tp\tthere\"\n", kWarning,
       "line 2: a quoted field takes in", "--no-quotes", kFork},
      {"from,to,text\np,q,\"a,b\nc,d,e\"\np,r,\nq,p,\n", kWarning, "takes in lines", "--quotes",
       kFork},
      {"from,to,text\np,q,\"two\nlines\"\np,r,\nq,p,\n", kRead, "", "", kFork},
      {"p\tA_\"B\"\tlink\np\tq\tlink\n", kRead, "", "", "p,\"A_\"\"B\"\"\"\np,q\n"},
      {"\"A\"_B\tp\np\tq\n", kError, "a stray quote", "--no-quotes", "\"\"\"A\"\"_B\",p\np,q\n"},
      {"from,to,x,y\np,q,a,b\np,r,a\nq,p\n", kWarning, "line 3: fewer fields", "--ragged", kFork},
      {"from,to\np,q\np,r,extra\nq,p\n", kError, "line 3: 3 fields", "--ragged", kFork},
      {"from,to\n" + kFork + "total\n", kError, "line 5: 1 field", "--ragged --skip-missing",
       kFork},
      {"New York|Rome\nSan Remo|Rome\n", kWarning, "bars fit too", "--delimiter '|'",
       "New York,Rome\nSan Remo,Rome\n"},
      {"from,to\np,caf\xe9\n", kError, "is not UTF-8", "--encoding windows-1252", "p,café\n"},
      {"p\0,\0q\0\n\0"s, kError, "it is binary, or text", "utf-16le", ""},
      {"\xff\xfep\0,\0q\0\n\0"s, kError, "UTF-16", "--encoding utf-16", "p,q\n"},
  });
}

TEST_CASE("numbers that are large, or written in another way") {
  check_examples({
      {"from;to;weight\np;q;2.500\np;r;400\n", kWarning, "may be 2500", "--decimal comma",
       "p,q,2500\np,r,400\n"},
      {"from;to;weight\np;q;2.125\np;r;1\n", kWarning, "may be 2125", "--decimal point",
       "p,q,2.125\np,r,1\n"},
      {"from\tto\tweight\np\tq\t2.500\np\tr\t400\n", kWarning, "may be 2500", "--decimal comma",
       "p,q,2500\np,r,400\n"},
      {"from;to;weight\np;q;2.500\np;r;0.4\n", kRead, "", "", "p,q,2.5\np,r,0.4\n"},
      {"from;to;weight\np;q;2.500\np;r;0,4\n", kRead, "as with --decimal comma", "",
       "p,q,2500\np,r,0.4\n"},
      {"from,to,weight\np,q,\"2,500.5\"\np,r,4\n", kRead, "as with --decimal point", "",
       "p,q,2500.5\np,r,4\n"},
      {"from,to,weight\np,q,\"2,500\"\np,r,4\n", kError, "decimal mark", "--decimal point",
       "p,q,2500\np,r,4\n"},
      {"i,j,v\np,q,40000000000000000000\np,r,5000000000000000000\n", kRead,
       "all weights are doubles", "", "p,q,4e19\np,r,5e18\n"},
      {"i,j,v\np,q,12000000000000000000\np,r,7000000000000000000\n", kRead,
       "all weights are doubles", "", "p,q,12e18\np,r,7e18\n"},
  });

  // Each vertex's total fits, so they stay exact.
  const Shell shell;
  shell.write("f", "i,j,v\np,q,12000000000000000000\nq,p,12000000000000000000\n");
  CHECK(shell.run("linkrank rank f").err == "");
}

TEST_CASE("other formats are refused by name") {
  for (const auto& [bytes, words] : {
           std::pair{"<?xml version=\"1.0\"?>\n<graphml/>\n", "XML"},
           {"<!DOCTYPE html>\n<html>\n", "a web page"},
           {"{\"source\": 1, \"target\": 2}\n{\"source\": 2, \"target\": 3}\n", "JSON"},
           {"[\n  [1, 2],\n  [2, 3]\n]\n", "JSON"},
           {"graph [\n  directed 1\n]\n", "GML"},
           {"digraph g {\n  a -> b\n}\n", "Graphviz's DOT"},
           {"*Vertices 2\n*Arcs\n1 2\n", "a Pajek network"},
           {"c roads\np sp 2 1\na 1 2 5\n", "DIMACS"},
           {",x,y\nx,0,4\ny,1,0\n", "an adjacency matrix"},
           {",1,2\n1,0,4\n2,1,0\n", "an adjacency matrix"},
           {"name\tx\ty\nx\t\t4\ny\t1\t\n", "an adjacency matrix"},
           {"\"x\" \"y\"\n\"x\" 0 4\n\"y\" 1 0\n", "an adjacency matrix"},
       }) {
    check_examples({{bytes, kError, ("f: it seems to be "s + words).c_str(),
                     "linkrank reads one link a row"}});
  }
}

}  // namespace
}  // namespace linkrank::test
