#include <algorithm>
#include <numeric>

#include "cli/commands.h"
#include "cli/device.h"
#include "cli/job.h"
#include "cli/rank_writer.h"
#include "cli/report.h"

namespace linkrank::cli {
namespace {

struct Outputs {
  std::optional<OutputFile> ranks, receipt;
};

void refuse_to_replace(const OutputFile& output, const char* flag, const RankOptions& options) {
  for (const std::string& input : options.inputs()) {
    if (output.would_replace(input)) {
      fail(flag, " would replace the input ", input, "; name another file");
    }
  }
}

void open_outputs(RankOptions options, Outputs& outputs) {
  if (options.receipt) {
    refuse_to_replace(outputs.receipt.emplace(*options.receipt), "--receipt", options);
  } else {
    // Ranking again from the last ranks replaces those, unless verifying will need them.
    options.start.reset();
  }
  if (!options.output) return;
  refuse_to_replace(outputs.ranks.emplace(*options.output), "--output", options);
  if (outputs.receipt && outputs.receipt->has_target_of(*outputs.ranks)) {
    throw UsageError("--output and --receipt name the same file");
  }
}

TopVertices top_vertices(const linkrank_ranking* ranking, const Numbering& vertices,
                         std::uint64_t wanted) {
  const std::size_t count = std::min(wanted, vertices.count());
  TopVertices top{.numbers = Buffer<std::uint32_t>(count), .ranks = Buffer<double>(count)};
  if (count == 0) return top;
  auto page = sized<linkrank_page>();
  call(linkrank_ranking_top, ranking, 0, view(top.numbers), view(top.ranks), &page);
  top.ids = vertices.ids_of(top.numbers);
  return top;
}

struct Run {
  const RankOptions& options;
  const NamedGraph& graph;
  const Requests& requests;
  std::optional<OutputFile>& output;
  Console& console;

  bool shows_top() const { return options.json || !options.output; }

  template <class Write>
  void write_output(bool has_users, const Write& write) const {
    if (!output || !options.output) return;
    // A pipe may end on the terminal too, and then the bar would be drawn into the rows.
    console.stage(output->is_terminal() || output->is_standard_output() ? "" : "writing the ranks");
    const RankColumns columns{has_users, graph.vertices.has_integers(), options.escape_formulas};
    const auto writer = open_rank_writer(*output, *options.output, columns, console);
    write(*writer);
    writer->finish();
    output->finish();
  }
};

void report_ranking(const Run& run, const Ranked& ranked, RankReport& report) {
  const RankingHandle& ranking = ranked.ranking;
  report.ranking = info_of(ranking);
  report.tree = info_of(create(linkrank_tree_from_ranking, ranking, nullptr, nullptr));
  if (ranked.commitment) report.commitment = info_of(ranked.commitment);
  run.console.stage("finding the top");
  const Numbering& vertices = run.graph.vertices;
  report.top = top_vertices(ranking, vertices, run.shows_top() ? run.options.top : 0);

  const auto for_each_run = [&](const auto& take) {
    vertices.for_all_ids([&](std::uint64_t first, const Strings& ids) {
      const Buffer<std::uint32_t> numbers(ids.size());
      const Buffer<double> ranks(ids.size());
      std::iota(numbers.begin(), numbers.end(), first);
      call(linkrank_ranking_lookup, ranking, view(numbers), view(ranks));
      take(ids, ranks);
      run.console.advance(static_cast<double>(first + ids.size()) /
                          static_cast<double>(vertices.count()));
    });
  };
  // In a team, the others answer what the one that writes asks.
  if (run.options.output && !run.output) for_each_run([](const auto&...) {});
  run.write_output(false, [&](RankWriter& writer) {
    for_each_run(
        [&](const Strings& ids, const Buffer<double>& ranks) { writer.write({}, ids, ranks); });
  });
}

void add_user(const Run& run, std::string_view user, const linkrank_ranking* ranking,
              RankReport& report) {
  const linkrank_ranking_info info = info_of(ranking);
  const TopVertices top = top_vertices(ranking, run.graph.vertices, run.options.top);
  report.users.push_back(user);
  report.user_endings.push_back({info.iterations, info.change, info.converged != 0});
  report.top.ids.append(top.ids);
  report.top.numbers.append(top.numbers);
  report.top.ranks.append(top.ranks);
  const auto worse = [](const linkrank_ranking_info& run) {
    return std::tuple(run.converged == 0, run.iterations, run.change);
  };
  if (report.users.size() == 1 || worse(info) > worse(report.ranking)) report.ranking = info;
}

// A batch shares its passes over the links. It shrinks until it fits.
void rank_each_user(const Run& run, const Seeds& seeds, const Strings& users, RankReport& report) {
  run.console.stage("ranking");
  const Groups groups = group_by_user(seeds);
  std::size_t batch = 16;
  while (report.users.size() < groups.size()) {
    const std::size_t first = report.users.size(), count = std::min(batch, groups.size() - first);
    const RequestHandle request = run.requests.make();
    for (std::size_t user = 0; user < count; ++user)
      run.requests.add_seeds(request, groups[first + user]);
    std::vector<RankingHandle> rankings;
    run.graph.in_users_terms([&] {
      try {
        rankings = rank_batch(run.graph.graph, request, count);
      } catch (const Exception& error) {
        if (error.status() != LINKRANK_OUT_OF_MEMORY || count == 1) throw;
        batch = count / 2;
      }
    });
    for (const RankingHandle& ranking : rankings) {
      add_user(run, users[groups[report.users.size()][0]], ranking, report);
    }
    run.console.advance(static_cast<double>(report.users.size()) /
                        static_cast<double>(groups.size()));
  }

  run.write_output(true, [&](RankWriter& writer) {
    Strings repeated;
    for (std::size_t row = 0; row < report.top.ranks.size(); ++row) {
      repeated.push_back(report.users[row / report.places()]);
    }
    writer.write(repeated, report.top.ids, report.top.ranks);
  });
}

void rank_files(const RankOptions& options, const Team* team) {
  const bool leads = !team || team->leads();
  Console console(leads ? options.verbosity : std::min(options.verbosity, Verbosity::kNormal));
  Outputs outputs;
  if (leads) open_outputs(options, outputs);

  const Job job(options, console, team);
  const NamedGraph& graph = job.graph();
  const auto keep_content = [&](const std::optional<OutputFile>& file, const auto& path) {
    if (graph.vertices.count() > 0 || !file || !file->would_replace_content()) return;
    fail(graph.file, ": it holds no links, so ", path.value_or(""), " is left as it was");
  };
  keep_content(outputs.ranks, options.output);
  keep_content(outputs.receipt, options.receipt);

  const Requests requests = job.requests();
  const Run run{options, graph, requests, outputs.ranks, console};
  RankReport report{requests.options(), info_of(graph.graph), graph.links_read};
  std::string receipt;
  if (const auto& seeds = job.amounts().seeds; seeds && seeds->users) {
    rank_each_user(run, *seeds, *seeds->users, report);
  } else {
    const Ranked ranked = job.rank(requests);
    if (outputs.receipt) receipt = job.receipt(ranked);
    report_ranking(run, ranked, report);
  }
  console.pause();
  if (!leads) return;
  if (outputs.receipt) {
    outputs.receipt->write(receipt);
    outputs.receipt->finish();
  }

  if (options.json) {
    print(as_json(report));
  } else if (outputs.ranks || options.receipt == "-") {
    console.tell(summary(report));
  } else {
    print(top_table(report) + summary(report));
  }
  if (graph.links_read == 0) console.warn(graph.file + ": it holds no links");
  warn_unless_converged(report.ranking, console);
}

}  // namespace

void run(const RankOptions& options) {
  if (options.mpi) {
    return Team::run(options,
                     [](const Team& team, const RankOptions& own) { rank_files(own, &team); });
  }
  limit_memory(options);
  rank_files(options, nullptr);
}

}  // namespace linkrank::cli
