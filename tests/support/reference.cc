#include "tests/support/reference.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace linkrank::test {
namespace {

struct Pair {
  u64 target, source;
  double weight;
};

struct Matrix {
  std::vector<Pair> pairs;
  std::vector<bool> dangling;
};

double share(double part, double whole) { return whole > 0 ? part / whole : 0; }

std::vector<u64> integer_weights(const TestGraph& graph, const std::vector<Link>& links,
                                 const Settings& settings) {
  std::vector<u64> account_links(settings.stakes ? settings.stakes->size() : 0);
  if (settings.stakes) {
    for (const Link& link : links) ++account_links.at(link.value);
  }
  std::vector<u64> weights;
  for (const Link& link : links) {
    if (settings.stakes) {
      const bool divided = settings.basis == LINKRANK_STAKE_PER_ACCOUNT;
      weights.push_back(settings.stakes->at(link.value) /
                        (divided ? account_links[link.value] : 1));
    } else {
      weights.push_back(graph.kind == LINKRANK_INTEGER_WEIGHTS ? link.value : 1);
    }
  }
  return weights;
}

// The links are sorted.
template <class Weight>
Matrix matrix_of(u64 vertices, const std::vector<Link>& links, const std::vector<Weight>& weights,
                 bool shares) {
  std::vector<std::pair<std::pair<u64, u64>, Weight>> pairs;
  for (u64 i = 0; i < links.size(); ++i) {
    const std::pair<u64, u64> ends{links[i].target, links[i].source};
    if (pairs.empty() || pairs.back().first != ends) pairs.emplace_back(ends, 0);
    pairs.back().second += weights[i];
  }
  std::vector<Weight> totals(vertices);
  for (const auto& [ends, weight] : pairs) totals[ends.second] += weight;
  Matrix matrix;
  for (const auto& [ends, weight] : pairs) {
    matrix.pairs.push_back({ends.first, ends.second,
                            share(static_cast<double>(weight),
                                  shares ? static_cast<double>(totals[ends.second]) : 1)});
  }
  for (const Weight total : totals) matrix.dangling.push_back(total == 0);
  return matrix;
}

Matrix matrix_of(const TestGraph& graph, const Settings& settings) {
  const std::vector<Link> links = reference_links(graph);
  const bool shares = settings.model <= LINKRANK_CYBER;
  if (graph.kind != LINKRANK_DOUBLE_WEIGHTS) {
    return matrix_of(graph.vertices, links, integer_weights(graph, links, settings), shares);
  }
  std::vector<double> weights;
  weights.reserve(links.size());
  for (const Link& link : links) weights.push_back(std::bit_cast<double>(link.value));
  return matrix_of(graph.vertices, links, weights, shares);
}

std::vector<double> multiply(const Matrix& matrix, const std::vector<double>& ranks) {
  std::vector<double> sums(ranks.size());
  for (const Pair& pair : matrix.pairs) {
    // The store keeps the product rounded even if a compiler flag allows fusing.
    const volatile double term = ranks[pair.source] * pair.weight;
    sums[pair.target] += term;
  }
  return sums;
}

double wide_sum(const std::vector<double>& terms) {
  unsigned __int128 total = 0;
  for (const double term : terms) total += static_cast<unsigned __int128>(std::ldexp(term, 96));
  return std::ldexp(static_cast<double>(total), -96);
}

std::vector<double> differences(const std::vector<double>& a, const std::vector<double>& b) {
  std::vector<double> result(a.size());
  for (u64 i = 0; i < a.size(); ++i) result[i] = std::fabs(a[i] - b[i]);
  return result;
}

Outcome cyber(const Matrix& matrix, u64 vertices, const Settings& settings) {
  std::vector<bool> linked(vertices);
  for (const Pair& pair : matrix.pairs) linked[pair.target] = true;
  const auto count = static_cast<double>(vertices);
  const auto unlinked = static_cast<double>(std::count(linked.begin(), linked.end(), false));
  const double base = (1.0 - settings.damping) / count;
  const double corrected = settings.damping * (base * (unlinked / count)) + base;

  Outcome outcome{std::vector(vertices, base)};
  for (; !outcome.converged && outcome.iterations < settings.max_iterations; ++outcome.iterations) {
    std::vector<double> next = multiply(matrix, outcome.ranks);
    for (u64 v = 0; v < vertices; ++v)
      next[v] = linked[v] ? next[v] * settings.damping + corrected : base;
    outcome.converged = std::ranges::max(differences(next, outcome.ranks)) <= settings.tolerance;
    outcome.ranks = next;
  }
  return outcome;
}

std::vector<double> shares_of(const SeedSet& seeds, u64 vertices) {
  std::vector<double> shares(vertices);
  for (u64 i = 0; i < seeds.vertices.size(); ++i) shares[seeds.vertices[i]] = seeds.weights[i];
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& value : shares) value /= total;
  return shares;
}

std::vector<double> teleport_of(const Settings& settings, u64 vertices) {
  if (settings.seed_sets.empty()) return std::vector(vertices, 1.0 / static_cast<double>(vertices));
  return shares_of(settings.seed_sets.front(), vertices);
}

// step(outcome) gives the next ranks. No term of the change counts for more than `most`.
template <class Step>
Outcome iterate(u64 vertices, const Settings& settings, const Step& step, double most = INFINITY) {
  Outcome outcome{settings.start.value_or(teleport_of(settings, vertices))};
  outcome.ranks.resize(vertices);
  for (; !outcome.converged && outcome.iterations < settings.max_iterations; ++outcome.iterations) {
    const std::vector<double> next = step(outcome);
    std::vector<double> changes = differences(next, outcome.ranks);
    for (double& change : changes) change = std::min(change, most);
    outcome.converged = wide_sum(changes) <= settings.tolerance;
    outcome.ranks = next;
  }
  return outcome;
}

Outcome pagerank(const Matrix& matrix, u64 vertices, const Settings& settings) {
  const std::vector<double> teleport = teleport_of(settings, vertices);
  const std::vector<double> dangling =
      settings.dangling ? shares_of(*settings.dangling, vertices) : teleport;
  const double d = settings.damping;
  return iterate(vertices, settings, [&](const Outcome& last) {
    std::vector<double> ranks(vertices);
    for (u64 v = 0; v < vertices; ++v) ranks[v] = matrix.dangling[v] ? last.ranks[v] : 0;
    const double lost = wide_sum(ranks) * d;
    std::vector<double> next = multiply(matrix, last.ranks);
    for (u64 v = 0; v < vertices; ++v) {
      next[v] = next[v] * d + (settings.dangling ? lost * dangling[v] + (1.0 - d) * teleport[v]
                                                 : (lost + (1.0 - d)) * teleport[v]);
    }
    return next;
  });
}

std::vector<double> divided(std::vector<double> values, double divisor) {
  for (double& value : values) value = share(value, divisor);
  return values;
}

double norm(const std::vector<double>& values, bool euclidean) {
  const double largest = std::ranges::max(values);
  std::vector<double> terms = divided(values, largest);
  for (double& term : terms) term = (euclidean ? term * term : term) * 0.5;
  return (euclidean ? std::sqrt(wide_sum(terms) * 2) : wide_sum(terms) * 2) * largest;
}

std::vector<double> rescaled(const std::vector<double>& values, bool euclidean, Outcome& outcome) {
  outcome.divisor = norm(values, euclidean);
  return divided(values, outcome.divisor);
}

Outcome katz(const Matrix& matrix, u64 vertices, const Settings& settings) {
  const std::vector<double> teleport = teleport_of(settings, vertices);
  const auto step = [&](const Outcome& last) {
    std::vector<double> next = multiply(matrix, last.ranks);
    for (u64 v = 0; v < vertices; ++v) next[v] = next[v] * settings.alpha + teleport[v];
    return next;
  };
  Outcome outcome = iterate(vertices, settings, step, 0.5);
  outcome.ranks = rescaled(outcome.ranks, true, outcome);
  return outcome;
}

Outcome eigenvector(const Matrix& matrix, u64 vertices, const Settings& settings) {
  return iterate(vertices, settings, [&](Outcome& last) {
    std::vector<double> next = multiply(matrix, last.ranks);
    for (u64 v = 0; v < vertices; ++v) next[v] += last.ranks[v];
    return rescaled(next, true, last);
  });
}

Outcome hits(const Matrix& matrix, u64 vertices, const Settings& settings) {
  Matrix reversed = matrix;  // each source's pairs still come by ascending target
  for (Pair& pair : reversed.pairs) std::swap(pair.source, pair.target);
  Outcome outcome = iterate(vertices, settings, [&](Outcome& last) {
    const std::vector<double> hubs = multiply(reversed, last.ranks);
    return rescaled(multiply(matrix, divided(hubs, std::ranges::max(hubs))), false, last);
  });
  if (settings.model == LINKRANK_HUBS) {
    outcome.ranks = rescaled(multiply(reversed, outcome.ranks), false, outcome);
  }
  return outcome;
}

}  // namespace

std::vector<std::pair<u64, u64>> distinct_pairs(const std::vector<Link>& links) {
  std::vector<std::pair<u64, u64>> pairs;
  pairs.reserve(links.size());
  for (const Link& link : links) pairs.emplace_back(link.target, link.source);
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  return pairs;
}

std::vector<Link> reference_links(const TestGraph& graph) {
  std::vector<Link> links = graph.links;
  if (graph.replace || graph.kind == LINKRANK_ACCOUNT_LINKS) {
    std::vector<std::pair<Link, u64>> identities;
    for (Link link : links) {
      if (graph.undirected && link.source < link.target) std::swap(link.source, link.target);
      if (graph.replace) link.value = 0;
      identities.emplace_back(link, identities.size());
    }
    std::ranges::sort(identities);
    links.clear();
    // Of links that count once, the last one given stays.
    for (u64 i = 0; i < identities.size(); ++i) {
      if (i + 1 < identities.size() && identities[i + 1].first == identities[i].first) continue;
      links.push_back(graph.links[identities[i].second]);
    }
  }
  for (u64 i = 0, given = links.size(); graph.undirected && i < given; ++i) {
    const Link link = links[i];
    if (link.source != link.target) links.push_back({link.source, link.target, link.value});
  }
  std::ranges::sort(links);
  return links;
}

Outcome reference_rank(const TestGraph& graph, const Settings& settings) {
  const Matrix matrix = matrix_of(graph, settings);
  constexpr decltype(&cyber) kModels[] = {pagerank, cyber, katz, eigenvector, hits, hits};
  return kModels[settings.model](matrix, graph.vertices, settings);
}

Measures reference_entropy(const TestGraph& graph, const Settings& settings,
                           const std::vector<double>& ranks) {
  const double damping = settings.damping;
  const std::vector<Link> links = reference_links(graph);
  const std::vector<u64> stakes = integer_weights(graph, links, settings);
  std::vector<u64> by_source(links.size());
  std::iota(by_source.begin(), by_source.end(), 0);
  std::ranges::sort(by_source, {}, [&](u64 i) { return std::pair(links[i].source, i); });

  std::vector<u64> in(graph.vertices), out(graph.vertices);
  for (u64 i = 0; i < links.size(); ++i) {
    in[links[i].target] += stakes[i];
    out[links[i].source] += stakes[i];
  }
  const auto blended = [&](u64 v) {
    return damping * static_cast<double>(in[v]) + (1 - damping) * static_cast<double>(out[v]);
  };
  const auto for_neighbours = [&](const auto& visit) {
    for (const Link& link : links) visit(link.target, link.source, damping);
    for (const u64 i : by_source) visit(links[i].source, links[i].target, 1 - damping);
  };

  std::vector<double> around(graph.vertices);
  for_neighbours(
      [&](u64 v, u64 neighbour, double factor) { around[v] += factor * blended(neighbour); });
  Measures measures{.entropy = std::vector<double>(graph.vertices),
                    .karma = std::vector<double>(kRandomAccounts)};
  for_neighbours([&](u64 v, u64 neighbour, double /*factor*/) {
    const double p = share(blended(v), around[neighbour]);
    if (p > 0) measures.entropy[v] += std::fabs(p * std::log2(p));
  });
  for (u64 v = 0; v < graph.vertices; ++v) {
    measures.luminosity.push_back(ranks[v] * measures.entropy[v]);
    measures.total += measures.entropy[v];
  }
  for (const u64 i : by_source) {
    const u64 source = links[i].source;
    measures.karma[links[i].value] +=
        measures.luminosity[source] *
        share(static_cast<double>(stakes[i]), static_cast<double>(out[source]));
  }
  return measures;
}

TestGraph random_graph(Random& random, linkrank_link_kind kind, u64 vertices, u64 links) {
  const auto vertex = [&] {
    const u64 uniform = random() % vertices;
    return (random() % 2 == 0 ? uniform : uniform >> random() % 16) * 7919 % vertices;
  };
  const auto value = [&]() -> u64 {
    if (kind == LINKRANK_ACCOUNT_LINKS) return random() % kRandomAccounts;
    if (kind == LINKRANK_PLAIN_LINKS || random() % 8 == 0) return 0;
    const u64 integer = random() >> 20;
    const u64 scaled = integer >> random() % 40;
    return kind == LINKRANK_INTEGER_WEIGHTS ? scaled
                                            : std::bit_cast<u64>(static_cast<double>(scaled) / 10);
  };
  TestGraph graph{kind, vertices};
  while (graph.links.size() < links) graph.links.push_back({vertex(), vertex(), value()});
  graph.replace = kind != LINKRANK_ACCOUNT_LINKS && random() % 3 == 0;
  return graph;
}

Settings random_settings(Random& random, const TestGraph& graph, linkrank_model model) {
  Settings settings{model, static_cast<double>(random() % 95) / 100,
                    std::pow(10.0, -static_cast<double>(2 + random() % 10)), 25};
  if (graph.kind == LINKRANK_ACCOUNT_LINKS && random() % 5 != 0) {
    settings.stakes.emplace(1, 0);
    while (settings.stakes->size() < kRandomAccounts) settings.stakes->push_back(random() >> 20);
    settings.basis = random() % 2 == 0 ? LINKRANK_STAKE_PER_LINK : LINKRANK_STAKE_PER_ACCOUNT;
  }
  return settings;
}

SeedSet random_seeds(Random& random, u64 vertices) {
  SeedSet seeds;
  for (u64 tries = 1 + random() % 6; tries > 0; --tries) {
    const u64 vertex = random() % vertices;
    if (std::ranges::count(seeds.vertices, vertex) > 0) continue;
    seeds.vertices.push_back(vertex);
    seeds.weights.push_back(static_cast<double>(1 + random() % 1000) / 7);
  }
  return seeds;
}

}  // namespace linkrank::test
