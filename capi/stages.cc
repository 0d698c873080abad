#include "capi/boundary.h"
#include "impl/exec/dispatch.h"
#include "impl/exec/transfer.h"
#include "impl/models/models.h"
#include "impl/rank/queries.h"

using namespace linkrank;
using namespace linkrank::capi;

namespace {

// Checks a call's arrays by name.
class Arguments {
 public:
  explicit Arguments(const linkrank_context* context)
      : context_(*required(context, "context").context) {}

  Array operator()(linkrank_array array, const char* name) const {
    return checked(&context_, array, name);
  }

  template <class Work>
  void run(const Work& work) const {
    dispatch(context_, nullptr, work);
  }

 private:
  const Context& context_;
};

}  // namespace

linkrank_status linkrank_stage_starts(const linkrank_context* context, linkrank_array counts,
                                      linkrank_array starts, uint64_t* total,
                                      linkrank_error* error) {
  return guard(error, [&] {
    const Arguments check(context);
    const Array count_in = check(counts, "counts");
    const Array start_out = check(starts, "starts");
    require_apart({start_out}, {count_in});
    check.run([&](auto& exec) {
      const Buffer<u64> offsets = import_offsets(exec, count_in);
      export_values(exec, offsets.slice(0, count_in.length), start_out);
      if (total != nullptr) *total = read_last(exec, offsets);
    });
  });
}

linkrank_status linkrank_stage_out_stakes(const linkrank_context* context,
                                          linkrank_array out_counts, linkrank_array out_accounts,
                                          linkrank_array stakes, linkrank_array out_stakes,
                                          linkrank_error* error) {
  return guard(error, [&] {
    const Arguments check(context);
    const Array count_in = check(out_counts, "out_counts");
    const Array account_in = check(out_accounts, "out_accounts");
    const Array stake_in = check(stakes, "stakes");
    const Array total_out = check(out_stakes, "out_stakes");
    require_apart({total_out}, {count_in, account_in, stake_in});
    check.run([&](auto& exec) {
      const Buffer<u64> offsets = import_offsets(exec, count_in);
      const u64 links = read_last(exec, offsets);
      const LinkWeights weights{import_accounts(exec, account_in, links, stake_in.length),
                                import_integers<u64>(exec, stake_in)};
      const Buffer<u32> sources = entry_rows(exec, offsets, links);
      export_values(exec, total_weights(exec, sources, weights, count_in.length, "out"), total_out);
    });
  });
}

linkrank_status linkrank_stage_pair_counts(const linkrank_context* context,
                                           linkrank_array in_counts, linkrank_array in_sources,
                                           linkrank_array pair_counts, linkrank_error* error) {
  return guard(error, [&] {
    const Arguments check(context);
    const Array count_in = check(in_counts, "in_counts");
    const Array source_in = check(in_sources, "in_sources");
    const Array count_out = check(pair_counts, "pair_counts");
    require_apart({count_out}, {count_in, source_in});
    check.run([&](auto& exec) {
      export_values(exec, pairs_per_row(exec, import_rows(exec, count_in, source_in)), count_out);
    });
  });
}

linkrank_status linkrank_stage_pairs(const linkrank_context* context, linkrank_array in_counts,
                                     linkrank_array in_sources, linkrank_array in_accounts,
                                     linkrank_array stakes, linkrank_array out_stakes,
                                     linkrank_array pair_sources, linkrank_array pair_weights,
                                     linkrank_error* error) {
  return guard(error, [&] {
    const Arguments check(context);
    const Array count_in = check(in_counts, "in_counts");
    const Array source_in = check(in_sources, "in_sources");
    const Array account_in = check(in_accounts, "in_accounts");
    const Array stake_in = check(stakes, "stakes");
    const Array total_in = check(out_stakes, "out_stakes");
    const Array source_out = check(pair_sources, "pair_sources");
    const Array weight_out = check(pair_weights, "pair_weights");
    require_length(total_in, count_in.length, "one for each vertex");
    require_apart({source_out, weight_out}, {count_in, source_in, account_in, stake_in, total_in});
    check.run([&](auto& exec) {
      Links links = import_rows(exec, count_in, source_in);
      links.values.accounts = import_accounts(exec, account_in, links.size(), stake_in.length);
      const LinkWeights weights{links.values.accounts, import_integers<u64>(exec, stake_in)};
      const Buffer<u64> totals = import_integers<u64>(exec, total_in);
      const PairedLinks paired = pair_up_as_given(exec, links);
      const Weights shares = weigh_integers(exec, links, paired, weights, totals);
      require_funded(exec, links, weights, totals);
      export_values(exec, paired.pairs.sources, source_out);
      export_values(exec, spell_out(exec, paired.pairs, shares), weight_out);
    });
  });
}

linkrank_status linkrank_stage_iterate(const linkrank_context* context, linkrank_array pair_counts,
                                       linkrank_array pair_sources, linkrank_array pair_weights,
                                       double damping, linkrank_array ranks,
                                       linkrank_array next_ranks, linkrank_error* error) {
  return guard(error, [&] {
    const Arguments check(context);
    const Array count_in = check(pair_counts, "pair_counts");
    const Array source_in = check(pair_sources, "pair_sources");
    const Array weight_in = check(pair_weights, "pair_weights");
    const Array rank_in = check(ranks, "ranks");
    const Array rank_out = check(next_ranks, "next_ranks");
    require_damping(damping);
    require_length(weight_in, source_in.length, "one for each pair");
    require_length(rank_in, count_in.length, "one for each vertex");
    require_apart({rank_out}, {count_in, source_in, weight_in, rank_in});
    check.run([&](auto& exec) {
      const Links rows = import_rows(exec, count_in, source_in);
      Pairs pairs = odd_pairs(rows.offsets, rows.sources);
      pairs.ascending = false;
      const Weights weights{.odd = import_doubles(exec, weight_in, Domain::kNonNegative)};
      Buffer<double> values = import_doubles(exec, rank_in, Domain::kNonNegative);
      if (!values.empty()) {
        const Request once{.model = Model::kCyber, .damping = damping, .max_iterations = 1};
        values = rank_cyber(exec, prepare_matrix(exec, pairs, weights), once, values).values;
      }
      const Array next = array_of(values);
      if (const u64 at = exec.convert(next, next, {.doubles = Domain::kFinite}); at != kNotFound) {
        fail_about(at, Status::kOverflow, "the sum of vertex ", at,
                   " is more than the largest double");
      }
      export_values(exec, values, rank_out);
    });
  });
}

linkrank_status linkrank_stage_largest_difference(const linkrank_context* context, linkrank_array a,
                                                  linkrank_array b, double* difference,
                                                  linkrank_error* error) {
  return guard(error, [&] {
    const Arguments check(context);
    const Array a_in = check(a, "a");
    const Array b_in = check(b, "b");
    require_length(b_in, a_in.length, "as many as a");
    double& result = required(difference, "difference");
    check.run([&](auto& exec) {
      const Buffer<double> first = import_doubles(exec, a_in, Domain::kFinite);
      result = largest_difference(exec, first, import_doubles(exec, b_in, Domain::kFinite));
    });
  });
}
