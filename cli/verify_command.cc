#include "cli/commands.h"
#include "cli/device.h"
#include "cli/job.h"
#include "cli/output_file.h"
#include "cli/proofs.h"
#include "cli/ranks_file.h"
#include "cli/words.h"

namespace linkrank::cli {
namespace {

struct Part {
  const char *key, *words;
};

constexpr Part kInputs[] = {
    {"ids_digest", "the vertices' ids"},
    {"account_ids_digest", "the accounts' ids"},
    {"graph_digest", "the links or their weights"},
    {"stakes_digest", "the stakes"},
    {"seeds_digest", "the seeds"},
    {"start_digest", "the starting ranks"},
    {"dangling_digest", "the distribution for dangling vertices"},
};
constexpr Part kParameters[] = {
    {"request_digest",
     "the parameters: model, damping or alpha, tolerance, max_iterations or stakes_per_link"},
};
constexpr Part kResults[] = {
    {"vertices", "the number of vertices"}, {"links", "the number of links"},
    {"iterations", "the iterations"},       {"converged", "whether it converged"},
    {"merkle_root", "the Merkle root"},     {"commitment", "the commitment"},
};

// Only this digest's key is left out when there is none.
bool states(const Document& receipt, const std::string& key) {
  return (key != "dangling_digest" || receipt.json().contains(key)) && receipt.has(key);
}

std::optional<linkrank_commitment_scheme> scheme_of(const Document& receipt) {
  if (!receipt.has("scheme") && !receipt.has("commitment")) return {};
  return receipt.choice("scheme", kSchemes);
}

void obey_reading(const Document& receipt, RankOptions& options) {
  if (!receipt.json().contains("reading")) return;
  receipt.read("reading", &Json::is_object, "an object", [&](const Json& reading) {
    Flags flags;
    for (const auto& [name, value] : reading.items()) {
      if (value != true && !value.is_string()) fail(in_quotes(name), " must be true or text");
      flags.emplace_back(name, std::nullopt);
      if (value.is_string()) flags.back().second = value.get<std::string>();
    }
    apply_reading_flags(flags, options);
  });
}

// The user's files and device, with the rest as the receipt states it. Refuses a malformed one.
RankOptions stated_options(const Document& receipt, RankOptions options) {
  options.model = receipt.choice("model", kModels);
  if (has_damping(options.model)) options.damping = receipt.number("damping");
  if (options.model == LINKRANK_KATZ) options.alpha = receipt.number("alpha");
  options.tolerance = receipt.number("tolerance");
  options.max_iterations = receipt.count("max_iterations");
  options.stakes_per_link = receipt.truth("stakes_per_link");
  options.commit = scheme_of(receipt);
  options.receipt = receipt.name();
  obey_reading(receipt, options);

  for (const char* key : {"vertices", "links", "iterations"}) receipt.count(key);
  receipt.truth("converged");
  for (const char* key : {"graph_digest", "request_digest", "merkle_root"}) receipt.hash(key);
  for (const Part& part : kInputs) {
    if (states(receipt, part.key)) receipt.hash(part.key);
  }
  if (options.commit) receipt.hash("commitment");
  return options;
}

void require_same(const Document& receipt, const Json& found, std::span<const Part> parts,
                  const std::string& subject) {
  std::vector<std::string_view> differences;
  for (const auto& [key, words] : parts) {
    if (!found.contains(key)) continue;
    const Json& stated = receipt.at(key);
    const Json plain = stated.is_string() ? Json(hexadecimal(receipt.hash(key))) : stated;
    if (plain != found.at(key)) differences.emplace_back(words);
  }
  if (differences.empty()) return;
  fail(receipt.name(), " and ", subject, " differ in ", joined(differences, "; and in "));
}

void require_stated_files(const Document& receipt, const RankOptions& options) {
  for (const auto& [part, path] :
       {std::pair("stakes", options.stakes), std::pair("seeds", options.seeds),
        std::pair("dangling", options.dangling), std::pair("start", options.start)}) {
    if (states(receipt, concat(part, "_digest")) == path.has_value()) continue;
    fail(receipt.name(), path ? ": it was made without --" : ": it was made with --", part,
         path ? "" : "; give that file too");
  }
  if (options.stakes_per_link && !options.stakes) {
    receipt.refuse("stakes_per_link", "it is true, but there are no stakes");
  }
}

std::string rank_again(const Document& receipt, const RankOptions& options, Console& console) {
  require_stated_files(receipt, options);
  const Job job(options, console);
  const Requests requests = job.requests();
  // The library judges the parameters, and they are the receipt's.
  naming_file(receipt.name(), [&] { return requests.make(); });
  Json found = Json::parse(job.receipt(job.rank(requests)));
  for (const auto& field : receipt.json().items()) {
    if (!found.contains(field.key()) && field.key() != "reading") {
      receipt.refuse(field.key(), "this version of receipt has no such key");
    }
  }
  // A binding's receipt may leave the ids out, and then says nothing of them.
  std::string caveat;
  for (const auto& [key, words] : std::span(kInputs).first(2)) {
    if (receipt.has(key) || found[key].is_null()) continue;
    found.erase(key);
    caveat += concat("; it does not cover ", words);
  }
  if (const std::uint64_t unused = requests.unused_stakes(); unused > 0) {
    caveat +=
        concat("; it does not cover the stakes of ", counted(unused, "account"), " without links");
  }
  // What differs early explains all that differs later.
  require_same(receipt, found, kInputs, "these files");
  require_same(receipt, found, kParameters, "its own digest");
  require_same(receipt, found, kResults, "ranking again");
  return concat("ranking ", job.graph().file, " again gives the receipt", caveat);
}

std::string check_ranks(const Document& receipt, const RankOptions& options,
                        const std::string& path, Console& console) {
  const ContextHandle context = make_context(options);
  const RanksFile file = read_ranks_file(context, path, options, console);
  console.stage("hashing");
  if (!receipt.has("ids_digest") && !options.commit) {
    fail(receipt.name(), ": it covers no ids, so it cannot vouch for ", file.name);
  }
  Json found;
  if (receipt.has("ids_digest")) {
    Hash digest{};
    call(linkrank_id_map_digest, file.numbering.map(), nullptr, digest.data());
    found["ids_digest"] = hexadecimal(digest);
  }
  found["merkle_root"] = hexadecimal(
      info_of(create(linkrank_tree_create, context, view(file.values), nullptr, nullptr)).root);
  constexpr Part kIds[] = {{"ids_digest", "the ids, or their order"}};
  constexpr Part kRanks[] = {{"merkle_root", "the ranks"}, {"commitment", "the commitment"}};
  require_same(receipt, found, kIds, file.name);
  if (options.commit) found["commitment"] = hexadecimal(info_of(file.commit(*options.commit)).root);
  require_same(receipt, found, kRanks, file.name);
  return concat(file.name, " holds the receipt's ids and ranks");
}

std::vector<std::string> verify_receipt(const Document& receipt, const VerifyOptions& given,
                                        Console& console) {
  const RankOptions options = stated_options(receipt, given.files);
  if (options.links.empty() && !given.ranks) {
    throw UsageError(receipt.name() + " is a receipt; give its links, or --ranks");
  }
  std::vector<std::string> findings;
  if (given.root) {
    if (!options.commit || receipt.hash("commitment") != *given.root) {
      fail(receipt.name(), " and --root differ in the commitment");
    }
    findings.emplace_back("the receipt's commitment is the root given");
  }
  if (!options.links.empty()) findings.push_back(rank_again(receipt, options, console));
  if (given.ranks) findings.push_back(check_ranks(receipt, options, *given.ranks, console));
  return findings;
}

}  // namespace

void run(const VerifyOptions& options) {
  limit_memory(options.files);
  Console console(Verbosity::kNormal);
  const Document document(options.document, console);
  std::vector<std::string> findings;
  if (!document.is_proof()) {
    findings = verify_receipt(document, options, console);
  } else if (options.root && options.files.links.empty() && !options.ranks) {
    findings = {verify_proof(document, *options.root)};
  } else {
    throw UsageError(document.name() + " is a proof; give the --root that you trust, and no file");
  }
  console.pause();
  for (const std::string& finding : findings) print("verified: " + printable(finding) + '\n');
}

}  // namespace linkrank::cli
