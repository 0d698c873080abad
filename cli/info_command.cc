#include "capi/linkrank.hpp"
#include "cli/commands.h"
#include "cli/output_file.h"
#include "cli/report.h"

namespace linkrank::cli {

// Making a context runs the self-test, so a GPU that is listed has been seen to work.
void run(const InfoOptions& options) {
  DeviceReport report{.version = library_version()};
  for (linkrank_context_options wanted = context_options();; ++wanted.gpu) {
    const linkrank_context_info info = info_of(create(linkrank_context_create, &wanted));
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
