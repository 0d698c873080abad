#include "impl/commit/commitment.h"

#include "impl/commit/leaf_ids.h"
#include "impl/commit/openzeppelin.h"
#include "impl/commit/rfc6962.h"
#include "impl/exec/transfer.h"

namespace linkrank {
namespace {

openzeppelin::IdForm form_of(Scheme scheme) {
  return has_word_ids(scheme) ? openzeppelin::IdForm::kWord : openzeppelin::IdForm::kString;
}

}  // namespace

template <class Exec>
Commitment::Commitment(Exec& exec, Scheme scheme, const IdMap& map, const Buffer<u64>& values)
    : scheme_(scheme), values_(values) {
  require(scheme == Scheme::kRfc6962 || !values.empty(),
          "there are no ids, and OpenZeppelin's tree cannot be empty");
  const LeafIds ids = leaf_ids(exec, scheme, map);
  numbers_ = ids.numbers;
  exec.host().enter(Phase::kHash);
  if (scheme == Scheme::kRfc6962) {
    nodes_ = rfc6962::hash_nodes(exec, ids.by_vertex, values);
    root_ = read_last(exec, nodes_);
  } else {
    const openzeppelin::Heap heap =
        openzeppelin::hash_heap(exec, form_of(scheme), ids.by_vertex, values);
    nodes_ = heap.nodes;
    leaf_places_ = heap.leaf_places;
    root_ = read(exec, nodes_, 0);
  }
}

template Commitment::Commitment(Cpu&, Scheme, const IdMap&, const Buffer<u64>&);
#ifdef LINKRANK_WITH_CUDA
template Commitment::Commitment(Gpu&, Scheme, const IdMap&, const Buffer<u64>&);
#endif

EntryProof Commitment::prove(const Context& context, Bytes id) const {
  Cpu cpu(context);
  Bytes32 word{};
  Bytes sought = leaf_id(scheme_, id, word);
  const u64 index = find_numbers(cpu, numbers_, Buffer<Bytes>::borrowed(&sought, 1, false))[0];
  require(index != kNotFound, "the id ", quoted(id), " is not in the commitment");

  EntryProof proof;
  const auto work = [&](auto& exec) {
    proof = {index, read(exec, values_, index)};
    const std::vector<u64> places =
        scheme_ == Scheme::kRfc6962 ? rfc6962::proof_places(leaves(), index)
                                    : openzeppelin::proof_places(read(exec, leaf_places_, index));
    for (const u64 place : places) proof.hashes.push_back(read(exec, nodes_, place));
  };
  dispatch(context, nullptr, work, {nodes_.on_device() ? Device::kGpu : Device::kCpu});
  return proof;
}

bool verify(Scheme scheme, const Bytes32& root, u64 leaves, Bytes id, const EntryProof& proof) {
  if (scheme == Scheme::kRfc6962)
    return rfc6962::verify(root, leaves, proof.index, id, proof.value, proof.hashes);
  Bytes32 word{};
  return openzeppelin::verify(root, form_of(scheme), leaf_id(scheme, id, word), proof.value,
                              proof.hashes);
}

}  // namespace linkrank
