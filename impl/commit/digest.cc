#include "impl/commit/digest.h"

namespace linkrank {
namespace {

template <class Range>
Bytes32 root_of_range(Cpu& cpu, Range& values) {
  return root_of(cpu,
                 Buffer<typename Range::value_type>::borrowed(values.data(), values.size(), false));
}

}  // namespace

Bytes32 root_of_words(Cpu& cpu, std::vector<u64> words) { return root_of_range(cpu, words); }

Bytes32 digest_of(Cpu& cpu, std::string_view name, std::vector<Bytes32> roots) {
  std::vector<u8> letters(name.begin(), name.end());
  roots.insert(roots.begin(), root_of_range(cpu, letters));
  return root_of_range(cpu, roots);
}

RequestDigests digests_of(Cpu& cpu, const Request& request) {
  RequestDigests digests;
  if (request.stakes) {
    digests.stakes = digest_of(cpu, "stakes", {root_of(cpu, request.stakes->amounts)});
  }
  std::vector<Bytes32> roots;
  for (const Seeds& seeds : request.seed_sets) {
    roots.insert(roots.end(), {root_of(cpu, seeds.vertices), root_of(cpu, seeds.weights)});
  }
  if (!roots.empty()) digests.seeds = digest_of(cpu, "seeds", roots);
  if (request.start) digests.start = digest_of(cpu, "start", {root_of(cpu, *request.start)});

  std::vector<Bytes32> parts = {root_of_words(
      cpu,
      {static_cast<u64>(request.model),
       bits_of(request.model == Model::kKatz ? request.alpha : request.damping),
       bits_of(request.tolerance), request.max_iterations, request.stakes_per_link() ? 1U : 0U})};
  for (const std::optional<Bytes32>& part : {digests.stakes, digests.seeds, digests.start}) {
    std::vector<Bytes32> none_or_one(part ? 1 : 0, part.value_or(Bytes32{}));
    parts.push_back(root_of_range(cpu, none_or_one));
  }
  if (const auto& dangling = request.dangling) {
    digests.dangling = digest_of(
        cpu, "dangling", {root_of(cpu, dangling->vertices), root_of(cpu, dangling->weights)});
    std::vector<Bytes32> one{*digests.dangling};
    parts.push_back(root_of_range(cpu, one));
  }
  digests.whole = digest_of(cpu, "request", parts);
  return digests;
}

}  // namespace linkrank
