// Ranks a shard with the engine and the models of a single process, and an exchange between them.
#include "impl/commit/digest.h"
#include "impl/exec/algorithms.h"
#include "impl/group/exchange.h"
#include "impl/iterate/wide_total.h"
#include "impl/models/models.h"
#include "impl/models/vectors.h"

namespace linkrank {
namespace {

template <class Exec>
bool joined_by_nccl(Exec& exec, Group& group) {
  if (group.size() == 1 || group.largest(Exec::kIsGpu ? 0 : 1) != 0) return false;
  if constexpr (Exec::kIsGpu) return connect_nccl(exec, group);
  return false;
}

struct Prepared {
  Matrix matrix;
  bool on_gpu;
  std::optional<Bytes32> stakes;
};

template <class Exec>
Matrix prepare_shard(Exec& exec, Group& group, const Shard& shard,
                     const std::optional<Stakes>& stakes) {
  Cpu& cpu = exec.host();
  const PairedLinks paired = pair_up(cpu, shard.links, shard.own_pairs);
  const Weights weights = weigh_shard(cpu, group, shard, paired, stakes);
  const Pairs& all = paired.pairs;
  const Pairs rows{local(exec, all.offsets.slice(shard.first_row(), shard.rows() + 1)),
                   local(exec, all.sources),
                   {all.odd.count, local(exec, all.odd.words), local(exec, all.odd.before_word)},
                   shard.vertices.size(),
                   shard.first_row()};
  return with_all_rows(prepare_matrix(
      exec, rows,
      {local(exec, weights.usual), local(exec, weights.odd), local(exec, weights.dangling)}));
}

// Weighing takes all, so a kept matrix serves only if every process still has its own.
template <class Exec>
std::shared_ptr<const Prepared> prepared_for(Exec& exec, Group& group, const Shard& shard,
                                             const Request& request,
                                             std::optional<Bytes32> stakes) {
  if (stakes) stakes->words[0] ^= u64{request.stakes_per_link()};
  auto prepared = std::static_pointer_cast<const Prepared>(shard.prepared->get());
  const bool fits = prepared && prepared->on_gpu == Exec::kIsGpu && prepared->stakes == stakes;
  if (group.largest(fits ? 0 : 1) == 0) return prepared;
  prepared = nullptr;
  shard.prepared->set(nullptr);
  return std::make_shared<Prepared>(prepare_shard(exec, group, shard, request.stakes), Exec::kIsGpu,
                                    stakes);
}

Seeds own_part(Cpu& cpu, const Shard& shard, const Seeds& seeds) {
  const u64 start = shard.starts[shard.process];
  const u64 first = lower_bound(seeds.vertices, 0, seeds.vertices.size(), start);
  const u64 count =
      lower_bound(seeds.vertices, 0, seeds.vertices.size(), start + shard.rows()) - first;
  return {
      tabulate<u32>(cpu, count,
                    [&](u64 i) { return seeds.vertices[first + i] - start + shard.first_row(); }),
      seeds.shares.slice(first, count)};
}

// In columns, and for this process's rows.
Request own_part(Cpu& cpu, const Shard& shard, Request request) {
  for (Seeds& seeds : request.seed_sets) seeds = own_part(cpu, shard, seeds);
  if (request.dangling) request.dangling = own_part(cpu, shard, *request.dangling);
  if (!request.start) return request;
  const Buffer<double> own = *request.start;
  require(own.size() <= shard.rows(), "its starting vector has ", own.size(), " ranks, but it has ",
          shard.rows(), " vertices of its own");
  request.start = tabulate<double>(cpu, shard.first_row() + own.size(), [&](u64 column) {
    return column < shard.first_row() ? 0 : own[column - shard.first_row()];
  });
  return request;
}

void require_start_fits(Cpu& cpu, Exchange&& exchange, const Buffer<double>& start) {
  WideDigits sum = wide_digits(cpu, start.size(), [&](u64 i) { return start[i]; });
  exchange.add_up(sum);
  require(wide_value(sum.data()) <= 2, "the processes' starting ranks sum to more than 2");
}

}  // namespace

Ranks rank_shard(const Context& context, Progress* progress, Group& group, const Shard& shard,
                 const Request& request, Placement& home, bool& over_nccl) {
  Cpu cpu(context, progress);
  require(takes_shares(request.model), "a group does not support the ", name_of(request.model),
          " model");
  Request common = request;
  common.start.reset();
  require_request_fits(shard.shape, common);
  const RequestDigests digests = digests_of(cpu, common);
  const u64* const whole = digests.whole.words;
  group.require_same({whole[0], whole[1], whole[2], whole[3], request.start.has_value(),
                      shard.link_count, shard.shape.vertices},
                     "the graph, the parameters, the stakes, the seeds, or having a start");
  const Request own = own_part(cpu, shard, request);
  if (own.start)
    require_start_fits(cpu, GroupExchange(cpu, group, shard, own.model, over_nccl), *own.start);
  if (shard.shape.vertices == 0) return {};
  if (shard.rows() == 0 && context.gpu.get()) home = {Device::kCpu, "this process has no rows"};

  Ranks ranks;
  bool began = false;
  const auto work = [&](auto& exec) {
    // The GPU failed midway, and the others are waiting somewhere in the middle too.
    if (std::exchange(began, true)) {
      home = {Device::kCpu, "the GPU failed, or was full"};
      group.restart();
    }
    cpu.enter(Phase::kWeigh);
    cpu.report(0, 0);
    const auto prepared = prepared_for(exec, group, shard, request, digests.stakes);
    exec.hold(prepared);
    over_nccl = joined_by_nccl(exec, group);
    const auto exchange = [&] { return GroupExchange(exec, group, shard, own.model, over_nccl); };
    if (own.model == Model::kCyber) {
      ranks = rank_cyber(exec, prepared->matrix, own, {}, exchange());
    } else {
      rank_pagerank(
          exec, prepared->matrix, own, [&](const Ranks& each) { ranks = each; }, exchange());
    }
    ranks.values = clone(cpu, to_host(exec, ranks.values));
    shard.prepared->set(prepared);
    exec.memory().may_drop(shard.prepared);
  };
  home = dispatch(context, progress, work, home);
  return ranks;
}

}  // namespace linkrank
