#include "cli/signals.h"

#include <unistd.h>

#include <atomic>
#include <climits>
#include <csignal>

#include "cli/console.h"

namespace linkrank::cli {
namespace {

char unfinished_file[PATH_MAX];
std::atomic<bool> has_unfinished_file = false;

// Dying of the signal itself tells a calling shell to stop its script too.
void clean_up_and_die(int signal) {
  if (has_unfinished_file) unlink(unfinished_file);
  erase_progress_bar();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void handle_signals() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE}) {
    // nohup and background jobs ignore some on purpose.
    if (std::signal(signal, clean_up_and_die) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  // A file past the size limit then fails like one on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

void remove_on_signal(const std::string& path) {
  has_unfinished_file = false;
  unfinished_file[path.copy(unfinished_file, sizeof unfinished_file - 1)] = '\0';
  has_unfinished_file = !path.empty();
}

}  // namespace linkrank::cli
