// A fixed series of calls, as one hash of their results that tests can compare.
#pragma once

#include <algorithm>
#include <bit>

#include "tests/support/ranking.h"

namespace linkrank::test {

// A call that failed, as it should have, with a status and a message.
struct Failure {
  linkrank_status status;
  linkrank_error error;
};

// It allocates only when made, so that a test which fails every allocation fails only the
// library's.
class Script {
 public:
  virtual ~Script() = default;

  // Builds the graph that `run` starts from, if it needs one.
  virtual GraphHandle first_graph(const linkrank_context* /*context*/) { return {}; }

  // Returns a hash of all results, or throws a Failure.
  u64 run(const linkrank_context* context, const linkrank_graph* graph,
          linkrank_progress* progress = nullptr) {
    std::ranges::fill(results_, 0);
    used_ = 0;
    perform(context, graph, progress);
    u64 hash = 0;
    for (const u64 word : results_) hash = std::rotl(hash * 0x9E3779B97F4A7C15, 23) + word;
    return hash;
  }

 protected:
  explicit Script(u64 most_results) : results_(most_results) {}

  virtual void perform(const linkrank_context* context, const linkrank_graph* graph,
                       linkrank_progress* progress) = 0;

  template <class Function, class... Args>
  static void attempt(Function function, Args&&... args) {
    linkrank_error error{};
    const linkrank_status status = function(std::forward<Args>(args)..., &error);
    if (status == LINKRANK_OK) return;
    const bool explained = error.status == status && error.message[0] != '\0';
    throw Failure{explained ? status : LINKRANK_INTERNAL_ERROR, error};
  }

  // Room for results, which go into the hash.
  template <class T>
  T* room(u64 length = 1) {
    used_ += length;
    return reinterpret_cast<T*>(&results_.at(used_) - length);
  }

  template <class T>
  linkrank_array output(u64 length) {
    return {room<T>(length), length, 0, type_of<T>(), LINKRANK_HOST_MEMORY};
  }

 private:
  std::vector<u64> results_;
  u64 used_ = 0;
};

}  // namespace linkrank::test
