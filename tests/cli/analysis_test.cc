// The centralities, --dangling and `linkrank explain`.
#include <cmath>

#include "tests/cli/shell.h"
#include "tests/support/devices.h"

namespace linkrank::test {
namespace {

using nlohmann::json;

constexpr auto kLinks = "from,to\nann,bob\ncy,bob\nbob,di\nbob,ann\ned,bob\n";

TEST_ON_DEVICES("each model gives a receipt that verifies, and can start from its own output") {
  const Shell shell(device);
  shell.write("links", kLinks);
  shell.write("sinks", "id\ned\n");
  for (const std::string model : {"katz --alpha 0.25", "eigenvector", "authorities", "hubs"}) {
    INFO(model);
    const json result = ranked(shell, "links --receipt r --output ranks --model " + model);
    CHECK(result["top"][0]["id"] == (model == "hubs" ? "ann" : "bob"));
    CHECK(!result.contains("damping"));
    CHECK(result.contains("alpha") == model.starts_with("katz"));
    CHECK(shell.output_of("linkrank verify r links --ranks ranks").starts_with("verified"));
    CHECK(ranked(shell, "links --start ranks --model " + model)["converged"] == true);
  }
  CHECK(root_of(shell, "links --dangling sinks --receipt r") != root_of(shell, "links"));
  CHECK(shell.output_of("linkrank verify r links --dangling sinks").starts_with("verified"));
  check_refused(shell, "linkrank verify r links", 1, "made with --dangling");
  shell.write("sinks", "id\ncy\n");
  check_refused(shell, "linkrank verify r links --dangling sinks", 1, "dangling vertices");
}

TEST_CASE("flags that a model has no use for, and a Katz that diverges, are refused") {
  const Shell shell;
  shell.write("links", kLinks);
  check_refused(shell, "linkrank rank links --alpha 0.1", 2, "--alpha needs --model katz");
  check_refused(shell, "linkrank rank links --model hubs --damping 0.5", 2, "--damping needs");
  check_refused(shell, "linkrank rank links --model katz --dangling links", 2, "--dangling needs");
  check_refused(shell, "linkrank rank links --model katz --alpha 1.1", 1, "alpha is 1.1");
  check_refused(shell, "linkrank explain links --model hubs --id bob", 2, "explain needs");
  check_refused(shell, "linkrank explain links --id zed", 1, "\"zed\" is not a vertex of links");
}

TEST_ON_DEVICES("explain shows where a rank comes from") {
  const Shell shell(device);
  shell.write("links", kLinks);
  const json why = json::parse(shell.output_of("linkrank explain links --id bob --top 2 --json"));
  CHECK(why["rank"] == ranked(shell, "links")["top"][0]["rank"]);
  CHECK(why["in_links"] == 3);
  CHECK((why["top"][0]["id"] == "ann" && why["top"][1]["id"] == "cy"));
  double sum = 0;
  for (const json& part : {why["top"][0]["part"], why["top"][1]["part"], why["from_others"],
                           why["teleported"], why["from_dangling"]}) {
    sum += part.get<double>();
  }
  CHECK(std::fabs(sum - why["rank"].get<double>()) < 1e-8);
  const std::string table = shell.output_of("linkrank explain links --id bob --top 1");
  for (const char* words :
       {"bob has rank 0.", "ann\n", "(2 other in-links)", "0.03 ", "(teleporting)"}) {
    CHECK(table.find(words) != std::string::npos);
  }
}

}  // namespace
}  // namespace linkrank::test
