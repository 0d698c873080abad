// Proofs as JSON: `prove` writes them, and `verify` reads them.
#include "cli/proofs.h"

#include "cli/commands.h"
#include "cli/device.h"
#include "cli/output_file.h"
#include "cli/ranks_file.h"
#include "cli/words.h"

namespace linkrank::cli {

void run(const ProveOptions& options) {
  if (!is_utf8(options.id)) throw UsageError("--id is not UTF-8, which JSON needs");
  limit_memory(options);
  Console console(Verbosity::kNormal);
  const ContextHandle context = make_context(options);
  const RanksFile file = read_ranks_file(context, options.ranks, options, console);
  console.stage("hashing");
  const CommitmentHandle commitment = file.commit(options.commit);
  auto proof = sized<linkrank_commitment_proof>();
  naming_file(file.name,
              [&] { call(linkrank_commitment_prove, commitment, view(options.id), &proof); });
  console.pause();
  if (options.commit == LINKRANK_RFC6962 && !file.ascends) {
    console.warn(file.name +
                 ": its ids do not ascend. Unless they are from a go-cyber export, "
                 "the rows were moved, and that changes the root; sort them by id");
  }

  Json hashes = Json::array();
  for (const auto& hash : std::span(proof.hashes, proof.count)) hashes.push_back(hexadecimal(hash));
  const linkrank_commitment_info info = info_of(commitment);
  print(dump({{"format", kProofFormat},
              {"version", kDocumentVersion},
              {"scheme", kSchemes[options.commit]},
              {"id", file.ids[proof.index]},
              {"value", proof.value},
              {"index", proof.index},
              {"leaves", info.leaves},
              {"proof", hashes},
              {"root", hexadecimal(info.root)}}));
}

std::string verify_proof(const Document& proof, const Hash& root) {
  linkrank_commitment_options options = commitment_options();
  options.scheme = proof.choice("scheme", kSchemes);
  const std::string id = proof.text("id");
  const std::uint64_t value = proof.count("value");
  const std::uint64_t leaves = proof.count("leaves"), index = proof.count("index");
  const auto hashes = proof.read("proof", &Json::is_array, "a list", [](const Json& list) {
    std::vector<std::uint8_t> bytes;
    for (const Json& each : list) {
      if (!each.is_string()) fail("each hash must be text");
      std::ranges::copy(parse_hash(each.get<std::string>()), std::back_inserter(bytes));
    }
    return bytes;
  });
  if (proof.hash("root") != root) {
    fail(proof.name(), ": it is for another root, ", hexadecimal(proof.hash("root")));
  }
  const std::string claim = concat("the root gives ", in_quotes(id), " the value ", value);
  std::uint32_t valid = 0;
  naming_file(proof.name(), [&] {
    call(linkrank_commitment_verify, root.data(), leaves, index, view(id), value, view(hashes),
         &options, &valid);
  });
  if (valid == 0) fail(proof.name(), ": it does not show that ", claim);
  return concat(claim, " (", kSchemes[options.scheme], ')');
}

}  // namespace linkrank::cli
