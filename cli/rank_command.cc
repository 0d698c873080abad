#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <future>

#include "cli/commands.h"
#include "cli/named_graph.h"
#include "cli/ranks_csv.h"
#include "cli/read/text.h"
#include "cli/report.h"

namespace linkrank::cli {
namespace {

struct Files {
  std::optional<Stakes> stakes;
  std::optional<Seeds> seeds;
  std::string name;
  Links links;
};

Handle<linkrank_context> make_context(const RankOptions& options) {
  linkrank_context_options wanted;
  linkrank_context_options_init(&wanted, sizeof wanted);
  wanted.device = options.device;
  wanted.threads = options.threads;
  wanted.host_memory_limit = wanted.gpu_memory_limit = options.memory_limit;
  try {
    return create(linkrank_context_destroy, linkrank_context_create, &wanted);
  } catch (const Failure& failure) {
    fail(options.device == LINKRANK_GPU ? "the device gpu was asked for: " : "", failure.what());
  }
}

linkrank_request_options request_options(const RankOptions& options) {
  linkrank_request_options request;
  linkrank_request_options_init(&request, sizeof request, options.model);
  request.damping = options.damping.value_or(request.damping);
  request.tolerance = options.tolerance.value_or(request.tolerance);
  request.max_iterations = options.max_iterations.value_or(request.max_iterations);
  return request;
}

void refuse_to_replace_inputs(const OutputFile& output, const RankOptions& options) {
  for (const auto& input : {std::optional(options.links), options.stakes, options.seeds}) {
    if (input && output.would_replace(*input)) {
      fail("--output would replace the input ", *input, "; name another file");
    }
  }
}

// A matrix's vertices take no room in its file, so a few bytes can ask for all the memory there is.
void refuse_too_many_vertices(const Files& files, std::uint64_t memory_limit) {
  const auto* ends = std::get_if<NumberedEnds>(&files.links.ends);
  if (!ends) return;
  std::uint64_t bytes = 0;
  call(linkrank_estimate_memory, LINKRANK_PLAIN_LINKS, ends->vertices, 0, 0, &bytes);
  if (bytes > memory_limit) {
    fail(files.name, ": its ", ends->vertices, " vertices need up to ", bytes,
         " bytes, and the memory limit is ", memory_limit);
  }
}

Files read_files(const RankOptions& options, Console& console) {
  const std::uint64_t all_memory = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  const Reader reader{console,
                      options.threads > 0 ? options.threads : std::thread::hardware_concurrency(),
                      options.memory_limit > 0 ? options.memory_limit : all_memory};
  const bool typed_in = isatty(STDIN_FILENO) &&
                        (options.links == "-" || options.stakes == "-" || options.seeds == "-");
  console.stage(typed_in ? "" : "reading");
  Files files;
  if (options.stakes) files.stakes = read_stakes(load(*options.stakes, reader), reader);
  if (options.seeds) files.seeds = read_seeds(load(*options.seeds, reader), reader);
  const Input input = load(options.links, reader);
  console.stage("parsing");
  files.name = input.name;
  files.links = read_links(input, options.table, reader);
  refuse_too_many_vertices(files, reader.memory_limit);

  if (files.stakes && !files.links.accounts) {
    fail(input.name, ": --stakes needs links with accounts; name their column account in the ",
         "header, or give --columns from,to,account");
  }
  if (options.repeats != LINKRANK_REPEATS_DEFAULT && files.links.accounts) {
    fail(input.name,
         ": --repeats does not apply to links with accounts, where a repeat counts once");
  }
  if (files.links.accounts && !files.stakes) console.note("no --stakes, so every link weighs 1");
  return files;
}

// The change falls by about the same factor in each iteration, and starts near 1.
double share_done(const linkrank_progress* progress, const linkrank_request_options& request) {
  const auto info = info_of(linkrank_progress_get_info, progress);
  if (info.iterations == 0) return 0;
  return std::fmax(
      static_cast<double>(info.iterations) / static_cast<double>(request.max_iterations),
      std::log(info.change) / std::log(request.tolerance));
}

Handle<linkrank_ranking> rank(const linkrank_context* context, const NamedGraph& graph,
                              const Files& files, const RankOptions& options, Console& console) {
  const linkrank_request_options wanted = request_options(options);
  const std::shared_ptr progress = create(linkrank_progress_destroy, linkrank_progress_create);
  console.stage("ranking", [progress, wanted] { return share_done(progress.get(), wanted); });

  const auto request = create(linkrank_request_destroy, linkrank_request_create, context, &wanted);
  if (files.stakes) {
    set_stakes(request.get(), graph, *files.stakes,
               options.stakes_per_link ? LINKRANK_STAKE_PER_LINK : LINKRANK_STAKE_PER_ACCOUNT);
  }
  if (files.seeds) add_seeds(request.get(), graph, *files.seeds);
  try {
    return create(linkrank_ranking_destroy, linkrank_rank, graph.graph.get(), request.get(),
                  progress.get());
  } catch (const Failure& failure) {
    fail(graph.file, ": ", in_users_ids(graph, failure.what()));
  }
}

std::vector<RankedVertex> top_vertices(const linkrank_ranking* ranking, const Numbering& vertices,
                                       std::uint64_t wanted) {
  std::vector<std::uint32_t> numbers(std::min(wanted, vertices.count()));
  if (numbers.empty()) return {};
  std::vector<double> ranks(numbers.size());
  linkrank_page page{.size = sizeof page};
  call(linkrank_ranking_top, ranking, 0, view(numbers), view(ranks), &page);
  const Strings ids = vertices.ids_of(numbers);
  std::vector<RankedVertex> top(numbers.size());
  for (std::size_t place = 0; place < top.size(); ++place) {
    top[place] = {std::string(ids[place]), numbers[place], ranks[place]};
  }
  return top;
}

RankReport report_on(const NamedGraph& graph, const linkrank_ranking* ranking,
                     const RankOptions& options, Console& console) {
  console.stage("hashing");
  const auto tree =
      create(linkrank_tree_destroy, linkrank_tree_from_ranking, ranking, nullptr, nullptr);
  console.stage("finding the top");
  const bool shows_top = options.json || !options.output;
  return {request_options(options),
          info_of(linkrank_graph_get_info, graph.graph.get()),
          graph.links_read,
          info_of(linkrank_ranking_get_info, ranking),
          info_of(linkrank_tree_get_info, tree.get()),
          top_vertices(ranking, graph.vertices, shows_top ? options.top : 0)};
}

}  // namespace

void run(const RankOptions& options) {
  Console console(options.verbosity);
  std::optional<OutputFile> output;
  if (options.output) refuse_to_replace_inputs(output.emplace(*options.output), options);

  // A GPU takes about as long to start as a large file takes to read.
  auto starting = std::async(std::launch::async, make_context, std::cref(options));
  Files files = read_files(options, console);
  console.stage("starting the device");
  const Handle<linkrank_context> context = starting.get();

  const NamedGraph graph =
      build_graph(context.get(), files.name, std::move(files.links), options.repeats, console);
  const auto ranking = rank(context.get(), graph, files, options, console);
  const RankReport report = report_on(graph, ranking.get(), options, console);
  if (output) write_ranks(*output, ranking.get(), graph.vertices, options.escape_formulas, console);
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
