#include "capi/commitment.h"

#include "capi/handles.h"
#include "capi/id_map.h"
#include "impl/exec/transfer.h"
#include "impl/rank/queries.h"

using namespace linkrank;
using namespace linkrank::capi;

namespace {

Scheme scheme_from(const linkrank_commitment_options* options) {
  return enum_from(options_from(options).scheme, Scheme::kString, "options->scheme");
}

Bytes id_from(const linkrank_array& id) {
  const std::span<const u8> bytes = host_bytes(id, "id");
  return {bytes.data(), bytes.size()};
}

Bytes32 hash_at(const u8& first) {
  Bytes32 hash{};
  std::memcpy(&hash, &first, sizeof hash);
  return hash;
}

// The commitment to the map's ids, and the values that make_values(exec) returns.
template <class MakeValues>
std::unique_ptr<linkrank_commitment> commit(const linkrank_id_map& map,
                                            const MakeValues& make_values,
                                            const linkrank_commitment_options* options,
                                            linkrank_progress* progress,
                                            const Placement& home = {}) {
  const Scheme scheme = scheme_from(options);
  auto result = std::make_unique<linkrank_commitment>(map.context);
  const auto work = [&](auto& exec) {
    result->commitment = Commitment(exec, scheme, map.map, make_values(exec));
  };
  dispatch(*map.context, state_of(progress), work, home);
  return result;
}

}  // namespace

void linkrank_commitment_options_init(linkrank_commitment_options* options, size_t size) {
  const linkrank_commitment_options defaults{};
  write_defaults(options, size, &defaults, sizeof defaults);
}

linkrank_status linkrank_commitment_create(const linkrank_id_map* map, linkrank_array values,
                                           const linkrank_commitment_options* options,
                                           linkrank_progress* progress,
                                           linkrank_commitment** commitment,
                                           linkrank_error* error) {
  return create(commitment, "commitment", error, [&] {
    const linkrank_id_map& ids = required(map, "map");
    const Array given = checked(ids.context.get(), values, "values");
    require_length(given, ids.map.count(), "one for each of the map's ids");
    return commit(
        ids, [&](auto& exec) { return import_integers<u64>(exec, given); }, options, progress);
  });
}

linkrank_status linkrank_commitment_from_ranking(const linkrank_id_map* map,
                                                 const linkrank_ranking* ranking,
                                                 const linkrank_commitment_options* options,
                                                 linkrank_progress* progress,
                                                 linkrank_commitment** commitment,
                                                 linkrank_error* error) {
  return create(commitment, "commitment", error, [&] {
    const linkrank_id_map& ids = required(map, "map");
    require_same_context(ids, "map", required(ranking, "ranking"), "ranking");
    const Buffer<double>& ranks = ranking->ranks.values;
    require(ranks.size() == ids.map.count(), "the map has ", ids.map.count(),
            " ids, but the ranking has ", ranks.size(), " vertices");
    const auto values = [&](auto& exec) { return to_fixed_point(exec, local(exec, ranks)); };
    return commit(ids, values, options, progress, ranking->home);
  });
}

linkrank_status linkrank_commitment_get_info(const linkrank_commitment* commitment,
                                             linkrank_commitment_info* info,
                                             linkrank_error* error) {
  return guard(error, [&] {
    const Commitment& own = required(commitment, "commitment").commitment;
    linkrank_commitment_info result{.scheme = static_cast<linkrank_commitment_scheme>(own.scheme()),
                                    .leaves = own.leaves()};
    std::memcpy(result.root, &own.root(), sizeof result.root);
    write_result(info, result, "info");
  });
}

linkrank_status linkrank_commitment_prove(const linkrank_commitment* commitment, linkrank_array id,
                                          linkrank_commitment_proof* proof, linkrank_error* error) {
  return guard(error, [&] {
    const linkrank_commitment& own = required(commitment, "commitment");
    const EntryProof found = own.commitment.prove(*own.context, id_from(id));
    linkrank_commitment_proof result{
        .count = static_cast<u32>(found.hashes.size()), .value = found.value, .index = found.index};
    for (u32 i = 0; i < result.count; ++i)
      std::memcpy(result.hashes[i], &found.hashes[i], sizeof(Bytes32));
    write_result(proof, result, "proof");
  });
}

void linkrank_commitment_destroy(linkrank_commitment* commitment) { delete commitment; }

linkrank_status linkrank_commitment_verify(const uint8_t root[LINKRANK_HASH_BYTES], uint64_t leaves,
                                           uint64_t index, linkrank_array id, uint64_t value,
                                           linkrank_array hashes,
                                           const linkrank_commitment_options* options,
                                           uint32_t* valid, linkrank_error* error) {
  return guard(error, [&] {
    required(valid, "valid") = 0;
    const Scheme scheme = scheme_from(options);
    const Bytes32 expected = hash_at(required(root, "root"));
    const Bytes claimed = id_from(id);
    const std::span<const u8> bytes = host_bytes(hashes, "hashes", sizeof(Bytes32));
    if (bytes.size() > LINKRANK_MAX_PROOF_HASHES * sizeof(Bytes32)) return;
    EntryProof proof{index, value};
    for (u64 at = 0; at < bytes.size(); at += sizeof(Bytes32))
      proof.hashes.push_back(hash_at(bytes[at]));
    *valid = verify(scheme, expected, leaves, claimed, proof);
  });
}
