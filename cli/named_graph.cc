#include "cli/named_graph.h"

#include <algorithm>

#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

using Numbers = Buffer<std::uint32_t>;

NumberedEnds number_ends(const linkrank_context* context, const NamedEnds& named,
                         Numbering& vertices) {
  NumberedEnds ends{Numbers(size_of(named.sources)), Numbers(size_of(named.targets))};
  vertices = Numbering(context, LINKRANK_ASCENDING, view_ids(named.sources),
                       view_ids(named.targets), view(ends.sources), view(ends.targets));
  return ends;
}

// Distinct ids, numbered as they come, keep the numbers that the file gave them.
Numbering own_numbering(const linkrank_context* context, const std::string& file,
                        const NumberedEnds& ends) {
  if (!ends.ids) return Numbering(ends.vertices);
  const Numbers numbers(ends.vertices);
  Numbering numbering(context, LINKRANK_FIRST_APPEARANCE, view_ids(*ends.ids), {}, view(numbers),
                      {});
  for (std::size_t vertex = 0; vertex < numbers.size(); ++vertex) {
    if (numbers[vertex] != vertex) {
      fail(file, ": the id ", in_quotes((*ends.ids)[vertex]), " has two numbers, ", numbers[vertex],
           " and ", vertex);
    }
  }
  return numbering;
}

}  // namespace

NamedGraph build_graph(const linkrank_context* context, const std::string& file, Links links,
                       linkrank_repeats repeats, Console& console) {
  console.stage("numbering the ids");
  NamedGraph named{file};
  if (const auto* ends = std::get_if<NamedEnds>(&links.ends)) {
    links.ends = number_ends(context, *ends, named.vertices);
  } else {
    named.vertices = own_numbering(context, file, std::get<NumberedEnds>(links.ends));
  }
  const NumberedEnds& ends = std::get<NumberedEnds>(links.ends);
  named.links_read = ends.sources.size();

  linkrank_link_kind kind = LINKRANK_PLAIN_LINKS;
  linkrank_array values{};
  Numbers accounts;
  if (links.accounts) {
    accounts.resize(named.links_read);
    kind = LINKRANK_ACCOUNT_LINKS;
    values = view(accounts);
    named.accounts =
        Numbering(context, LINKRANK_ASCENDING, view_ids(*links.accounts), {}, values, {});
    links.accounts.reset();
  } else if (links.weights) {
    values = std::visit([](const auto& weights) { return view(weights); }, *links.weights);
    kind = values.type == LINKRANK_FLOAT64 ? LINKRANK_DOUBLE_WEIGHTS : LINKRANK_INTEGER_WEIGHTS;
  }

  console.stage("building the graph");
  linkrank_graph_options options;
  linkrank_graph_options_init(&options, sizeof options);
  options.repeats = repeats;
  options.vertices = named.vertices.count();
  try {
    named.graph = create(linkrank_graph_destroy, linkrank_graph_create, context, kind,
                         view(ends.sources), view(ends.targets), values, &options, nullptr);
  } catch (const Failure& failure) {
    fail(file, ": ", failure.what());
  }
  return named;
}

void set_stakes(linkrank_request* request, const NamedGraph& graph, const Stakes& stakes,
                linkrank_stake_basis basis) {
  std::vector<std::uint64_t> by_account(graph.accounts.count());
  std::vector<bool> listed(by_account.size());
  const std::vector<std::int64_t> accounts = graph.accounts.numbers_of(stakes.ids);
  for (std::size_t row = 0; row < accounts.size(); ++row) {
    if (accounts[row] < 0) continue;
    by_account[accounts[row]] = stakes.amounts[row];
    listed[accounts[row]] = true;
  }
  if (const auto missing = std::count(listed.begin(), listed.end(), false); missing > 0) {
    const std::uint32_t first = std::find(listed.begin(), listed.end(), false) - listed.begin();
    fail(stakes.input.name, ": no stake for the account ",
         in_quotes(graph.accounts.ids_of({&first, 1})[0]), ", which has links in ", graph.file,
         missing > 1 ? ", nor for " + counted(missing - 1, "other") : "");
  }
  call(linkrank_request_set_stakes, request, view(by_account), basis);
}

void add_seeds(linkrank_request* request, const NamedGraph& graph, const Seeds& seeds) {
  const std::vector<std::int64_t> vertices = graph.vertices.numbers_of(seeds.ids);
  for (std::size_t row = 0; row < vertices.size(); ++row) {
    if (vertices[row] >= 0) continue;
    fail(seeds.input.place(seeds.offsets[row]), "the seed ", in_quotes(seeds.ids[row]),
         " is not a vertex of ", graph.file);
  }
  call(linkrank_request_add_seeds, request, view(vertices), view(seeds.amounts));
}

std::string in_users_ids(const NamedGraph& graph, std::string message) {
  constexpr std::string_view kLead = "of vertex ";
  const std::size_t lead = message.find(kLead);
  if (lead == std::string::npos) return message;
  const std::size_t start = lead + kLead.size();
  std::size_t digits = 0;
  const auto number = static_cast<std::uint32_t>(std::stoul(message.substr(start), &digits));
  return message.replace(start, digits, in_quotes(graph.vertices.ids_of({&number, 1})[0]));
}

}  // namespace linkrank::cli
