#include "cli/commands.h"
#include "cli/output_file.h"
#include "cli/signals.h"
#include "cli/team.h"

namespace linkrank::cli {

static void run(const TextToPrint& request) { print(request.text); }

}  // namespace linkrank::cli

int main(int argc, char** argv) {
  using namespace linkrank::cli;
  handle_signals();
  try {
    std::visit([](const auto& command) { run(command); }, parse_command_line(argc, argv));
    return 0;
  } catch (const Reported&) {
    return 1;
  } catch (const UsageError& error) {
    return report_error(2, concat(error.what(), " (see --help)"));
  } catch (const std::exception& error) {
    return report_error(1, cause_of(error));
  }
}
