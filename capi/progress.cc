#include "capi/boundary.h"

using namespace linkrank;
using namespace linkrank::capi;

linkrank_status linkrank_progress_create(linkrank_progress** progress, linkrank_error* error) {
  return create(progress, "progress", error, [] { return std::make_unique<linkrank_progress>(); });
}

linkrank_status linkrank_progress_get_info(const linkrank_progress* progress,
                                           linkrank_progress_info* info, linkrank_error* error) {
  return guard(error, [&] {
    const Progress& state = required(progress, "progress").state;
    write_result(info,
                 {.phase = static_cast<linkrank_phase>(state.phase.load()),
                  .iterations = state.iterations,
                  .change = state.change},
                 "info");
  });
}

void linkrank_progress_cancel(linkrank_progress* progress) {
  if (progress != nullptr) progress->state.cancelled = true;
}

void linkrank_progress_destroy(linkrank_progress* progress) { delete progress; }
