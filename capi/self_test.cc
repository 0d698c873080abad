#include "capi/self_test.h"

#include "impl/commit/tree.h"
#include "impl/exec/transfer.h"
#include "impl/models/models.h"

namespace linkrank::capi {
namespace {

constexpr u32 kSelfTestVertices = 128;

// From the plain sequential definitions of the models and the tree.
constexpr Hash kKnownAnswer{{0x3295f01d, 0xea2823ea, 0x5d65f022, 0xaf864c21, 0xf0d8480a, 0x5d9b031c,
                             0x6730cd13, 0x0ffec4c4}};

template <class T>
Array view(std::vector<T>& values) {
  return array_of(Buffer<T>::borrowed(values.data(), values.size(), false));
}

// Every vertex links to 0, and each of the others but the last has one in-link.
template <class Exec>
Links test_links(Exec& exec, GraphShape& shape) {
  std::vector<u32> sources, targets, accounts;
  const auto link = [&](u32 source, u32 target, u32 account) {
    sources.push_back(source);
    targets.push_back(target);
    accounts.push_back(account);
  };
  for (u32 vertex = 0; vertex < kSelfTestVertices; ++vertex) link(vertex, 0, vertex % 3);
  for (u32 vertex = 1; vertex + 1 < kSelfTestVertices; ++vertex) {
    link((vertex * 37 + 5) % kSelfTestVertices, vertex, vertex % 3);
  }
  LinkBatch batch = import_links(exec, {view(sources), view(targets), view(accounts)}, shape);
  return build_links(exec, std::move(batch), shape);
}

}  // namespace

template <class Exec>
bool passes_self_test(Exec& exec) {
  GraphShape shape{LinkKind::kAccounts};
  const Links links = test_links(exec, shape);
  std::vector<u64> stakes{(u64{1} << 53) + 1, 999'999'937, 12'345'678'901'234'567};
  const Request cyber{Model::kCyber, 0.85, 1e-4, 1000,
                      Stakes{import_integers<u64>(exec.host(), view(stakes)), true}};

  std::vector<u32> seeds{3, kSelfTestVertices - 1};
  std::vector<double> weights{3, 1e-310};
  const Request pagerank{Model::kPageRank,
                         0.85,
                         1e-4,
                         4,
                         cyber.stakes,
                         {import_seeds(exec.host(), view(seeds), view(weights))}};

  const GraphView graph{links, shape, count_pairs(exec, links)};
  const Preparations preparations;
  const Buffer<double> ranks = exec.template allocate<double>(2 * kSelfTestVertices);
  copy(exec, rank_graph(exec, graph, preparations, cyber).front().values,
       ranks.slice(0, kSelfTestVertices));
  copy(exec, rank_graph(exec, graph, preparations, pagerank).front().values,
       ranks.slice(kSelfTestVertices, kSelfTestVertices));
  return read(exec, hash_levels(exec, ranks.as<u64>()).heap, 0) == kKnownAnswer;
}

template bool passes_self_test(Cpu&);
#ifdef LINKRANK_WITH_CUDA
template bool passes_self_test(Gpu&);
#endif

}  // namespace linkrank::capi
