// Files that ask for more than there is.
#include <doctest/doctest.h>

#include "tests/cli/samples.h"
#include "tests/cli/shell.h"

namespace linkrank::test {
namespace {

using doctest::Contains;

// A sanitizer's own memory is many times the program's, and it cannot start under ulimit -v.
#ifdef LINKRANK_CLI_IS_SANITIZED
constexpr bool kSanitized = true;
#else
constexpr bool kSanitized = false;
#endif

// `start`, and then `piece` for 256 MiB.
std::string bomb(const std::string& start, const std::string& piece) {
  std::string run;
  while (run.size() < 1 << 20) run += piece;
  run = gzipped(run);
  std::string packed = gzipped(start);
  for (int count = 0; count < 256; ++count) packed += run;
  return packed;
}

TEST_CASE("under a limit of 64M, no file takes 200 MB") {
  const Shell shell;
  for (const auto& [bytes, words] : {
           std::pair{bomb("", ","), "line 1: the row is longer than the limit"},
           {bomb("a,b\n", ","), "line 2: the row is longer than the limit"},
           {bomb("a,b\n", std::string(1 << 20, ',') + '\n'),
            "line 2: the row has more than the limit"},
           {bomb("a,b\nc,\"", "x\n"), "line 2: the row is longer than the limit"},
           {bomb("", "1,2\n"), "memory limit"},
           {bomb("from,to,weight\n", "a,b,1\n"), "memory limit"},
           {bomb("%%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n", "2 1\n"),
            "memory limit"},
           {bomb(words({4'000'000'000}), "\1a" + words({0})), "memory limit"},
           {bomb("PAR1\x15", "x"), "memory limit"},
       }) {
    shell.write("f", bytes);
    const Outcome outcome = shell.run("linkrank rank f --memory-limit 64M --threads 64");
    CHECK(outcome.status == 1);
    CHECK(outcome.err.starts_with("linkrank: error: f: "));
    CHECK(outcome.err.c_str() == Contains(words));
    if (!kSanitized) CHECK(outcome.peak_kibibytes * 1024 < 200'000'000);
  }
}

TEST_CASE("a small file fits a small limit") {
  const Shell shell;
  shell.write("f", gzipped("a,b\nb,c\n"));
  CHECK(root_of(shell, "f --memory-limit 1M") == root_of(shell, "f"));
}

TEST_CASE("a limit of the process is named, with the file" * doctest::skip(kSanitized)) {
  const Shell shell;
  shell.write("f", bomb("from,to\n", "a,b\n"));
  check_refused(shell, "ulimit -v 600000; linkrank rank f --threads 1", 1, "f: out of memory");
}

}  // namespace
}  // namespace linkrank::test
