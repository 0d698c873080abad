// Receipts and proofs, as a publisher writes them and a stranger checks them.
#include <fstream>

#include "tests/cli/shell.h"
#include "tests/support/api.h"

namespace linkrank::test {
namespace {

using doctest::Contains;
using Json = nlohmann::ordered_json;

constexpr auto kAccountLinks = "from,to,account\nalice,bob,x\nbob,carol,y\n";
constexpr auto kAmounts = " --stakes stakes --seeds seeds";

void write_inputs(const Shell& shell) {
  shell.write("links", kAccountLinks);
  shell.write("stakes", "account,stake\nx,3\ny,4\n");
  shell.write("seeds", "id\nalice\n");
}

void publish(const Shell& shell) {
  write_inputs(shell);
  shell.output_of(
      std::string("linkrank rank links --commit rfc6962 --receipt receipt --output ranks") +
      kAmounts);
}

std::string verify(const std::string& receipt) {
  return "linkrank verify " + receipt + " links" + kAmounts;
}

// Writes the file "edited": `name` with one key changed, or taken out if the value is "absent".
void edit(const Shell& shell, const std::string& name, const std::string& key, const Json& value) {
  Json json = Json::parse(shell.read(name));
  json[key] = value;
  if (value == "absent") json.erase(key);
  shell.write("edited", json.dump());
}

TEST_ON_DEVICES("the recorded receipt is written again, and verifies") {
  const Shell shell(device);
  publish(shell);
  std::ifstream recorded(vector_path("receipt-1.json"));
  CHECK(shell.read("receipt") == std::string(std::istreambuf_iterator<char>(recorded), {}));
  CHECK(shell.output_of(verify("receipt") + " --ranks ranks") ==
        "verified: ranking links again gives the receipt\n"
        "verified: ranks holds the receipt's ids and ranks\n");
  CHECK(shell.output_of(std::string("linkrank rank links --commit rfc6962 --receipt -") +
                        kAmounts) == shell.read("receipt"));
}

TEST_CASE("verify names the input that differs, and minds no order of rows") {
  const Shell shell;
  publish(shell);
  for (const auto& [file, content, words] : {
           std::tuple{"links", "from,to,account\nalice,bob,x\nalice,carol,y\n",
                      "differ in the links or their weights\n"},
           {"links", "from,to,account\nalice,bob,y\nbob,carol,x\n", "differ in the links"},
           {"links", "from,to,account\nalice,bob,x\nbob,mallory,y\n",
            "differ in the vertices' ids\n"},
           {"stakes", "account,stake\nx,3\ny,5\n", "differ in the stakes\n"},
           {"seeds", "id\nbob\n", "differ in the seeds\n"},
           {"seeds", "id,weight\nalice,2\n", "differ in the seeds\n"},
       }) {
    shell.write(file, content);
    check_refused(shell, verify("receipt"), 1, words);
    write_inputs(shell);
  }
  shell.output_of("sed -i s/y/z/ links stakes");
  check_refused(shell, verify("receipt"), 1, "differ in the accounts' ids\n");
  check_refused(shell, "linkrank verify receipt links --stakes stakes", 1, "made with --seeds");
  check_refused(shell, verify("receipt") + " --start ranks", 1, "made without --start");

  shell.write("links", "\xef\xbb\xbfTo;From;Account\r\ncarol;bob;y\r\nbob;alice;x\r\n");
  shell.write("stakes", "account,stake\ny,4\nx,3\n");
  CHECK(shell.run(verify("receipt")).status == 0);
  shell.write("stakes", "account,stake\ny,4\nx,3\nidle,5\n");
  CHECK(shell.output_of(verify("receipt")).c_str() ==
        Contains("does not cover the stakes of 1 account without links"));
}

TEST_CASE("verify sees one weight, and one starting rank") {
  const Shell shell;
  shell.write("links", "from,to,weight\n1,2,0.5\n2,1,3\n");
  shell.write("start", "id,rank\n1,0.25\n2,0.75\n");
  shell.output_of("linkrank rank links --start start --receipt receipt");
  CHECK(shell.run("linkrank verify receipt links --start start").status == 0);
  check_refused(shell, "sed s/0.5/0.6/ links | linkrank verify receipt - --start start", 1,
                "weights");
  check_refused(shell, "sed s/75/76/ start | linkrank verify receipt links --start -", 1,
                "the starting ranks");
}

TEST_CASE("no key of a receipt can be changed, dropped or mistyped unseen") {
  const Shell shell;
  publish(shell);
  const std::string other(64, 'a');
  for (const auto& [key, value, words] : std::vector<std::tuple<std::string, Json, const char*>>{
           {"damping", 0.8, "the parameters"},
           {"damping", 1, "damping is 1"},
           {"tolerance", 1.0001e-9, "the parameters"},
           {"max_iterations", 999, "the parameters"},
           {"max_iterations", -1, "a whole number"},
           {"stakes_per_link", true, "the parameters"},
           {"model", "cyber", "takes no seeds"},
           {"model", "hits", "is not one of"},
           {"vertices", 4, "the number of vertices"},
           {"links", 3, "the number of links"},
           {"iterations", 3, "the iterations"},
           {"converged", false, "whether it converged"},
           {"request_digest", other, "the parameters"},
           {"graph_digest", "abc", "not 64 hexadecimal digits"},
           {"graph_digest", nullptr, "must be text"},
           {"merkle_root", other, "the Merkle root"},
           {"commitment", other, "the commitment"},
           {"scheme", "openzeppelin:string", "the commitment"},
           {"scheme", nullptr, "must be text"},
           {"version", 2, "a later one is needed"},
           {"format", "other", "no receipt or proof"},
           {"approved", true, "no such key"},
           {"reading", {{"undirected", true}}, "the links"},
           {"reading", {{"output", "stolen"}}, "no flag for reading"},
           {"reading", {{"from", true}}, "must be text"},
           {"reading", {{"skip", "many"}}, "--skip"},
       }) {
    CAPTURE(key);
    edit(shell, "receipt", key, value);
    check_refused(shell, verify("edited"), 1, words);
  }
  const Json receipt = Json::parse(shell.read("receipt"));
  for (const auto& field : receipt.items()) {
    for (const Json& value : {Json("absent"), Json::array()}) {
      edit(shell, "receipt", field.key(), value);
      check_refused(shell, verify("edited"), 1, ('"' + field.key() + '"').c_str());
    }
  }
  edit(shell, "receipt", "ids_digest", nullptr);
  CHECK(shell.output_of(verify("edited")).c_str() == Contains("does not cover the vertices' ids"));
}

TEST_CASE("a file that is no receipt or proof is refused with the cause") {
  const Shell shell;
  publish(shell);
  const std::string receipt = shell.read("receipt");
  for (const auto& [content, words] : std::vector<std::pair<std::string, const char*>>{
           {"", "not valid JSON"},
           {kAccountLinks, "not valid JSON"},
           {receipt.substr(0, 200), "not valid JSON"},
           {"{\"damping\": 0.5," + receipt.substr(1), "\"damping\" comes twice"},
           {"[]", "no receipt or proof"},
           {std::string(500'000, '['), "no receipt or proof"},
           {std::string(2'000'000, ' '), "over 1 MiB"},
       }) {
    shell.write("edited", content);
    check_refused(shell, verify("edited"), 1, words);
  }
  shell.write("edited", "\xef\xbb\xbf" + receipt);
  CHECK(shell.run(verify("edited")).status == 0);
  check_refused(shell, "linkrank verify receipt", 2, "give its links, or --ranks");
}

TEST_CASE("a receipt keeps how the file was read, in one order, and no path or device") {
  const Shell shell;
  shell.write("links", "a note\nA|b|n\nX|y|1\ny|z|2\n");
  shell.output_of(
      "linkrank rank links --skip 1 --from A --to b --weight n --fold-case --undirected --missing "
      "'' --receipt one");
  shell.output_of(
      "linkrank rank - --missing '' --undirected --fold-case --weight n --to b --from A --skip 1 "
      "--threads 1 --receipt two <links");
  CHECK(shell.read("one") == shell.read("two"));
  CHECK(
      Json::parse(shell.read("one"))["reading"].dump() ==
      R"({"from":"A","to":"b","weight":"n","skip":"1","undirected":true,"fold-case":true,"missing":""})");
  CHECK(shell.run("linkrank verify one links").status == 0);
}

TEST_CASE("a ranks file is held to the receipt without the links") {
  const Shell shell;
  publish(shell);
  const std::string check = " ranks | linkrank verify receipt --ranks -";
  CHECK(shell.run("cat" + check).status == 0);
  check_refused(shell, "sed s/carol/mallory/" + check, 1, "the ids");
  check_refused(shell, "head -n 3" + check, 1, "the ids");
  check_refused(shell, "sed s/bob,0./bob,0.0/" + check, 1, "the ranks");
  check_refused(shell, "sed s/bob,0./bob,1e300\\\\n1,0./" + check, 1, "too high");
  check_refused(shell, "cat" + check + " --root " + std::string(64, '0'), 1, "--root differ");
}

TEST_CASE("a receipt replaces no input, and is for one ranking") {
  const Shell shell;
  write_inputs(shell);
  shell.write("users", "user,id\nu,alice\n");
  shell.write("empty", "");
  check_refused(shell, "linkrank rank links --receipt links", 1, "would replace the input");
  check_refused(shell, "linkrank rank links --receipt r --output ./r", 2, "the same file");
  check_refused(shell, "linkrank rank links --receipt - --json", 2, "standard output");
  check_refused(shell, "linkrank rank links --seeds users --receipt r", 1, "is for one");
  check_refused(shell, "linkrank rank empty --receipt seeds", 1, "left as it was");
  check_refused(shell, "linkrank rank links --commit openzeppelin:address --output r", 1,
                "\"alice\" of vertex 0 is no address");
  CHECK(!shell.files().contains("r"));
}

TEST_ON_DEVICES("what --output wrote gives proofs under the commitment, for any kind of id") {
  const Shell shell(device);
  const std::string address = "0x" + std::string(39, 'A');
  const std::string addresses = "from,to\n" + address + "1," + address + "2\n";
  for (const auto& [links, id, scheme] : std::vector<std::array<std::string, 3>>{
           {kAccountLinks, "bob", "rfc6962"},
           {"from,to\n=a,'=a\n'=a,-b\n", "=a", "rfc6962"},
           {"from,to\n=a,'=a\n'=a,-b\n", "'=a", "openzeppelin:string"},
           {"from,to\n\" é,\"\"\",007\n007,7\n", " é,\"", "rfc6962"},
           {"from,to\n10,9\n-3,10\n", "-3", "rfc6962"},
           {"%%MatrixMarket matrix coordinate pattern general\n12 12 1\n1 2\n", "11",
            "openzeppelin:uint256"},
           {addresses, address + "2", "openzeppelin:address"},
       }) {
    CAPTURE(links);
    shell.write("links", links);
    shell.write("id", id);
    for (const std::string ranks : {"ranks.csv", "ranks.parquet"}) {
      const std::string committed = (ranks + " --commit ").append(scheme);
      const auto result = ranked(shell, "links --receipt receipt --output " + committed);
      const Outcome proved = shell.run("linkrank prove " + committed + " --id \"$(cat id)\"");
      CHECK(proved.err.empty());
      const Json proof = Json::parse(proved.out);
      const std::string root = result["commitment"];
      CHECK(proof["root"] == root);
      CHECK(proof["id"] == id);
      shell.write("proof", proved.out);
      CHECK(shell.output_of("linkrank verify proof --root 0x" + root).starts_with("verified: "));
      CHECK(shell.run("linkrank verify receipt links --ranks " + ranks).status == 0);
    }
  }
}

TEST_CASE("a proof passes for nothing else") {
  const Shell shell;
  publish(shell);
  shell.output_of("linkrank prove ranks --id bob --commit rfc6962 >proof");
  const Json proof = Json::parse(shell.read("proof"));
  const std::string root = " --root " + proof["root"].get<std::string>();
  for (const auto& [key, value, words] : std::vector<std::tuple<std::string, Json, const char*>>{
           {"id", "alice", "does not show"},
           {"value", proof["value"].get<std::uint64_t>() + 1, "does not show"},
           {"value", 0.5, "a whole number"},
           {"index", 0, "does not show"},
           {"leaves", 2, "does not show"},
           {"scheme", "openzeppelin:string", "does not show"},
           {"proof", Json::array(), "does not show"},
           {"proof", Json::array({1}), "must be text"},
           {"proof", "absent", "missing"},
           {"root", std::string(64, '0'), "another root"},
           {"version", 2, "a later one"},
       }) {
    edit(shell, "proof", key, value);
    check_refused(shell, "linkrank verify edited" + root, 1, words);
  }
  check_refused(shell, "linkrank verify proof", 2, "--root");
  check_refused(shell, "linkrank verify proof --root 12", 2, "64 hexadecimal digits");
  check_refused(shell, "linkrank prove ranks --id dave --commit rfc6962", 1, "\"dave\" is not in");
  shell.write("moved", "id,rank\nb,0.5\na,0.5\n");
  CHECK(shell.run("linkrank prove moved --id a --commit rfc6962").err.c_str() ==
        Contains("sort them by id"));
}

}  // namespace
}  // namespace linkrank::test
