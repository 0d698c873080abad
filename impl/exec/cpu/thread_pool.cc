#include "impl/exec/cpu/thread_pool.h"

#include <cmath>
#include <system_error>

#include "impl/core/error.h"
#include "impl/core/float_environment.h"

namespace linkrank {
namespace {

// A call's loops follow each other closely, and waking a sleeping thread takes longer than many.
constexpr std::chrono::microseconds kSpinTime{300};

// That time starts when a loop is over, if its last tasks take no longer than this.
constexpr std::chrono::milliseconds kLongestTail{3};

// The pool's lock is held for nanoseconds; sleeping on it would cost microseconds.
std::unique_lock<std::mutex> lock_spinning(std::mutex& mutex) {
  while (!mutex.try_lock()) std::this_thread::yield();
  return {mutex, std::adopt_lock};
}

}  // namespace

struct ThreadPool::Job {
  u64 count;
  FunctionRef<void(u64, u32)> task;
  std::atomic<u64> next{0};
  std::atomic<u32> helpers{0};

  void work(u32 thread) noexcept {
    for (u64 index = next++; index < count; index = next++) task(index, thread);
  }
};

ThreadPool::ThreadPool(u32 threads, double quota) {
  if (threads == 0) {
    threads = greater(static_cast<u32>(lesser<double>(allowed_cores(), std::ceil(quota))), 1U);
  }
  // Threads that can exhaust a quota would spin away time that their work then lacks.
  if (threads <= quota) spin_time_ = kSpinTime;
  try {
    for (u32 thread = 1; thread < threads; ++thread)
      workers_.emplace_back([this, thread] { serve(thread); });
  } catch (const std::system_error& error) {
    stop();
    fail(Status::kOutOfMemory, "could not start ", threads, " threads: ", error.what());
  } catch (...) {
    stop();
    throw;
  }
}

ThreadPool::~ThreadPool() { stop(); }

void ThreadPool::stop() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    ++postings_;
  }
  wake_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::run(u64 count, FunctionRef<void(u64, u32)> task) {
  Job job{count, task};
  if (count <= 1 || workers_.empty()) return job.work(0);
  {
    const auto lock = lock_spinning(mutex_);
    jobs_.push_back(&job);
    ++running_;
    ++postings_;
  }
  wake_.notify_all();
  job.work(0);
  {
    const auto lock = lock_spinning(mutex_);
    std::erase(jobs_, &job);
  }
  while (job.helpers != 0) std::this_thread::yield();
  --running_;
}

ThreadPool::Job* ThreadPool::join_job() {
  const auto lock = lock_spinning(mutex_);
  for (Job* job : jobs_) {
    if (job->next < job->count) {
      ++job->helpers;
      return job;
    }
  }
  return nullptr;
}

void ThreadPool::serve(u32 thread) {
  const DefaultFloatEnvironment environment;
  for (u64 seen = postings_; !stopping_; seen = postings_) {
    if (Job* job = join_job()) {
      job->work(thread);
      --job->helpers;
      continue;
    }
    const auto posted = [&] { return postings_ != seen; };
    const auto idle_since = std::chrono::steady_clock::now();
    for (auto start = idle_since, now = start; !posted() && now < start + spin_time_;) {
      std::this_thread::yield();
      now = std::chrono::steady_clock::now();
      if (running_ != 0 && now < idle_since + kLongestTail) start = now;
    }
    if (!posted()) {
      std::unique_lock lock(mutex_);
      ++sleepers_;
      wake_.wait(lock, posted);
      --sleepers_;
    }
  }
}

}  // namespace linkrank
