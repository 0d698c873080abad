#include "cli/named_graph.h"

#include <algorithm>
#include <future>
#include <numeric>

#include "cli/case_twins.h"
#include "cli/dense_ids.h"
#include "cli/read/error.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

using Numbers = Buffer<std::uint32_t>;

NumberedEnds number_ends(const linkrank_context* context, NamedEnds& named,
                         const GraphSettings& settings, Numbering& vertices) {
  auto *sources = named.sources.narrow_integers(), *targets = named.targets.narrow_integers();
  if (const auto distinct = sources && !settings.team
                                ? number_dense_ids(*sources, *targets, settings.threads)
                                : std::nullopt) {
    const Numbers unused(distinct->size());
    vertices = Numbering(context, LINKRANK_ASCENDING, {view(*distinct)}, {}, view(unused), {});
    return {std::move(*sources).as_unsigned(), std::move(*targets).as_unsigned()};
  }
  NumberedEnds ends{Numbers(named.sources.size()), Numbers(named.targets.size())};
  vertices = Numbering(context, LINKRANK_ASCENDING, view_ids(named.sources),
                       view_ids(named.targets), view(ends.sources), view(ends.targets));
  return ends;
}

// Distinct ids, numbered as they come, keep the numbers that the file gave them.
Numbering own_numbering(const linkrank_context* context, const NumberedEnds& ends) {
  if (!ends.ids) return Numbering(ends.vertices);
  const Numbers numbers(ends.vertices);
  Numbering numbering(context, LINKRANK_FIRST_APPEARANCE, view_ids(*ends.ids), {}, view(numbers),
                      {});
  for (std::size_t vertex = 0; vertex < numbers.size(); ++vertex) {
    if (numbers[vertex] != vertex) {
      fail("the id ", in_quotes((*ends.ids)[vertex]), " has two numbers, ", numbers[vertex],
           " and ", vertex);
    }
  }
  return numbering;
}

bool total_overflows(const Buffer<std::uint64_t>& weights) {
  std::uint64_t total = 0;
  return std::ranges::any_of(weights,
                             [&](std::uint64_t weight) { return (total += weight) < weight; });
}

// Integers stay exact as long as each vertex's total fits, and ranking is what tells.
bool overflows_in_ranking(const linkrank_context* context, const linkrank_graph* graph) {
  linkrank_request_options once = request_options(LINKRANK_PAGERANK);
  once.max_iterations = 1;
  try {
    (void)create(linkrank_rank, graph, create(linkrank_request_create, context, &once), nullptr);
    return false;
  } catch (const Exception& error) {
    if (error.status() != LINKRANK_OVERFLOW) throw;
    return true;
  }
}

template <class Build>
GraphHandle build_weighted(const linkrank_context* context, Weights& weights, const Build& build,
                           const std::string& file, bool spread, Console& console) {
  if (const auto* integers = std::get_if<Buffer<std::uint64_t>>(&weights.values())) {
    GraphHandle graph = build(LINKRANK_INTEGER_WEIGHTS, view(*integers));
    if (!(spread || total_overflows(*integers)) || !overflows_in_ranking(context, graph))
      return graph;
    console.note(file + ": a vertex's weights add up to 2^64 or more, so all weights are doubles");
  }
  return build(LINKRANK_DOUBLE_WEIGHTS, view(weights.as_doubles()));
}

std::string doubt_about_case(const NamedGraph& named, unsigned threads) {
  auto twins = find_case_twins(named.vertices, threads);
  if (!twins) twins = find_case_twins(named.accounts, threads);
  if (!twins) return "";
  return concat(named.file, ": ", in_quotes(twins->first), " and ", in_quotes(twins->second),
                " differ only in case; give --fold-case if they are the same, or else --keep-case");
}

void number_and_build(const linkrank_context* context, Links& links, const GraphSettings& settings,
                      NamedGraph& named, Console& console) {
  console.stage("numbering the ids");
  auto* named_ends = std::get_if<NamedEnds>(&links.ends);
  const bool doubts_case = settings.doubts_case && named_ends && !settings.team;
  if (named_ends) {
    links.ends = number_ends(context, *named_ends, settings, named.vertices);
  } else {
    named.vertices = own_numbering(context, std::get<NumberedEnds>(links.ends));
  }
  const NumberedEnds& ends = std::get<NumberedEnds>(links.ends);
  named.links_read = ends.sources.size();
  const bool has_accounts = links.accounts.has_value();
  const Numbers accounts(has_accounts ? named.links_read : 0);
  if (links.accounts) {
    named.accounts =
        Numbering(context, LINKRANK_ASCENDING, view_ids(*links.accounts), {}, view(accounts), {});
    links.accounts.reset();
  }
  if (settings.team) {
    const std::vector<std::uint64_t> counts = settings.team->gather(named.links_read);
    named.links_read = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
    if (!settings.team->leads()) named.vertices.only_answer();
  }
  auto doubt = std::async(std::launch::async, [&] {
    return doubts_case ? doubt_about_case(named, settings.threads) : "";
  });

  console.stage("building the graph");
  linkrank_graph_options options = graph_options();
  options.repeats = settings.repeats;
  options.vertices = named.vertices.count();
  const auto build = [&](linkrank_link_kind kind, linkrank_array values) {
    return create(linkrank_graph_create, context, kind, view(ends.sources), view(ends.targets),
                  values, &options, nullptr);
  };
  named.graph = links.weights  ? build_weighted(context, *links.weights, build, named.file,
                                                settings.team, console)
                : has_accounts ? build(LINKRANK_ACCOUNT_LINKS, view(accounts))
                               : build(LINKRANK_PLAIN_LINKS, kNoArray);
  if (const std::string warning = doubt.get(); !warning.empty()) console.warn(warning);
}

}  // namespace

void NamedGraph::refuse(const Exception& error) const {
  std::string message = error.what();
  if (const auto vertex = error.vertex()) {
    const std::string numbered = concat("vertex ", *vertex);
    message.replace(std::min(message.find(numbered), message.size()), numbered.size(),
                    "vertex " + in_quotes(vertices.id_of(*vertex)));
  }
  fail(file, ": ", message);
}

NamedGraph build_graph(const linkrank_context* context, const std::string& file, Links links,
                       const GraphSettings& settings, Console& console) {
  NamedGraph named{file};
  naming_file(file, [&] { number_and_build(context, links, settings, named, console); });
  return named;
}

}  // namespace linkrank::cli
