#include "cli/console.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "cli/read/error.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kEraseLine = "\r\033[K";
std::atomic<bool> bar_is_drawn = false;

bool can_draw() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) && !(terminal && std::string_view(terminal) == "dumb");
}

// Nothing for a stage that cannot tell how far it is. The indicators library would call setlocale
// on each redraw, under the threads that parse.
std::string bar(double fraction) {
  constexpr int kWidth = 20;
  if (!(fraction > 0)) return "";
  const int percent = static_cast<int>(std::min(fraction, 1.0) * 100);
  const int filled = percent * kWidth / 100;
  return concat(" [", std::string(filled, '#'), std::string(kWidth - filled, '.'), "] ", percent,
                '%');
}

}  // namespace

int report_error(int status, const std::string& message) {
  std::fprintf(stderr, "linkrank: error: %s\n", printable(message).c_str());
  return status;
}

void erase_progress_bar() {
  if (bar_is_drawn.exchange(false)) {
    [[maybe_unused]] const auto written =
        write(STDERR_FILENO, kEraseLine.data(), kEraseLine.size());
  }
}

Console::Console(Verbosity verbosity) : verbosity_(verbosity) {
  if (verbosity != Verbosity::kQuiet && can_draw()) {
    painter_ = std::jthread([this](const std::stop_token& stop) { draw_until_stopped(stop); });
  }
}

Console::~Console() {
  painter_ = {};
  erase_progress_bar();
}

void Console::note(const std::string& message) {
  tell("linkrank: note: " + printable(message) + '\n');
}

void Console::warn(const std::string& message) {
  show("linkrank: warning: " + printable(message) + '\n');
}

void Console::tell(const std::string& lines) {
  if (verbosity_ != Verbosity::kQuiet) show(lines);
}

void Console::show(const std::string& lines) {
  if (muted_) return;
  const std::lock_guard lock(mutex_);
  erase_progress_bar();
  std::fputs(lines.c_str(), stderr);
}

void Console::stage(std::string name, std::function<double()> poll) {
  const std::lock_guard lock(mutex_);
  erase_progress_bar();
  const Clock::time_point now = Clock::now();
  if (verbosity_ == Verbosity::kVerbose && !stage_.empty()) {
    std::fprintf(stderr, "linkrank: %7.3f s %s\n",
                 std::chrono::duration<double>(now - stage_start_).count(), stage_.c_str());
  }
  stage_ = std::move(name);
  stage_start_ = now;
  poll_ = std::move(poll);
  fraction_ = 0;
}

// Short runs show nothing.
void Console::draw_until_stopped(const std::stop_token& stop) {
  std::condition_variable_any timer;
  std::unique_lock lock(mutex_);
  for (auto delay = 400ms;
       !timer.wait_for(lock, stop, delay, [&] { return stop.stop_requested(); }); delay = 100ms) {
    if (stage_.empty()) continue;
    const std::string line = concat(kEraseLine, (Clock::now() - start_) / 1s, " s: ", stage_,
                                    bar(poll_ ? poll_() : fraction_.load()));
    bar_is_drawn = true;
    std::fputs(line.c_str(), stderr);
  }
}

}  // namespace linkrank::cli
