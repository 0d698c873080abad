#include <cstdio>

#include "cli/commands.h"
#include "cli/output_file.h"
#include "cli/read/text.h"
#include "cli/signals.h"
#include "cli/team.h"

namespace linkrank::cli {

static void run(const TextToPrint& request) { print(request.text); }

static int report_error(int status, const std::string& message) {
  std::fprintf(stderr, "linkrank: error: %s\n", printable(message).c_str());
  return status;
}

}  // namespace linkrank::cli

int main(int argc, char** argv) {
  using namespace linkrank::cli;
  handle_signals();
  try {
    std::visit([](const auto& command) { run(command); }, parse_command_line(argc, argv));
    return 0;
  } catch (const ReportedElsewhere&) {
    return 1;
  } catch (const UsageError& error) {
    return report_error(2, concat(error.what(), " (see --help)"));
  } catch (const std::exception& error) {
    return report_error(1, cause_of(error));
  }
}
