#include "cli/job.h"

#include <cmath>
#include <future>

#include "cli/device.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

// The change falls by about the same factor in each iteration, and starts near 1.
double share_done(const linkrank_progress* progress, const linkrank_request_options& request) {
  const auto info = info_of(progress);
  if (info.iterations == 0) return 0;
  return std::fmax(
      static_cast<double>(info.iterations) / static_cast<double>(request.max_iterations),
      std::log(info.change) / std::log(request.tolerance));
}

// The library's text stays as it is, so that without flags a binding gives the same bytes.
std::string with_reading(std::string receipt, const Flags& flags) {
  if (flags.empty()) return receipt;
  Json reading;
  for (const auto& [name, value] : flags) reading[name] = value ? Json(*value) : Json(true);
  receipt.resize(receipt.rfind("\n}"));
  return concat(receipt, ",\n  \"reading\": ", reading.dump(-1, ' ', true), "\n}\n");
}

}  // namespace

Job::Job(const RankOptions& options, Console& console, const Team* team)
    : options_(options), console_(console) {
  for (const auto& [name, value] : options.reading) {
    if (options.receipt && !is_utf8(value.value_or(""))) {
      fail("a receipt cannot hold the value of --", name, ", which is not UTF-8");
    }
  }
  // A GPU takes about as long to start as a large file takes to read.
  auto starting = std::async(std::launch::async,
                             [&] { return team ? ContextHandle() : make_context(options); });
  InputFiles files = read_files(options, console, team);
  console.stage("starting the device");
  own_context_ = starting.get();
  context_ = team ? team->context() : own_context_.get();
  amounts_ = std::move(files.amounts);
  if (team && amounts_.seeds && amounts_.seeds->users) {
    fail(amounts_.seeds->name, ": --mpi supports no batch; leave out the column user");
  }
  const bool names_ids = options.commit || options.receipt;
  if (names_ids && amounts_.seeds && amounts_.seeds->users) {
    fail(amounts_.seeds->name, ": each of its users gets a ranking, but a commitment or a receipt ",
         "is for one; leave out the column user");
  }
  graph_ =
      build_graph(context_, files.name, std::move(files.links),
                  {options.repeats, !options.text.fold_case, own_threads(options), team}, console);
  if (names_ids) graph_.vertices.make_map(context_);
}

Ranked Job::rank(const Requests& requests) const {
  const std::shared_ptr<linkrank_progress> progress(create(linkrank_progress_create).release(),
                                                    linkrank_progress_destroy);
  console_.stage("ranking", [progress, wanted = requests.options()] {
    return share_done(progress.get(), wanted);
  });
  Ranked ranked{requests.make()};
  if (amounts_.seeds) requests.add_seeds(ranked.request, group_by_user(*amounts_.seeds)[0]);
  ranked.ranking = graph_.in_users_terms(
      [&] { return create(linkrank_rank, graph_.graph, ranked.request, progress.get()); });
  console_.stage("hashing");
  if (options_.commit) {
    linkrank_commitment_options wanted = commitment_options();
    wanted.scheme = *options_.commit;
    ranked.commitment = naming_file(graph_.file, [&] {
      return create(linkrank_commitment_from_ranking, graph_.vertices.map(), ranked.ranking,
                    &wanted, nullptr);
    });
  }
  return ranked;
}

std::string Job::receipt(const Ranked& ranked) const {
  linkrank_receipt_options more = receipt_options();
  more.ids = graph_.vertices.map();
  more.account_ids = graph_.accounts.map();
  more.commitment = ranked.commitment;
  const std::vector<char> text = copy_column<char>(
      create(linkrank_receipt, graph_.graph, ranked.request, ranked.ranking, &more, nullptr), 0);
  return with_reading({text.begin(), text.end()}, options_.reading);
}

void warn_unless_converged(const linkrank_ranking_info& ranking, Console& console) {
  if (ranking.converged) return;
  console.warn(concat("not converged after ", counted(ranking.iterations, "iteration"),
                      "; raise --max-iterations or --tolerance",
                      ranking.model == LINKRANK_KATZ ? ", or lower --alpha" : ""));
}

}  // namespace linkrank::cli
