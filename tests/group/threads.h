// A group whose processes are threads.
#pragma once

#include <barrier>
#include <cstring>
#include <functional>
#include <thread>

#include "tests/support/api.h"

namespace linkrank::test {

class Threads {
 public:
  explicit Threads(u32 count) : barrier_(count), members_(count) {
    for (u32 process = 0; process < count; ++process) members_[process] = {this, process};
  }

  linkrank_group table(u32 process) {
    return {sizeof(linkrank_group), process, size(), 0, &exchange, nullptr, &members_[process]};
  }

  u32 size() const { return static_cast<u32>(members_.size()); }

  void run(const std::function<void(u32)>& work) const {
    std::vector<std::jthread> threads;
    threads.reserve(size());
    for (u32 process = 0; process < size(); ++process) {
      threads.emplace_back([&work, process] {
        is_caller_ = true;
        work(process);
      });
    }
  }

  // Process 0 gets `device`, and the others the CPU.
  std::vector<ContextHandle> join(linkrank_device device = LINKRANK_CPU) {
    std::vector<ContextHandle> contexts(size());
    run([&](u32 process) {
      const linkrank_group group = table(process);
      contexts[process] =
          create(linkrank_context_join,
                 make_context(process == 0 ? device : LINKRANK_CPU, 1 + process % 2), &group);
    });
    return contexts;
  }

  std::function<void(u32 process)> before_exchange;

 private:
  static inline thread_local bool is_caller_ = false;

  struct Member {
    Threads* all;
    u32 process;
    const linkrank_message* sends;
  };

  static i32 exchange(void* user, const linkrank_message* sends, const linkrank_message* receives) {
    Member& own = *static_cast<Member*>(user);
    if (!is_caller_) std::abort();
    if (own.all->before_exchange) own.all->before_exchange(own.process);
    own.sends = sends;
    own.all->barrier_.arrive_and_wait();
    for (const Member& other : own.all->members_) {
      const linkrank_message sent = other.sends[own.process], room = receives[other.process];
      if (sent.length != room.length) std::abort();
      if (sent.length > 0) std::memcpy(room.data, sent.data, sent.length);
    }
    own.all->barrier_.arrive_and_wait();
    return 0;
  }

  std::barrier<> barrier_;
  std::vector<Member> members_;
};

}  // namespace linkrank::test
