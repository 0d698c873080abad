#include <algorithm>
#include <iomanip>
#include <numeric>

#include "cli/commands.h"
#include "cli/device.h"
#include "cli/job.h"
#include "cli/output_file.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

struct Report {
  std::string id;
  linkrank_explanation whole;
  Strings sources;            // those that bring most
  std::vector<double> parts;  // of all sources

  double of_the_others() const {
    return std::accumulate(parts.data() + sources.size(), parts.data() + parts.size(), 0.0);
  }
};

std::string as_json(const Report& report) {
  Json top = Json::array();
  for (std::size_t row = 0; row < report.sources.size(); ++row) {
    top.push_back({{"id", report.sources[row]}, {"part", report.parts[row]}});
  }
  return dump({{"id", report.id},
               {"rank", report.whole.rank},
               {"teleported", report.whole.teleported},
               {"from_dangling", report.whole.from_dangling},
               {"in_links", report.parts.size()},
               {"top", top},
               {"from_others", report.of_the_others()}});
}

// Ids come last, since their width on the screen is unknown.
std::string as_table(const Report& report) {
  constexpr int kPartWidth = 13;
  std::ostringstream table;
  table << printable(report.id) << " has rank " << exact_text(report.whole.rank) << "\n\n"
        << " share  " << std::left << std::setw(kPartWidth) << "rank" << "from\n";
  const auto add_row = [&](double part, const std::string& origin) {
    const double percent = report.whole.rank > 0 ? 100 * part / report.whole.rank : 0;
    table << std::right << std::fixed << std::setprecision(1) << std::setw(5) << percent << "%  "
          << std::left << std::defaultfloat << std::setprecision(6) << std::setw(kPartWidth) << part
          << origin << '\n';
  };
  for (std::size_t row = 0; row < report.sources.size(); ++row) {
    add_row(report.parts[row], printable(report.sources[row]));
  }
  if (const std::size_t others = report.parts.size() - report.sources.size(); others > 0) {
    add_row(report.of_the_others(), "(" + counted(others, "other in-link") + ")");
  }
  if (report.whole.from_dangling > 0) {
    add_row(report.whole.from_dangling, "(vertices without out-links)");
  }
  add_row(report.whole.teleported, "(teleporting)");
  return table.str();
}

}  // namespace

void run(const ExplainOptions& options) {
  const RankOptions& ranking = options.ranking;
  limit_memory(ranking);
  Console console(ranking.verbosity);
  const Job job(ranking, console);
  if (const auto& seeds = job.amounts().seeds; seeds && seeds->users) {
    fail(seeds->name, ": explain is for one ranking; leave out the column user");
  }
  const NamedGraph& graph = job.graph();
  Report report{ranking.text.fold_case == true ? lower_case(options.id) : options.id,
                sized<linkrank_explanation>()};
  Strings asked;
  asked.push_back(report.id);
  const std::int64_t vertex = graph.vertices.numbers_of(asked)[0];
  if (vertex < 0) fail(in_quotes(options.id), " is not a vertex of ", graph.file);

  const Ranked ranked = job.rank(job.requests());
  const TableHandle in_links = graph.in_users_terms([&] {
    return create(linkrank_ranking_explain, ranked.ranking, graph.graph, ranked.request, vertex,
                  nullptr, &report.whole);
  });
  std::vector<std::uint32_t> sources = copy_column<std::uint32_t>(in_links, 0);
  sources.resize(std::min<std::uint64_t>(sources.size(), ranking.top));
  if (!sources.empty()) report.sources = graph.vertices.ids_of(sources);
  report.parts = copy_column<double>(in_links, 1);
  console.pause();
  print(ranking.json ? as_json(report) : as_table(report));
  warn_unless_converged(info_of(ranked.ranking), console);
}

}  // namespace linkrank::cli
