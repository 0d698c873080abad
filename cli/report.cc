#include "cli/report.h"

#include <algorithm>
#include <iomanip>

#include "cli/documents.h"
#include "cli/words.h"

namespace linkrank::cli {
namespace {

std::string line(const std::string& label, const std::string& value) {
  return concat(std::left, std::setw(13), label, printable(value), '\n');
}

std::string links_text(const RankReport& report) {
  std::string text = concat(report.graph.links);
  if (report.graph.kind == LINKRANK_ACCOUNT_LINKS) {
    text += ", by " + counted(report.graph.accounts, "account");
  } else {
    text += report.graph.kind == LINKRANK_PLAIN_LINKS ? ", unweighted" : ", weighted";
  }
  if (report.links_read > report.graph.links) {
    text += " (" + counted(report.links_read - report.graph.links, "repeat") + " dropped)";
  }
  return text;
}

std::string parameter_text(const linkrank_request_options& request) {
  if (request.model == LINKRANK_KATZ) return ", alpha " + exact_text(request.alpha);
  return has_damping(request.model) ? ", damping " + exact_text(request.damping) : "";
}

Json top_list(const RankReport& report, std::size_t user) {
  Json list = Json::array();
  const TopVertices& top = report.top;
  for (std::size_t row = user * report.places(); list.size() < report.places(); ++row) {
    list.push_back({{"id", top.ids[row]}, {"number", top.numbers[row]}, {"rank", top.ranks[row]}});
  }
  return list;
}

// Ids come last, since their width on the screen is unknown.
std::string table_of(const RankReport& report, std::size_t user) {
  const std::size_t places = report.places(), first = user * places;
  std::size_t rank_width = 4;
  for (const double rank : std::span(report.top.ranks).subspan(first, places)) {
    rank_width = std::max(rank_width, exact_text(rank).size());
  }
  std::ostringstream table;
  const auto add_row = [&](const auto& place, const std::string& rank, std::string_view id) {
    table << std::right << std::setw(static_cast<int>(std::to_string(places).size())) << place
          << "  " << std::left << std::setw(static_cast<int>(rank_width)) << rank << "  "
          << printable(id) << '\n';
  };
  add_row('#', "rank", "id");
  for (std::size_t place = 0; place < places; ++place) {
    add_row(place + 1, exact_text(report.top.ranks[first + place]), report.top.ids[first + place]);
  }
  return table.str() + '\n';
}

}  // namespace

std::string top_table(const RankReport& report) {
  if (report.places() == 0) return "";
  if (report.users.size() == 0) return table_of(report, 0);
  std::string tables;
  for (std::size_t user = 0; user < report.users.size(); ++user) {
    tables += "user " + printable(report.users[user]) + '\n' + table_of(report, user);
  }
  return tables;
}

std::string summary(const RankReport& report) {
  const linkrank_ranking_info& ranking = report.ranking;
  return line("vertices", concat(ranking.vertices)) + line("links", links_text(report)) +
         line("model", concat(kModels[ranking.model], parameter_text(report.request),
                              ", tolerance ", exact_text(report.request.tolerance))) +
         line("iterations",
              concat(ranking.iterations, ranking.converged ? ", converged" : ", not converged")) +
         line("device", concat(kDevices[ranking.device],
                               *ranking.reason ? concat(" (", ranking.reason, ')') : "")) +
         (report.tree ? line("Merkle root", hexadecimal(report.tree->root))
                      : line("users", concat(report.users.size()))) +
         (report.commitment ? line("commitment", concat(hexadecimal(report.commitment->root), " (",
                                                        kSchemes[report.commitment->scheme], ')'))
                            : "");
}

std::string as_json(const RankReport& report) {
  Json json;
  json["vertices"] = report.ranking.vertices;
  json["links"] = report.graph.links;
  json["links_read"] = report.links_read;
  json["pairs"] = report.graph.pairs;
  json["accounts"] = report.graph.accounts;
  json["model"] = kModels[report.ranking.model];
  if (has_damping(report.request.model)) json["damping"] = report.request.damping;
  if (report.request.model == LINKRANK_KATZ) json["alpha"] = report.request.alpha;
  json["tolerance"] = report.request.tolerance;
  json["max_iterations"] = report.request.max_iterations;
  json["iterations"] = report.ranking.iterations;
  json["change"] = report.ranking.change;
  json["converged"] = report.ranking.converged != 0;
  json["device"] = kDevices[report.ranking.device];
  json["device_reason"] = std::string(report.ranking.reason);
  if (report.tree) {
    json["merkle_root"] = hexadecimal(report.tree->root);
    if (report.commitment) json["commitment"] = hexadecimal(report.commitment->root);
    json["top"] = top_list(report, 0);
  }
  for (std::size_t user = 0; user < report.users.size(); ++user) {
    const Ending& ending = report.user_endings[user];
    json["users"].push_back({{"user", report.users[user]},
                             {"iterations", ending.iterations},
                             {"change", ending.change},
                             {"converged", ending.converged},
                             {"top", top_list(report, user)}});
  }
  return dump(json);
}

std::string library_version() {
  const std::uint32_t version = linkrank_version();
  return concat(version / 1000000, '.', version / 1000 % 1000, '.', version % 1000);
}

std::string summary(const DeviceReport& report) {
  std::string text =
      line("version", report.version) + line("cpu", counted(report.threads, "thread"));
  for (std::size_t gpu = 0; gpu < report.gpus.size(); ++gpu) {
    text += line(concat("gpu ", gpu), report.gpus[gpu]);
  }
  return report.gpus.empty() ? text + line("gpu", "none: " + report.reason) : text;
}

std::string as_json(const DeviceReport& report) {
  Json json;
  json["version"] = report.version;
  json["threads"] = report.threads;
  json["gpus"] = Json::array();
  for (const std::string& name : report.gpus) json["gpus"].push_back({{"name", name}});
  json["device"] = kDevices[report.gpus.empty() ? LINKRANK_CPU : LINKRANK_GPU];
  json["device_reason"] = report.reason;
  return dump(json);
}

}  // namespace linkrank::cli
