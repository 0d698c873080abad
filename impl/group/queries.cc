#include "impl/group/queries.h"

#include "impl/exec/algorithms.h"
#include "impl/rank/queries.h"

namespace linkrank {
namespace {

// Calls visit(first, height) for the fewest perfect subtrees that cover a range of leaves.
template <class Visit>
void for_each_subtree(u64 first, u64 end, const Visit& visit) {
  while (first < end) {
    const auto height = static_cast<u32>(std::countr_zero(first | std::bit_floor(end - first)));
    visit(first, height);
    first += u64{1} << height;
  }
}

}  // namespace

Questions ask_owners(Cpu& cpu, Group& group, Buffer<u64> numbers, const Cuts& starts) {
  Buffer<u64> order = sequence<u64>(cpu, numbers.size());
  cpu.sort(numbers, order, 0, static_cast<int>(std::bit_width(largest(cpu, numbers))));
  Parcel<u64> questions{numbers, Cuts(starts.size(), numbers.size())};
  for (u32 process = 0; process < group.size(); ++process) {
    questions.cuts[process] = lower_bound(numbers, 0, numbers.size(), starts[process]);
  }
  const Parcel<u64> asked = group.trade<u64>(cpu, questions);
  cpu.for_each(asked.values.size(), [&](u64 i) { asked.values[i] -= starts[group.own()]; });
  const Buffer<u64> places = cpu.allocate<u64>(order.size());
  cpu.for_each(order.size(), [&](u64 i) { places[order[i]] = i; });
  return {asked, places};
}

Buffer<double> look_up(Cpu& cpu, Group& group, const Cuts& starts, const Buffer<double>& own,
                       const Buffer<u64>& vertices) {
  const Questions questions = ask_owners(cpu, group, vertices, starts);
  const Parcel<double> answers{ranks_of(cpu, own, questions.asked.values), questions.asked.cuts};
  return ranks_of(cpu, group.trade<double>(cpu, answers).values, questions.places);
}

// Equal ranks come process by process, and so stay in the order of their vertices.
Ranked highest(Cpu& cpu, Group& group, const Cuts& starts, const Buffer<double>& own,
               const Buffer<u32>& by_rank, u64 count) {
  const Buffer<u32> best = by_rank.slice(0, lesser(group.largest(count), by_rank.size()));
  const Buffer<u32> vertices = group.gather(
      cpu, tabulate<u32>(cpu, best.size(), [&](u64 i) { return best[i] + starts[group.own()]; }));
  const Buffer<double> ranks = group.gather(cpu, gather(cpu, own, best));
  require(ranks.size() == vertices.size(), "it received ranks for other vertices");
  const Buffer<u32> order = sort_all_by_rank(cpu, ranks);
  return {gather(cpu, vertices, order), gather(cpu, ranks, order)};
}

Tree tree_of(Cpu& cpu, Group& group, const Cuts& starts, const Buffer<double>& own) {
  cpu.enter(Phase::kHash);
  const Buffer<u64> leaves = to_fixed_point(cpu, own);
  const u64 start = starts[group.own()];
  std::vector<Hash> roots;
  for_each_subtree(start, start + leaves.size(), [&](u64 first, u32 height) {
    roots.push_back(hash_levels(cpu, leaves.slice(first - start, u64{1} << height)).heap[0]);
  });
  const Buffer<Hash> all =
      group.gather(cpu, Buffer<Hash>::borrowed(roots.data(), roots.size(), false));
  Tree tree;
  u64 next = 0;
  for (u32 process = 0; process < group.size(); ++process) {
    for_each_subtree(starts[process], starts[process + 1], [&](u64 /*first*/, u32 height) {
      require(next < all.size(), "it received too few subtree roots");
      tree.append_root(cpu.context(), all[next++], height);
    });
  }
  return tree;
}

}  // namespace linkrank
