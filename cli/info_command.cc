#include "cli/commands.h"
#include "cli/library.h"
#include "cli/output_file.h"
#include "cli/report.h"

namespace linkrank::cli {

// Making a context runs the self-test, so a GPU that is listed has been seen to work.
void run(const InfoOptions& options) {
  DeviceReport report{.version = library_version()};
  linkrank_context_options wanted;
  linkrank_context_options_init(&wanted, sizeof wanted);
  for (;; ++wanted.gpu) {
    const auto context = create(linkrank_context_destroy, linkrank_context_create, &wanted);
    const auto info = info_of(linkrank_context_get_info, context.get());
    report.threads = info.threads;
    if (info.device != LINKRANK_GPU) {
      if (report.gpus.empty()) report.reason = info.reason;
      break;
    }
    report.gpus.emplace_back(info.gpu_name);
  }
  print(options.json ? as_json(report) : summary(report));
}

}  // namespace linkrank::cli
