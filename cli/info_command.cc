#include "cli/commands.h"
#include "cli/device.h"
#include "cli/output_file.h"
#include "cli/report.h"

namespace linkrank::cli {

void run(const InfoOptions& options) {
  linkrank_context_info end{};
  DeviceReport report{.version = library_version(), .gpus = usable_gpus(UINT32_MAX, &end)};
  report.threads = end.threads;
  if (report.gpus.empty()) report.reason = end.reason;
  print(options.json ? as_json(report) : summary(report));
}

}  // namespace linkrank::cli
