// What the command line writes: to files, to pipes and to terminals.
#include <doctest/doctest.h>

#include <algorithm>
#include <csignal>
#include <filesystem>

#include "tests/cli/shell.h"

namespace linkrank::test {
namespace {

using doctest::Contains;
using Names = std::set<std::string>;

constexpr auto kCycle = "from,to\ny,x\nx,y\n";
constexpr auto kCycleRanks = "id,rank\nx,0.5\ny,0.5\n";
constexpr auto kEraseLine = "\r\033[K";

std::string isolated_vertices(const std::string& count) {
  return "%%MatrixMarket matrix coordinate pattern general\n" + count + ' ' + count + " 0\n";
}

TEST_CASE("every output shows the user's ids, and standard output holds one thing") {
  const Shell shell;
  shell.write("links", kCycle);
  const Outcome table = shell.run("linkrank rank links");
  CHECK(table.out.starts_with("#  rank  id\n1  0.5   x\n2  0.5   y\n\nvertices     2\n"));
  CHECK(table.out.c_str() == Contains("Merkle root"));
  CHECK(table.err.empty());
  CHECK(shell.output_of("linkrank rank links --output -") == kCycleRanks);

  const Outcome to_file = shell.run("linkrank rank links --output ranks");
  CHECK(to_file.out.empty());
  CHECK(to_file.err.c_str() == Contains("Merkle root"));
  CHECK(shell.read("ranks") == kCycleRanks);
  CHECK(shell.run("linkrank rank links --output ranks --quiet").err.empty());
  CHECK(shell.run("linkrank rank links --verbose").err.c_str() == Contains(" s parsing\n"));

  CHECK(shell.output_of("linkrank rank links --output both --json").c_str() ==
        Contains("\"id\": \"x\""));
  CHECK(shell.read("both") == kCycleRanks);
}

// The field that --output writes for an id, which is given as a field too.
std::string written(const std::string& field, const std::string& flags = "") {
  const Shell shell;
  shell.write("links", "from,to\n" + field + ',' + field + '\n');
  const std::string rows = shell.output_of("linkrank rank links --damping 0 --output - " + flags);
  REQUIRE((rows.starts_with("id,rank\n") && rows.ends_with(",1\n")));
  return rows.substr(8, rows.size() - 11);
}

TEST_CASE("ids are written as CSV needs") {
  for (const std::string field : {"\"a,b\"", "\"a\"\"b\"", "\"a\r\nb\"", "\" a\"", "\"# a\"",
                                  "\"a;b\"", "a b", "é", "007", "-7", "a=b", "'a", "\033[2J"}) {
    CHECK(written(field) == field);
  }
}

TEST_CASE("ids that a spreadsheet would run are escaped, with a note and a way out") {
  for (const std::string id : {"=1+1", "+1", "-a", "@a", "'=a"}) {
    CHECK(written(id) == '\'' + id);
    CHECK(written(id, "--no-formula-escape") == id);
  }
  CHECK(written("\"=A(1,2)\"") == "\"'=A(1,2)\"");
  CHECK(written("\"\t=1\"") == "\"'\t=1\"");
  CHECK(written("\" =1\"") == "' =1");

  const Shell shell;
  shell.write("links", "from,to\n=a,b\n");
  CHECK(
      shell.run("linkrank rank links --output ranks --quiet").err.c_str() ==
      Contains("put ' before 1 id that a spreadsheet would run as a formula; --no-formula-escape"));
  CHECK(shell.output_of("linkrank rank links --json").c_str() == Contains("\"=a\""));
}

TEST_CASE("no id can steer a terminal") {
  const Shell shell;
  shell.write("links",
              "from,to\n\033]0;x\a,\xc2\x9b"
              "2J\n");
  shell.write("bad", "from,to,weight\na,b,\033]0;x\a\n");
  for (const std::string arguments : {"links", "links --json", "links --output -", "bad"}) {
    CAPTURE(arguments);
    const std::string shown = TerminalRun(shell, "linkrank rank --quiet " + arguments).finish().out;
    CHECK(shown.c_str() == Contains("\\u001b]0;x\\u0007"));
    CHECK(shown.find_first_of("\033\a\x9b") == std::string::npos);
  }
}

TEST_CASE("a failure leaves the old output as it was, and nothing else") {
  const Shell shell;
  shell.write("ranks", "old");
  shell.write("bad", "from,to\na\n");
  shell.write("large", isolated_vertices("10000"));
  CHECK(shell.run("linkrank rank bad --output ranks").status == 1);
  CHECK(shell.run("linkrank rank bad --output new").status == 1);
  for (const std::string name : {"ranks", "new", "new.parquet", "new.arrow", "new.gz"}) {
    const Outcome outcome = shell.run("ulimit -f 8; linkrank rank large --output " + name);
    CHECK(outcome.status == 1);
    CHECK(outcome.err.c_str() == Contains("File too large"));
  }
  CHECK(shell.read("ranks") == "old");
  CHECK(shell.files() == Names{"bad", "large", "ranks"});
}

TEST_CASE("an input without links leaves the old output as it was") {
  const Shell shell;
  shell.write("ranks", "old");
  for (const char* bytes : {"", "from,to\n", "# nothing\n"}) {
    shell.write("links", bytes);
    check_refused(shell, "linkrank rank links --output ranks", 1, "ranks is left as it was");
  }
  CHECK(shell.read("ranks") == "old");
  CHECK(shell.output_of("linkrank rank links --output new && cat new") == "id,rank\n");
}

TEST_CASE("--output goes by the extension, or says that it does not") {
  const Shell shell;
  shell.write("links", kCycle);
  CHECK(shell.output_of("linkrank rank links --output r.csv.gz && gzip -dc r.csv.gz") ==
        kCycleRanks);
  CHECK(shell.output_of("linkrank rank links --output r.tsv && cat r.tsv") ==
        "id\trank\nx\t0.5\ny\t0.5\n");
  CHECK(shell.output_of("linkrank rank links --output r.zst && cat r.zst")
            .starts_with("\x28\xb5\x2f\xfd"));
  CHECK(shell.run("linkrank rank links --output r.json --quiet").err.c_str() ==
        Contains("r.json: this is written as CSV"));
  CHECK(shell.read("r.json") == kCycleRanks);
}

TEST_CASE("an output that cannot be written is an error, found early if it can be") {
  const Shell shell;
  shell.write("links", kCycle);
  for (const auto& [arguments, words] : {
           std::pair{"absent --output no/ranks", "cannot write no/ranks: No such file"},
           {"absent --output .", "it is a directory"},
           {"links --output ./links", "would replace the input"},
           {"- --output links <links", "would replace the input"},
           {"links --output /dev/full", "No space left"},
           {"links --json >/dev/full", "cannot write standard output"},
       }) {
    const Outcome outcome = shell.run(std::string("linkrank rank ") + arguments);
    CHECK(outcome.status == 1);
    CHECK(outcome.err.c_str() == Contains(words));
  }
  CHECK(shell.read("links") == kCycle);
}

TEST_CASE("--output keeps permissions, symbolic links, pipes and what a redirection appends to") {
  namespace fs = std::filesystem;
  const Shell shell;
  shell.write("links", kCycle);
  shell.write("ranks", "old");
  shell.write("log", "old\n");
  shell.output_of("chmod 604 ranks && ln -s ranks latest && linkrank rank links --output latest");
  CHECK(fs::is_symlink(shell.path("latest")));
  CHECK(shell.read("ranks") == kCycleRanks);
  CHECK(fs::status(shell.path("ranks")).permissions() == fs::perms(0604));

  shell.output_of("umask 027; linkrank rank links --output new");
  CHECK(fs::status(shell.path("new")).permissions() == fs::perms(0640));
  CHECK(shell.output_of("mkfifo pipe; cat pipe & linkrank rank links --output pipe; wait") ==
        kCycleRanks);
  shell.output_of("linkrank rank links --output /dev/stdout >>log");
  CHECK(shell.read("log") == std::string("old\n") + kCycleRanks);
  shell.output_of("echo old >log; linkrank rank links --output /dev/fd/3 3>>log");
  CHECK(shell.read("log") == std::string("old\n") + kCycleRanks);
  shell.output_of("linkrank rank links --output /dev/stderr 2>log");
  CHECK(shell.read("log").starts_with(kCycleRanks + std::string("vertices")));
}

TEST_CASE("a long ranking shows a bar on a terminal, and Ctrl-C ends it and takes the bar away") {
  const Shell shell;
  shell.write("links", "from,to\na,b\nb,a\nc,a\n");
  TerminalRun run(shell,
                  "exec linkrank rank links --damping 0.999999999999 --tolerance 1e-300 "
                  "--max-iterations 1000000000000 --output ranks");
  REQUIRE(run.wait_until_shown("s: ranking [...................."));
  const Outcome outcome = run.finish(SIGINT);
  CHECK(outcome.status == -SIGINT);
  CHECK(outcome.out.ends_with(kEraseLine));
  CHECK(shell.files() == Names{"links"});
}

TEST_CASE("Ctrl-C ends a wait for input") {
  const Shell shell;
  TerminalRun run(shell, "mkfifo silent; exec linkrank rank silent");
  REQUIRE(run.wait_until_shown("s: reading"));
  CHECK(run.finish(SIGINT).status == -SIGINT);
}

TEST_CASE("Ctrl-C while writing leaves the old output as it was, and nothing else") {
  const Shell shell;
  shell.write("large", isolated_vertices("3000000"));
  shell.write("ranks", "old");
  const pid_t process = shell.start("exec linkrank rank large --output ranks");
  while (shell.files().size() == 2 && shell.read("../err").empty()) {
  }
  kill(process, SIGINT);
  const int status = shell.wait_for(process).status;
  CHECK(shell.files() == Names{"large", "ranks"});

  // On a busy machine the signal can come too late, and then the new file must be whole.
  const std::string ranks = shell.read("ranks");
  CHECK(((status == -SIGINT && ranks == "old") || std::ranges::count(ranks, '\n') == 3000001));
}

}  // namespace
}  // namespace linkrank::test
