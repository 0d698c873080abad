// Standard error: notes, warnings, and on a terminal a progress bar.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

#include "cli/read/reader.h"

namespace linkrank::cli {

enum class Verbosity { kQuiet, kNormal, kVerbose };

class Console final : public Listener {
 public:
  explicit Console(Verbosity verbosity);
  ~Console() override;

  void note(const std::string& message) override;
  void warn(const std::string& message) override;
  void advance(double fraction) override { fraction_ = fraction; }

  // Starts a stage. Its share that is done comes from advance(), or from another thread's calls to
  // `poll` until the next stage starts.
  void stage(std::string name, std::function<double()> poll = {});

  // Ends the last stage, and takes the bar off the screen.
  void pause() { stage(""); }

  // For a process whose notes and warnings would only repeat another's.
  void mute(bool muted) { muted_ = muted; }

  // Prints lines as they are, unless told to be quiet.
  void tell(const std::string& lines);

 private:
  using Clock = std::chrono::steady_clock;

  void show(const std::string& lines);
  void draw_until_stopped(const std::stop_token& stop);

  const Verbosity verbosity_;
  const Clock::time_point start_ = Clock::now();
  std::atomic<double> fraction_ = 0;
  std::atomic<bool> muted_ = false;
  std::mutex mutex_;
  std::string stage_;
  Clock::time_point stage_start_;
  std::function<double()> poll_;
  std::jthread painter_;
};

// Prints the error that ends the program, and returns its status.
int report_error(int status, const std::string& message);

// Takes the bar off the screen, if it is there. Safe in a signal handler.
void erase_progress_bar();

}  // namespace linkrank::cli
