#include "cli/read/parallel.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace linkrank::cli {
namespace {

// Ends a task whose turn will never come.
struct Abandoned {};

class Line {
 public:
  Line(unsigned threads, const std::function<Task()>& next) : threads_(threads), next_(next) {}

  void run() {
    work();
    helpers_.clear();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct Place final : Turn {
    explicit Place(Line& owner) : line(owner) {}
    bool has_come() const override { return line.finished_ == number; }
    void wait() const override {
      if (!line.wait_for(number)) throw Abandoned();
    }
    Line& line;
    std::size_t number = 0;
  };

  // False if an earlier task failed.
  bool wait_for(std::size_t number) {
    std::unique_lock lock(turn_mutex_);
    turn_changed_.wait(lock, [&] { return finished_ == number; });
    return !failed_;
  }

  Task take(Place& place) {
    const std::lock_guard lock(next_mutex_);
    place.number = taken_++;
    if (std::exchange(ended_, true) || failed_) return {};
    Task task = next_();
    if (task && helpers_.size() + 1 < threads_) helpers_.emplace_back([this] { work(); });
    ended_ = !task;
    return task;
  }

  void work() {
    for (bool more = true; more;) {
      Place place(*this);
      std::exception_ptr failure;
      try {
        const Task task = take(place);
        more = task != nullptr;
        if (more) task(place);
      } catch (...) {
        failure = std::current_exception();
      }
      if (wait_for(place.number) && failure) {
        failure_ = failure;
        failed_ = true;
      }
      const std::lock_guard lock(turn_mutex_);
      ++finished_;
      turn_changed_.notify_all();
    }
  }

  const unsigned threads_;
  const std::function<Task()>& next_;
  std::mutex next_mutex_, turn_mutex_;
  std::condition_variable turn_changed_;
  std::size_t taken_ = 0;
  std::atomic<std::size_t> finished_ = 0;
  bool ended_ = false;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
  std::vector<std::jthread> helpers_;
};

}  // namespace

void run_in_order(unsigned threads, const std::function<Task()>& next) {
  Line(threads, next).run();
}

void for_ranges(std::size_t count, unsigned threads,
                const std::function<void(std::size_t, std::size_t)>& work) {
  const std::size_t length = std::max<std::size_t>(count / threads + 1, 1 << 16);
  std::size_t next = 0;
  run_in_order(length < count ? threads : 1, [&]() -> Task {
    if (next >= count) return {};
    return [&, begin = std::exchange(next, next + length)](const Turn&) {
      work(begin, std::min(begin + length, count));
    };
  });
}

}  // namespace linkrank::cli
