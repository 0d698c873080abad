#include <cmath>

#include "capi/handles.h"
#include "impl/exec/transfer.h"

using namespace linkrank;
using namespace linkrank::capi;

namespace {

linkrank_request_options defaults_for(linkrank_model model) {
  return {.model = model,
          .damping = 0.85,
          .tolerance = model == LINKRANK_CYBER ? 1e-3 : 1e-9,
          .max_iterations = 1000,
          .alpha = model == LINKRANK_KATZ ? 0.1 : 0};
}

void require_feature(const Request& request, const char* feature, bool has_it) {
  require(has_it, "the ", name_of(request.model), " model takes no ", feature);
}

Seeds seeds_from(Cpu& cpu, linkrank_array vertices, linkrank_array weights) {
  return import_seeds(cpu, checked(&cpu.context(), vertices, "vertices"),
                      checked(&cpu.context(), weights, "weights"));
}

}  // namespace

void linkrank_request_options_init(linkrank_request_options* options, size_t size,
                                   linkrank_model model) {
  const linkrank_request_options defaults = defaults_for(model);
  write_defaults(options, size, &defaults, sizeof defaults);
}

linkrank_status linkrank_request_create(const linkrank_context* context,
                                        const linkrank_request_options* options,
                                        linkrank_request** request, linkrank_error* error) {
  return create(request, "request", error, [&] {
    const auto chosen = options_from(options, defaults_for(options_from(options).model));
    const Model model = enum_from(chosen.model, kLastModel, "options->model");
    require_damping(chosen.damping);
    require_tolerance(chosen.tolerance);
    // Adding 0 turns -0 into 0.
    Request wanted{model, takes_shares(model) ? chosen.damping + 0.0 : 0, chosen.tolerance + 0.0,
                   chosen.max_iterations};
    if (model == Model::kKatz) wanted.alpha = chosen.alpha + 0.0;
    require(wanted.alpha >= 0 && std::isfinite(wanted.alpha), "alpha is ", wanted.alpha,
            " but must be finite and not negative");
    return std::make_unique<linkrank_request>(required(context, "context").context, wanted);
  });
}

linkrank_status linkrank_request_set_stakes(linkrank_request* request, linkrank_array stakes,
                                            linkrank_stake_basis basis, linkrank_error* error) {
  return guard(error, [&] {
    Cpu cpu(*required(request, "request").context);
    const Array amounts = checked(&cpu.context(), stakes, "stakes");
    if (!amounts.given()) return request->request.stakes.reset();
    require(basis == LINKRANK_STAKE_PER_LINK || basis == LINKRANK_STAKE_PER_ACCOUNT, "basis is ",
            basis, " but must be LINKRANK_STAKE_PER_LINK or LINKRANK_STAKE_PER_ACCOUNT");
    require(stakes.length <= kMaxVertices, "stakes has ", stakes.length, " elements; the limit is ",
            kMaxVertices);
    request->request.stakes = {import_integers<u64>(cpu, amounts),
                               basis == LINKRANK_STAKE_PER_ACCOUNT};
  });
}

linkrank_status linkrank_request_add_seeds(linkrank_request* request, linkrank_array vertices,
                                           linkrank_array weights, linkrank_error* error) {
  return guard(error, [&] {
    Cpu cpu(*required(request, "request").context);
    Request& own = request->request;
    if (own.model == Model::kKatz) {
      require_feature(own, "second seed set", own.seed_sets.empty());
    } else {
      require_feature(own, "seeds", own.model == Model::kPageRank);
    }
    own.seed_sets.push_back(seeds_from(cpu, vertices, weights));
  });
}

linkrank_status linkrank_request_set_dangling(linkrank_request* request, linkrank_array vertices,
                                              linkrank_array weights, linkrank_error* error) {
  return guard(error, [&] {
    Cpu cpu(*required(request, "request").context);
    Request& own = request->request;
    require_feature(own, "dangling distribution", own.model == Model::kPageRank);
    if (!checked(&cpu.context(), vertices, "vertices").given()) return own.dangling.reset();
    own.dangling = seeds_from(cpu, vertices, weights);
  });
}

linkrank_status linkrank_request_set_start(linkrank_request* request, linkrank_array ranks,
                                           linkrank_error* error) {
  return guard(error, [&] {
    Cpu cpu(*required(request, "request").context);
    require_feature(request->request, "starting vector", request->request.model != Model::kCyber);
    const Array start = checked(&cpu.context(), ranks, "ranks");
    request->request.start = start.given()
                                 ? std::optional(import_start(cpu, start, request->request.model))
                                 : std::nullopt;
  });
}

void linkrank_request_destroy(linkrank_request* request) { delete request; }
