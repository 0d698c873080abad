#include "capi/tree.h"

#include "capi/handles.h"
#include "impl/exec/transfer.h"
#include "impl/group/queries.h"
#include "impl/rank/queries.h"

using namespace linkrank;
using namespace linkrank::capi;

namespace {

void require_known_scheme(const linkrank_tree_options* options) {
  enum_from(options_from(options).scheme, LINKRANK_CYBER_SHA256, "options->scheme");
}

std::unique_ptr<linkrank_tree> handle_of(const std::shared_ptr<const Context>& context, Tree tree) {
  return std::unique_ptr<linkrank_tree>(new linkrank_tree{context, std::move(tree)});
}

// `base` with the leaves that make_leaves(exec) returns.
template <class MakeLeaves>
Tree appended(const Context& context, const Tree& base, const MakeLeaves& make_leaves,
              linkrank_progress* progress, const Placement& home = {}) {
  Tree tree;
  const auto work = [&](auto& exec) {
    tree = base;
    tree.append(exec, make_leaves(exec));
  };
  dispatch(context, state_of(progress), work, home);
  return tree;
}

Tree appended(const Context& context, const Tree& base, linkrank_array leaves,
              linkrank_progress* progress) {
  const Array values = checked(&context, leaves, "leaves");
  return appended(
      context, base, [&](auto& exec) { return import_integers<u64>(exec, values); }, progress);
}

}  // namespace

void linkrank_tree_options_init(linkrank_tree_options* options, size_t size) {
  const linkrank_tree_options defaults{};
  write_defaults(options, size, &defaults, sizeof defaults);
}

linkrank_status linkrank_tree_create(const linkrank_context* context, linkrank_array leaves,
                                     const linkrank_tree_options* options,
                                     linkrank_progress* progress, linkrank_tree** tree,
                                     linkrank_error* error) {
  return create(tree, "tree", error, [&] {
    const auto& own = required(context, "context").context;
    require_known_scheme(options);
    return handle_of(own, appended(*own, {}, leaves, progress));
  });
}

linkrank_status linkrank_tree_from_ranking(const linkrank_ranking* ranking,
                                           const linkrank_tree_options* options,
                                           linkrank_progress* progress, linkrank_tree** tree,
                                           linkrank_error* error) {
  return create_together(ranking, tree, "tree", error, [&] {
    const linkrank_ranking& own = required_part(ranking, "ranking");
    require_known_scheme(options);
    if (own.part) {
      Cpu cpu(*own.context, state_of(progress));
      return handle_of(own.context, tree_of(cpu, *own.group, *own.part, own.ranks.values));
    }
    const auto leaves = [&](auto& exec) {
      return to_fixed_point(exec, local(exec, own.ranks.values));
    };
    return handle_of(own.context, appended(*own.context, {}, leaves, progress, own.home));
  });
}

linkrank_status linkrank_tree_import(const linkrank_context* context, linkrank_array bytes,
                                     const linkrank_tree_options* options, linkrank_tree** tree,
                                     linkrank_error* error) {
  return create(tree, "tree", error, [&] {
    Cpu cpu(*required(context, "context").context);
    require_known_scheme(options);
    const Buffer<u8> roots = borrow<u8>(cpu, checked(&cpu.context(), bytes, "bytes"));
    return handle_of(context->context,
                     Tree::from_subtree_roots(cpu.context(), {roots.data(), roots.size()}));
  });
}

linkrank_status linkrank_tree_export(const linkrank_tree* tree, linkrank_array bytes,
                                     linkrank_error* error) {
  return guard(error, [&] {
    Cpu cpu(*required(tree, "tree").context);
    std::vector<u8> roots = tree->tree.subtree_roots();
    export_values(cpu, Buffer<u8>::borrowed(roots.data(), roots.size(), false),
                  checked(&cpu.context(), bytes, "bytes"));
  });
}

linkrank_status linkrank_tree_append(const linkrank_tree* tree, linkrank_array leaves,
                                     linkrank_progress* progress, linkrank_tree** extended,
                                     linkrank_error* error) {
  return create(extended, "extended", error, [&] {
    const linkrank_tree& own = required(tree, "tree");
    return handle_of(own.context, appended(*own.context, own.tree, leaves, progress));
  });
}

linkrank_status linkrank_tree_append_zeros(const linkrank_tree* tree, uint64_t count,
                                           linkrank_tree** extended, linkrank_error* error) {
  return create(extended, "extended", error, [&] {
    auto result = std::make_unique<linkrank_tree>(required(tree, "tree"));
    result->tree.append_zeros(*result->context, count);
    return result;
  });
}

linkrank_status linkrank_tree_get_info(const linkrank_tree* tree, linkrank_tree_info* info,
                                       linkrank_error* error) {
  return guard(error, [&] {
    const Tree& own = required(tree, "tree").tree;
    linkrank_tree_info result{
        .scheme = LINKRANK_CYBER_SHA256, .leaves = own.leaves(), .subtrees = own.subtrees()};
    write_hash(own.root(), result.root);
    write_result(info, result, "info");
  });
}

linkrank_status linkrank_tree_prove(const linkrank_tree* tree, uint64_t index,
                                    linkrank_proof* proof, linkrank_error* error) {
  return guard(error, [&] {
    const linkrank_tree& own = required(tree, "tree");
    const Proof found = own.tree.prove(*own.context, index);
    const ProofShape shape(own.tree.leaves(), index);
    linkrank_proof result{.count = shape.length, .value = found.value, .left = shape.left};
    for (u32 i = 0; i < shape.length; ++i) write_hash(found.hashes[i], result.hashes[i]);
    write_result(proof, result, "proof");
  });
}

void linkrank_tree_destroy(linkrank_tree* tree) { delete tree; }

linkrank_status linkrank_proof_verify(const uint8_t root[LINKRANK_HASH_BYTES], uint64_t leaves,
                                      uint64_t index, uint64_t value, linkrank_array hashes,
                                      const linkrank_tree_options* options, uint32_t* valid,
                                      linkrank_error* error) {
  return guard(error, [&] {
    required(valid, "valid") = 0;
    require_known_scheme(options);
    const Hash expected = read_hash(&required(root, "root"));
    const std::span<const u8> bytes = host_bytes(hashes, "hashes", sizeof(Hash));
    if (bytes.size() > LINKRANK_MAX_PROOF_HASHES * sizeof(Hash)) return;
    Proof proof{value};
    for (u64 at = 0; at < bytes.size(); at += sizeof(Hash))
      proof.hashes.push_back(read_hash(&bytes[at]));
    *valid = verify(expected, leaves, index, proof);
  });
}
