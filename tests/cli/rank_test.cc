// What `linkrank rank` computes, and what it refuses. Ranks and roots come from an independent
// implementation of both models in NumPy.
#include <nlohmann/json.hpp>

#include "tests/cli/samples.h"
#include "tests/cli/shell.h"
#include "tests/support/devices.h"

namespace linkrank::test {
namespace {

using doctest::Contains;
using nlohmann::json;

constexpr auto kWeighted = "from,to,weight\na,b,5\na,c,1\nb,c,2\nc,a,7\nd,c,3\na,b,1\nc,e,1\n";
constexpr auto kWeightedRoot = "5c3dd1b66110da06eb6ecf6e311828d96aeedbd319bc202262e5a5cb8dcc406e";
constexpr auto kSeededRoot = "b8011fa91a56408988de28abfdc0222d4f2b02f089ef7b0ec8f5be2924cd72df";
constexpr auto kAccounts =
    "from,to,account\na,b,ann\na,c,bob\nb,c,ann\nc,a,bob\nd,c,ann\na,b,bob\na,d,ann\na,b,ann\n";
constexpr auto kStakedRoot = "43feaddeba9d778c27eb3a73344ea69718f0f5ce1a2b7def673ce8b4599ee4cf";

TEST_ON_DEVICES("pagerank is the default model, and --json says how it went") {
  const Shell shell(device);
  shell.write("links", kWeighted);
  const json result = ranked(shell, "links --top 2");
  CHECK(result.at("model") == "pagerank");
  CHECK(result.at("vertices") == 5);
  CHECK(result.at("links") == 7);
  CHECK(result.at("pairs") == 6);
  CHECK(result.at("iterations") == 75);
  CHECK(result.at("converged") == true);
  CHECK(result.at("device") == (device == LINKRANK_GPU ? "gpu" : "cpu"));
  CHECK(result.at("merkle_root") == kWeightedRoot);
  CHECK(result.at("top") == json{{{"id", "c"}, {"number", 2}, {"rank", 0.33232922822110456}},
                                 {{"id", "a"}, {"number", 0}, {"rank", 0.29054660641499014}}});
  CHECK(ranked(shell, "links --top 99").at("top").size() == 5);
}

TEST_ON_DEVICES("weights, repeats, seeds and parameters reach the model") {
  const Shell shell(device);
  shell.write("links", kWeighted);
  shell.write("seeds", "id,weight\nd,3\nb,1\n");
  shell.write("tenths", "a b .5\na c .1\nb c .2\nc a .7\nd c .3\na b .1\nc e .1\n");
  CHECK(root_of(shell, "links --columns from,to") ==
        "9ac9c48d4b1a40286372859e770bd49c22aabe9f89249892cdeb0cc6a7442819");
  CHECK(root_of(shell, "links --repeats replace") ==
        "b34ba4ee3833b834abdc29d66aa84adc7151ca94cd23fe7e80c3cbac4d94f743");
  CHECK(root_of(shell, "links --damping 0.5 --tolerance 1e-3") ==
        "1e8a50c23135a37efdf01b71bc9acf416defa0c7eb55eddb4b839962084b64ef");
  CHECK(root_of(shell, "links --seeds seeds") == kSeededRoot);
  CHECK(ranked(shell, "tenths --columns from,to,weight").at("top").at(1).at("rank") ==
        0.29054660641499025);
}

TEST_ON_DEVICES("stakes count per account, per link or not at all; idle accounts do no harm") {
  const Shell shell(device);
  shell.write("links", kAccounts);
  shell.write("stakes", "account,stake\nidle,5\nbob,70\nann,1000\n");
  const json result = ranked(shell, "links --model cyber --stakes stakes");
  CHECK(result.at("merkle_root") == kStakedRoot);
  CHECK(result.at("links") == 7);
  CHECK(result.at("links_read") == 8);
  CHECK(root_of(shell, "links --model cyber --stakes stakes --stakes-per-link") ==
        "f0e5ea3c4e0766097aa6df05bac1ac69fbb98ae539ca4b1ae33b85bc3688a3c5");
  CHECK(root_of(shell, "links --model cyber") ==
        "758b6a7ee78a9821132619482f1c49588baddf41e93cfb5fb4b53cce4a2bd681");
  CHECK(shell.run("linkrank rank links").err.c_str() == Contains("no --stakes"));
}

TEST_ON_DEVICES("every format gives the same root for the same numbering") {
  const Shell shell(device);
  shell.write("links.gz", gzipped(kWeighted));
  CHECK(root_of(shell, "- --threads 7 <links.gz") == kWeightedRoot);
  CHECK(shell.output_of("cat links.gz | linkrank rank -").c_str() == Contains(kWeightedRoot));

  // By bytes, 10 and 100 would come before 9.
  shell.write("integers", "i j v\n-5 9 5\n-5 10 1\n9 10 2\n10 -5 7\n20 10 3\n-5 9 1\n10 100 1\n");
  shell.write("seeds", "20 3\n9 1\n");
  CHECK(root_of(shell, "integers --seeds seeds") == kSeededRoot);

  shell.write("matrix",
              "%%MatrixMarket matrix coordinate integer general\n5 5 7\n"
              "1 2 5\n1 3 1\n2 3 2\n3 1 7\n4 3 3\n1 2 1\n3 5 1\n");
  shell.write("seeds", "4 3\n2 1\n");
  CHECK(root_of(shell, "matrix --seeds seeds") == kSeededRoot);
  CHECK(ranked(shell, "matrix").at("top").at(0).at("id") == "3");

  shell.write("graph", exported_ids({{"w", 3}, {"x", 2}, {"y", 1}, {"z", 0}}) +
                           words({8, 0,  1, 900, 0,   2, 17, 1,  2, 900, 2,
                                  0, 17, 3, 2,   900, 0, 1,  17, 0, 3,   900}));
  shell.write("stakes", "account,stake\n17,70\n900,1000\n");
  const Outcome outcome = shell.run("linkrank rank graph --model cyber --stakes stakes --json");
  CHECK(outcome.err.c_str() == Contains("warning: graph: it claims 8 links and holds 7"));
  CHECK(json::parse(outcome.out).at("merkle_root") == kStakedRoot);
  CHECK(json::parse(outcome.out).at("top").at(0).at("id") == "x");
}

TEST_ON_DEVICES("integer ids are numbered alike, whether they lie close together or far apart") {
  const Shell shell(device);
  constexpr long kLinks = 200000, kSpan = 150001;
  const auto ranked_from = [&](long lowest, long step) {
    std::string text = "from,to\n";
    for (long link = 0; link < kLinks; ++link) {
      text += std::to_string(lowest + link * link % kSpan * step) + ',' +
              std::to_string(lowest + (kSpan - 1 - link % 1009 * 3) * step) + '\n';
    }
    shell.write("links", text);
    const json result = ranked(shell, "links --threads 3 --max-iterations 3");
    const json& top = result.at("top").at(0);
    return std::pair(result.at("merkle_root"),
                     (std::stol(top.at("id").get<std::string>()) - lowest) / step);
  };
  const auto far_apart = ranked_from(0, 1L << 32);
  CHECK(ranked_from(INT32_MIN, 28000) == far_apart);
  for (const long lowest : {0L, -1000L, long{INT32_MIN}, INT32_MAX - kSpan + 1}) {
    CHECK(ranked_from(lowest, 1) == far_apart);
  }
}

TEST_CASE("a file of many chunks gives one root with any number of threads") {
  const Shell shell;
  std::string text = "from,to\n";
  for (long link = 0; link < 40000; ++link) {
    text.append("\"Qm\n").append(std::to_string(link * link % 9973)).append(90, 'x');
    text.append("\",Qm").append(std::to_string(link % 1009)).append("\n");
  }
  shell.write("links", text);
  const json result = ranked(shell, "links --threads 1");
  CHECK(result.at("links") == 40000);
  CHECK(result.at("vertices") == 9974 / 2 + 1009);
  CHECK(ranked(shell, "links --threads 7") == result);
}

TEST_CASE("among many ids, any number of threads name the first two that differ only in case") {
  const Shell shell;
  std::string text = "from,to\n";
  for (int id = 100'000; id < 300'000; ++id) text += "hub,page" + std::to_string(id) + "\n";
  for (int id = 299'999; id > 200'000; id -= 1000) text += "hub,Page" + std::to_string(id) + "\n";
  shell.write("links", text);
  for (const std::string threads : {"1", "2", "7"}) {
    CHECK(shell.run("linkrank rank links --threads " + threads).err.c_str() ==
          doctest::Contains("\"Page200999\" and \"page200999\" differ only in case"));
  }
}

TEST_ON_DEVICES("a link whose only account has no stake still is an in-link") {
  const Shell shell(device);
  shell.write("links", "from,to,account\na,b,ann\n");
  shell.write("stakes", "account,stake\nann,0\n");
  CHECK(shell.output_of("linkrank rank links --model cyber --stakes stakes --output -") ==
        "id,rank\na,0.07500000000000001\nb,0.10687500000000001\n");
}

TEST_ON_DEVICES("a star whose last vertices have no in-links") {
  const Shell shell(device);
  shell.write("links", "1,0\n2,0\n3,0\n");
  CHECK(root_of(shell, "links") ==
        "888a04f257f501367f94f8537cf405a9ce01d48902236f9af463e652c723c4f3");
}

TEST_CASE("ids that start at 1 leave no vertex 0, and a link given three times weighs 3") {
  const Shell shell;
  shell.write("repeated", "1,2\n1,2\n1,2\n1,3\n");
  shell.write("weighted", "i,j,v\n1,2,3\n1,3,1\n");
  shell.write("once", "1,2\n1,3\n");
  CHECK(ranked(shell, "repeated").at("vertices") == 3);
  CHECK(root_of(shell, "repeated") == root_of(shell, "weighted"));
  CHECK(root_of(shell, "repeated") != root_of(shell, "once"));
  CHECK(root_of(shell, "repeated --repeats replace") == root_of(shell, "once"));
}

TEST_ON_DEVICES("an id of one character among content ids is an ordinary vertex") {
  const Shell shell(device);
  const std::string a = "Qm" + std::string(44, 'a'), b = "Qm" + std::string(44, 'b');
  shell.write("mixed", a + ",1\n" + b + ",1\n1," + a + '\n');
  shell.write("plain", "b,a\nc,a\na,b\n");
  CHECK(ranked(shell, "mixed").at("top").at(0).at("id") == "1");
  CHECK(root_of(shell, "mixed") == root_of(shell, "plain"));
}

TEST_ON_DEVICES("a capped run gives its ranks, and a warning") {
  const Shell shell(device);
  shell.write("path", "a,b\nb,c\nc,d\nd,e\ne,f\nf,g\ng,h\nh,i\ni,j\n");
  const Outcome outcome = shell.run("linkrank rank path --max-iterations 2 --json --quiet");
  CHECK(outcome.status == 0);
  CHECK(outcome.err.starts_with("linkrank: warning: not converged after 2 iterations"));
  CHECK(json::parse(outcome.out).at("converged") == false);
  CHECK(json::parse(outcome.out).at("merkle_root") ==
        "ffaebae475af85d3bada51cb6e3b64b3a77057fbf02cb5f5c30dc1d96e0f4ce0");
  CHECK(ranked(shell, "path --max-iterations 010 --tolerance 0").at("iterations") == 10);
}

TEST_ON_DEVICES("no links give an empty ranking, and a warning") {
  const Shell shell(device);
  const Outcome outcome = shell.run("linkrank rank - --output -");
  CHECK(outcome.status == 0);
  CHECK(outcome.out == "id,rank\n");
  CHECK(outcome.err.c_str() == Contains("warning: standard input: it holds no links"));
  CHECK(root_of(shell, "-") == "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
}

TEST_CASE("bad files exit with 1, and name the cause in the user's ids") {
  const Shell shell;
  shell.write("links", kAccounts);
  shell.write("integers", "from,to\n0,7\n");
  shell.write("ragged", "from,to\na,b\nc\n");
  shell.write("heavy", "i,j,v\n7,0,1e308\n7,1,1e308\n");
  shell.write("ann", "account,stake\nann,1\n");
  shell.write("huge", "account,stake\nann,18446744073709551615\nbob,18446744073709551615\n");
  shell.write("seeds", "id,weight\n7,1\n007,1\n");
  shell.write("twice", exported_ids({{"a", 0}, {"a", 1}}) + words({0}));
  for (const auto& [arguments, words] : {
           std::pair{"absent", "absent: No such file"},
           {".", "Is a directory"},
           {"ragged", "ragged: line 3: 1 field"},
           {"twice", "the id \"a\" has two numbers"},
           {"links --stakes ann", "ann: no stake for the account \"bob\""},
           {"links --stakes huge --stakes-per-link",
            "links: the stakes of the out-links of vertex \"a\" add up to 2^64"},
           {"heavy", "heavy: the weights of the out-links of vertex \"7\" add up"},
           {"links --repeats add", "--repeats does not apply"},
           {"links --seeds seeds", "seeds: line 2: the seed \"7\" is not a vertex of links"},
           {"integers --seeds seeds", "seeds: line 3: the seed \"007\" is not a vertex"},
           {"integers --stakes ann", "--stakes needs links with accounts"},
       }) {
    check_refused(shell, std::string("linkrank rank ") + arguments, 1, words);
  }
}

TEST_CASE("a tiny matrix that claims more vertices than fit is refused") {
  const Shell shell;
  shell.write("m",
              "%%MatrixMarket matrix coordinate pattern general\n4000000000 4000000000 1\n1 2\n");
  check_refused(shell, "linkrank rank m --memory-limit 1G", 1, "m: its 4000000000 vertices need");
}

TEST_CASE("bad flags exit with 2, before any file is read") {
  const Shell shell;
  for (const auto& [arguments, words] : {
           std::pair{"", "a command is needed"},
           {"links.csv", "a command is needed"},
           {"rank f --output --json", "looks like a flag"},
           {"rank f --json=false", "json"},
           {"rank", "FILE is required"},
           {"rank f --bogus", "--bogus"},
           {"rank f --damping 1", "--damping: \"1\""},
           {"rank f --damping nan", "--damping"},
           {"rank f --damping 0,85", "--damping"},
           {"rank f --tolerance=-1", "--tolerance"},
           {"rank f --tolerance inf", "--tolerance"},
           {"rank f --max-iterations=-1", "--max-iterations"},
           {"rank f --threads 1025", "--threads"},
           {"rank f --memory-limit=-1", "--memory-limit"},
           {"rank f --model hits", "not one of pagerank|cyber"},
           {"rank f --columns from,from", "from and to once each"},
           {"rank f --columns from,to,size", "\"size\""},
           {"rank f --stakes-per-link", "requires --stakes"},
           {"rank f --model cyber --seeds s", "--seeds needs --model pagerank"},
           {"rank f --json --output -", "both need standard output"},
           {"rank f --output ''", "--output"},
           {"rank f --memory-limit 16777216T", "--memory-limit"},
           {"rank f --delimiter ::", "one character"},
           {"rank f --delimiter '\"'", "one character"},
           {"rank f --encoding klingon", "--encoding"},
           {"rank f --from a --columns from,to", "excludes"},
           {"rank f --from _", "--from"},
           {"rank f --from a --no-header", "columns have no names"},
           {"rank f --weight a --account b", "not both"},
           {"rank f --directed --undirected", "excludes"},
           {"rank f --model cyber --start s", "--start needs --model pagerank"},
           {"rank - f -", "only one file"},
           {"rank - --seeds -", "only one file"},
       }) {
    check_refused(shell, std::string("linkrank ") + arguments, 2, words);
  }
  check_refused(shell, "LINKRANK_DEVICE=tpu linkrank rank f", 2, "LINKRANK_DEVICE: \"tpu\"");
  CHECK(shell.output_of("linkrank rank --help").c_str() == Contains("--stakes-per-link"));
}

TEST_CASE("without a GPU, auto says why it uses the CPU, and gpu fails for that reason") {
  const Shell shell;
  shell.write("links", kWeighted);
  const std::string hidden = "CUDA_VISIBLE_DEVICES= LINKRANK_DEVICE=gpu linkrank ";
  const json info = json::parse(shell.output_of(hidden + "info --json"));
  const std::string reason = info.at("device_reason"), version = info.at("version");
  CHECK(info.at("gpus").empty());
  REQUIRE(!reason.empty());
  CHECK(shell.output_of(hidden + "info").c_str() == Contains(reason.c_str()));
  CHECK(shell.output_of("linkrank --version") == "linkrank " + version + '\n');
  CHECK(version.starts_with(std::to_string(LINKRANK_VERSION_MAJOR) + '.'));

  check_refused(shell, hidden + "rank links", 1, reason.c_str());
  const json result = json::parse(shell.output_of(hidden + "rank links --json --device auto"));
  CHECK(result.at("device") == "cpu");
  CHECK(result.at("device_reason") == reason);
  CHECK(result.at("merkle_root") == kWeightedRoot);
}

TEST_ON_GPU("info names the GPU") {
  const json info = json::parse(Shell().output_of("linkrank info --json"));
  CHECK(info.at("device") == "gpu");
  CHECK(!info.at("gpus").at(0).at("name").get<std::string>().empty());
}

}  // namespace
}  // namespace linkrank::test
