// Work on several threads, with the result and the first failure that one thread would give.
#pragma once

#include <cstddef>
#include <functional>

namespace linkrank::cli {

// A task's turn comes when all earlier tasks have ended.
class Turn {
 public:
  virtual bool has_come() const = 0;
  virtual void wait() const = 0;

 protected:
  ~Turn() = default;
};

using Task = std::function<void(const Turn&)>;

// Runs the tasks that next() returns, until it returns none. Calls to next() never overlap.
void run_in_order(unsigned threads, const std::function<Task()>& next);

// Calls work(begin, end) on ranges that cover 0 to `count`.
void for_ranges(std::size_t count, unsigned threads,
                const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace linkrank::cli
