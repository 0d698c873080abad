#include "cli/requests.h"

#include <algorithm>

#include "cli/formulas.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

constexpr auto kCaseAdvice = "; one differs from it only in case (see --fold-case)";

bool holds_ignoring_case(const Strings& ids, std::string_view id) {
  for (std::size_t index = 0; index < ids.size(); ++index) {
    if (equal_ignoring_case(ids[index], id)) return true;
  }
  return false;
}

Buffer<std::uint64_t> stakes_by_account(const NamedGraph& graph, const Stakes& stakes) {
  Buffer<std::uint64_t> by_account(graph.accounts.count());
  const Buffer<bool> listed(by_account.size(), false);
  const Buffer<std::int64_t> accounts = graph.accounts.numbers_of(stakes.ids);
  for (std::size_t row = 0; row < accounts.size(); ++row) {
    if (accounts[row] < 0) continue;
    by_account[accounts[row]] = stakes.amounts[row];
    listed[accounts[row]] = true;
  }
  if (const auto missing = std::ranges::count(listed, false); missing > 0) {
    const std::string id = graph.accounts.id_of(std::ranges::find(listed, false) - listed.begin());
    fail(stakes.name, ": no stake for the account ", in_quotes(id), ", which has links in ",
         graph.file, missing > 1 ? ", nor for " + counted(missing - 1, "other") : "",
         holds_ignoring_case(stakes.ids, id) ? kCaseAdvice : "");
  }
  return by_account;
}

Buffer<std::int64_t> vertices_of(const NamedGraph& graph, const Seeds& seeds) {
  Buffer<std::int64_t> vertices = graph.vertices.numbers_of(seeds.ids);
  const std::size_t row = std::ranges::find(vertices, -1) - vertices.begin();
  if (row == vertices.size()) return vertices;
  bool has_twin = false;
  if (!graph.vertices.has_integers()) {
    graph.vertices.for_all_ids([&](std::uint64_t, const Strings& ids) {
      has_twin |= holds_ignoring_case(ids, seeds.ids[row]);
    });
  }
  fail(seeds.place(row), "the seed ", in_quotes(seeds.ids[row]), " is not a vertex of ", graph.file,
       has_twin ? kCaseAdvice : "");
}

Buffer<double> ranks_by_vertex(const NamedGraph& graph, const StartingRanks& start,
                               Listener& listener) {
  Buffer<double> ranks(graph.vertices.count(), 0);
  const Buffer<std::int64_t> vertices =
      start.is_text ? graph.vertices.numbers_of(without_formula_escapes(start.ids))
                    : graph.vertices.numbers_of(start.ids);
  std::uint64_t found = 0;
  for (std::size_t row = 0; row < vertices.size(); ++row) {
    if (vertices[row] < 0) continue;
    ranks[vertices[row]] = start.amounts[row];
    ++found;
  }
  if (found == 0 && !ranks.empty())
    fail(start.name, ": none of its ids is a vertex of ", graph.file);
  if (found < std::max(vertices.size(), ranks.size())) {
    listener.note(concat(start.name, ": passed over ", counted(vertices.size() - found, "id"),
                         " that the graph lacks, and started ", ranks.size() - found,
                         " of its vertices at 0"));
  }
  return ranks;
}

}  // namespace

Requests::Requests(const linkrank_context* context, const NamedGraph& graph,
                   const AmountFiles& files, const RankOptions& options, Listener& listener)
    : context_(context),
      files_(files),
      options_(request_options(options.model)),
      basis_(options.stakes_per_link ? LINKRANK_STAKE_PER_LINK : LINKRANK_STAKE_PER_ACCOUNT) {
  options_.damping = options.damping.value_or(options_.damping);
  options_.alpha = options.alpha.value_or(options_.alpha);
  options_.tolerance = options.tolerance.value_or(options_.tolerance);
  options_.max_iterations = options.max_iterations.value_or(options_.max_iterations);
  if (files.stakes) stakes_ = stakes_by_account(graph, *files.stakes);
  if (files.seeds) seed_vertices_ = vertices_of(graph, *files.seeds);
  if (files.dangling) dangling_vertices_ = vertices_of(graph, *files.dangling);
  if (files.start) {
    const linkrank_graph_info info = info_of(graph.graph);
    start_.append(std::span<const double>(ranks_by_vertex(graph, *files.start, listener))
                      .subspan(info.first_vertex, info.own_vertices));
  }
}

RequestHandle Requests::make() const {
  RequestHandle request = create(linkrank_request_create, context_, &options_);
  if (files_.stakes) call(linkrank_request_set_stakes, request, view(stakes_), basis_);
  if (const auto& dangling = files_.dangling) {
    naming_file(dangling->name, [&] {
      call(linkrank_request_set_dangling, request, view(dangling_vertices_),
           view(dangling->amounts));
    });
  }
  if (files_.start) {
    naming_file(files_.start->name,
                [&] { call(linkrank_request_set_start, request, view(start_)); });
  }
  return request;
}

void Requests::add_seeds(linkrank_request* request, std::span<const std::size_t> rows) const {
  if (!files_.seeds) return;
  Buffer<std::int64_t> vertices;
  Buffer<double> weights;
  for (const std::size_t row : rows) {
    vertices.push_back(seed_vertices_[row]);
    weights.push_back(files_.seeds->amounts[row]);
  }
  naming_file(files_.seeds->name,
              [&] { call(linkrank_request_add_seeds, request, view(vertices), view(weights)); });
}

}  // namespace linkrank::cli
