#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "impl/core/base.h"
#include "impl/core/function_ref.h"
#include "impl/exec/cpu/machine_limits.h"

namespace linkrank {

// Runs loops for any number of callers at once. A caller works on its own loop, so a short query
// finishes even while a ranking occupies every worker.
class ThreadPool {
 public:
  // `threads` counts the caller; 0 means one for each core that the process may use, within
  // its quota.
  explicit ThreadPool(u32 threads, double quota = core_quota());
  ~ThreadPool();

  u32 threads() const { return static_cast<u32>(workers_.size()) + 1; }
  bool asleep() const { return sleepers_ == workers_.size(); }
  bool spins() const { return spin_time_.count() > 0; }

  // Calls task(index, thread) for each index below `count`, starting them in order. A thread always
  // has the same number, and the caller's is 0. The task must not throw.
  void run(u64 count, FunctionRef<void(u64, u32)> task);

 private:
  struct Job;

  void serve(u32 thread);
  Job* join_job();
  void stop();

  std::chrono::microseconds spin_time_{0};
  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<Job*> jobs_;
  std::atomic<u64> postings_{0};
  std::atomic<u32> running_{0};  // loops that are not over
  std::atomic<u32> sleepers_{0};
  std::atomic<bool> stopping_{false};
  std::vector<std::thread> workers_;
};

}  // namespace linkrank
