#include <algorithm>
#include <cmath>
#include <future>

#include "cli/commands.h"
#include "cli/input_files.h"
#include "cli/rank_writer.h"
#include "cli/report.h"

namespace linkrank::cli {
namespace {

ContextHandle make_context(const RankOptions& options) {
  linkrank_context_options wanted = context_options();
  wanted.device = options.device;
  wanted.threads = options.threads;
  wanted.host_memory_limit = memory_limit();
  wanted.gpu_memory_limit = options.memory_limit;
  try {
    return create(linkrank_context_create, &wanted);
  } catch (const Exception& error) {
    fail(options.device == LINKRANK_GPU ? "the device gpu was asked for: " : "", error.what());
  }
}

// The start is not among them: ranking again from the last ranks replaces those.
void refuse_to_replace_inputs(const OutputFile& output, RankOptions options) {
  options.start.reset();
  for (const std::string& input : options.inputs()) {
    if (output.would_replace(input)) {
      fail("--output would replace the input ", input, "; name another file");
    }
  }
}

// The change falls by about the same factor in each iteration, and starts near 1.
double share_done(const linkrank_progress* progress, const linkrank_request_options& request) {
  const auto info = info_of(progress);
  if (info.iterations == 0) return 0;
  return std::fmax(
      static_cast<double>(info.iterations) / static_cast<double>(request.max_iterations),
      std::log(info.change) / std::log(request.tolerance));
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

struct Job {
  const RankOptions& options;
  const NamedGraph& graph;
  const Requests& requests;
  std::optional<OutputFile>& output;
  Console& console;

  bool shows_top() const { return options.json || !output; }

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

void rank_once(const Job& job, const std::optional<Seeds>& seeds, RankReport& report) {
  const std::shared_ptr<linkrank_progress> progress(create(linkrank_progress_create).release(),
                                                    linkrank_progress_destroy);
  job.console.stage("ranking", [progress, wanted = report.request] {
    return share_done(progress.get(), wanted);
  });
  const RequestHandle request = job.requests.make();
  if (seeds) job.requests.add_seeds(request, group_by_user(*seeds)[0]);
  const RankingHandle ranking = job.graph.in_users_terms(
      [&] { return create(linkrank_rank, job.graph.graph, request, progress.get()); });
  report.ranking = info_of(ranking);
  job.console.stage("hashing");
  report.tree = info_of(create(linkrank_tree_from_ranking, ranking, nullptr, nullptr));
  job.console.stage("finding the top");
  const Numbering& vertices = job.graph.vertices;
  report.top = top_vertices(ranking, vertices, job.shows_top() ? job.options.top : 0);

  job.write_output(false, [&](RankWriter& writer) {
    const Buffer<double> ranks(vertices.count());
    call(linkrank_ranking_copy, ranking, view(ranks));
    vertices.for_all_ids([&](std::uint64_t first, const Strings& ids) {
      writer.write({}, ids, std::span(ranks).subspan(first, ids.size()));
      job.console.advance(static_cast<double>(first + ids.size()) /
                          static_cast<double>(ranks.size()));
    });
  });
}

void add_user(const Job& job, std::string_view user, const linkrank_ranking* ranking,
              RankReport& report) {
  const linkrank_ranking_info info = info_of(ranking);
  const TopVertices top = top_vertices(ranking, job.graph.vertices, job.options.top);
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
void rank_each_user(const Job& job, const Seeds& seeds, const Strings& users, RankReport& report) {
  job.console.stage("ranking");
  const Groups groups = group_by_user(seeds);
  std::size_t batch = 16;
  while (report.users.size() < groups.size()) {
    const std::size_t first = report.users.size(), count = std::min(batch, groups.size() - first);
    const RequestHandle request = job.requests.make();
    for (std::size_t user = 0; user < count; ++user)
      job.requests.add_seeds(request, groups[first + user]);
    std::vector<RankingHandle> rankings;
    job.graph.in_users_terms([&] {
      try {
        rankings = rank_batch(job.graph.graph, request, count);
      } catch (const Exception& error) {
        if (error.status() != LINKRANK_OUT_OF_MEMORY || count == 1) throw;
        batch = count / 2;
      }
    });
    for (const RankingHandle& ranking : rankings) {
      add_user(job, users[groups[report.users.size()][0]], ranking, report);
    }
    job.console.advance(static_cast<double>(report.users.size()) /
                        static_cast<double>(groups.size()));
  }

  job.write_output(true, [&](RankWriter& writer) {
    Strings repeated;
    for (std::size_t row = 0; row < report.top.ranks.size(); ++row) {
      repeated.push_back(report.users[row / report.places()]);
    }
    writer.write(repeated, report.top.ids, report.top.ranks);
  });
}

}  // namespace

void run(const RankOptions& options) {
  set_memory_limit(options.memory_limit > 0 ? options.memory_limit : available_memory());
  Console console(options.verbosity);
  std::optional<OutputFile> output;
  if (options.output) refuse_to_replace_inputs(output.emplace(*options.output), options);

  // A GPU takes about as long to start as a large file takes to read.
  auto starting = std::async(std::launch::async, make_context, std::cref(options));
  InputFiles files = read_files(options, console);
  console.stage("starting the device");
  const ContextHandle context = starting.get();

  const NamedGraph graph =
      build_graph(context, files.name, std::move(files.links),
                  {options.repeats, !options.text.fold_case, own_threads(options)}, console);
  if (graph.vertices.count() == 0 && output && output->would_replace_content()) {
    fail(graph.file, ": it holds no links, so ", options.output.value_or(""), " is left as it was");
  }
  const Requests requests(context, graph, files.amounts, options, console);
  const Job job{options, graph, requests, output, console};
  RankReport report{requests.options(), info_of(graph.graph), graph.links_read};
  if (const auto& seeds = files.amounts.seeds; seeds && seeds->users) {
    rank_each_user(job, *seeds, *seeds->users, report);
  } else {
    rank_once(job, seeds, report);
  }
  console.pause();

  if (options.json) {
    print(as_json(report));
  } else if (output) {
    console.tell(summary(report));
  } else {
    print(top_table(report) + summary(report));
  }
  if (graph.links_read == 0) console.warn(graph.file + ": it holds no links");
  if (!report.ranking.converged) {
    console.warn(concat("not converged after ", counted(report.ranking.iterations, "iteration"),
                        "; raise --max-iterations or --tolerance"));
  }
}

}  // namespace linkrank::cli
