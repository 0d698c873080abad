// Gives each process of a group the ranks that its rows read, and joins their tallies.
//
// Only the calling thread may use the transport. So each process's rows are cut into the same
// number of stages, and on the CPU that thread moves a finished stage while the others work on the
// next. The last stage follows the tallies, and moves while the next product begins.
#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <optional>
#include <thread>

#include "impl/exec/cpu/streams.h"
#include "impl/exec/search.h"
#include "impl/group/nccl.h"
#include "impl/group/shard.h"
#include "impl/iterate/exchange.h"
#include "impl/models/vectors.h"

namespace linkrank {

template <class Exec>
class GroupExchange : public Exchange {
 public:
  GroupExchange(Exec& exec, Group& group, const Shard& shard, Model model, bool& over_nccl)
      : exec_(exec),
        group_(group),
        shard_(shard),
        takes_largest_(model == Model::kCyber),
        over_nccl_(over_nccl),
        read_(local(exec, shard.read.values)),
        stages_(std::clamp<u64>(shard.shape.vertices / group.size() / cpu_tuning::kStageRows, 1,
                                cpu_tuning::kMostStages)) {}

  bool in_step() const override { return true; }

  void add_up(std::span<u64> words) override { join(words, false); }

  void begin(const Labels& labels, const Buffer<double>& ranks) override {
    if (!Exec::kIsGpu) outbox_ = exec_.template allocate<double>(read_.size());
    const auto no_product = [&](const Overlap* overlap) {
      if (overlap != nullptr) overlap->all_done(exec_.host(), shard_.rows());
    };
    step(no_product, labels, ranks, {});
  }

  void step(RunProduct product, const Labels& labels, const Buffer<double>& ranks,
            const Buffer<u64>& tallies) override {
    if constexpr (Exec::kIsGpu) {
      product(nullptr);
      const Buffer<double> outbox = of_columns(exec_, labels, ranks, read_);
      const Buffer<u64> words = to_host(exec_, tallies);
      step_on_gpu({outbox, labels, ranks}, words);
      copy(exec_, words, tallies);
    } else {
      const Boxes boxes{outbox_, labels, ranks};
      join_before_last_stage(boxes, move_during(product, boxes), tallies);
    }
  }

  void finish() override {
    if (!late_) return;
    move_stage(*late_, stages_ - 1);
    late_.reset();
  }

 private:
  struct Boxes {
    Buffer<double> out;  // as `read_`
    const Labels& labels;
    Buffer<double> in;  // by label
  };

  // Returns the number of stages moved.
  u64 move_during(RunProduct product, const Boxes& boxes) {
    const auto start_of = [&](u64 stage) { return rows_before(shard_.process, stage); };
    std::array<std::atomic<u64>, cpu_tuning::kMostStages> ready{};
    const std::thread::id caller = std::this_thread::get_id();
    u64 moved = 0;
    std::exception_ptr failure;
    const auto on_caller = [&](const auto& work) {
      if (std::this_thread::get_id() != caller || failure) return;
      try {
        work();
      } catch (...) {
        failure = std::current_exception();
      }
    };
    const auto arrived = [&](u64 first, u64 end) {
      const auto owner = static_cast<u32>(partition_point(
          0, group_.size(), [&](u64 process) { return shard_.columns[process + 1] <= first; }));
      return end <= column_at(owner, owner == shard_.process ? stages_ : stages_ - 1);
    };
    const auto bring_in = [&] { on_caller([&] { finish(); }); };
    const auto rows_done = [&](u64 first, u64 rows) {
      const u64 end = first + rows;
      fill_outbox(boxes, first, end);
      for (u64 stage = 0; stage < stages_; ++stage) {
        ready[stage] +=
            std::clamp(start_of(stage + 1), first, end) - std::clamp(start_of(stage), first, end);
      }
      // A lone thread would only wait for the other processes more often.
      if (exec_.threads() == 1) return;
      on_caller([&] {
        while (moved + 1 < stages_ && ready[moved] == start_of(moved + 1) - start_of(moved))
          move_stage(boxes, moved++);
      });
    };
    const Overlap overlap{arrived, bring_in, rows_done};
    try {
      product(&overlap);
    } catch (...) {
      // The others have already left with the first failure, and would not hear of another.
      if (!failure) throw;
    }
    if (failure) std::rethrow_exception(failure);
    return moved;
  }

  void join_before_last_stage(const Boxes& boxes, u64 moved, std::span<u64> tallies) {
    while (moved + 1 < stages_) move_stage(boxes, moved++);
    join(tallies, takes_largest_);
    late_.emplace(boxes);
  }

  // While these rows' ranks are in the cache.
  void fill_outbox(const Boxes& boxes, u64 first_row, u64 end_row) const {
    for (u32 process = 0; process < group_.size(); ++process) {
      const u64 first = reads_before(process, first_row);
      write_values<true>(read_.data() + first, reads_before(process, end_row) - first,
                         boxes.out.data() + first,
                         [&](u64 column) { return boxes.in[boxes.labels.of(column)]; });
    }
    finish_stores();
  }

  void step_on_gpu(const Boxes& boxes, std::span<u64> tallies) {
    if (over_nccl_) {
      group_.tell({});
      over_nccl_ =
          move_over_nccl(exec_, group_, sends(boxes, 0, stages_), places(boxes, 0, stages_));
      if (over_nccl_) return join(tallies, takes_largest_);
    }
    const Boxes on_host{to_host(exec_, boxes.out), boxes.labels,
                        exec_.host().template allocate<double>(shard_.ghosts())};
    join_before_last_stage(on_host, 0, tallies);
    finish();
    copy(exec_, on_host.in, boxes.in.slice(0, shard_.ghosts()));
  }

  void move_stage(const Boxes& boxes, u64 stage) {
    group_.tell({});
    group_.move(sends(boxes, stage, stage + 1), places(boxes, stage, stage + 1));
  }

  auto sends(const Boxes& boxes, u64 first_stage, u64 end_stage) const {
    return [=, this, &boxes](u32 process) {
      const u64 first = reads_before(process, rows_before(shard_.process, first_stage));
      const u64 end = reads_before(process, rows_before(shard_.process, end_stage));
      return message_of(boxes.out.slice(first, end - first));
    };
  }

  // Each owner's columns have consecutive labels, so their ranks arrive in place.
  auto places(const Boxes& boxes, u64 first_stage, u64 end_stage) const {
    return [=, this, &boxes](u32 process) {
      const bool moved_up = !boxes.labels.of_columns.empty() && process > shard_.process;
      const u64 first = column_at(process, first_stage);
      return message_of(boxes.in.slice(first - (moved_up ? shard_.rows() : 0),
                                       column_at(process, end_stage) - first));
    };
  }

  // Where the columns of a process's stage begin.
  u64 column_at(u32 process, u64 stage) const {
    return lower_bound(shard_.vertices, shard_.columns[process], shard_.columns[process + 1],
                       shard_.starts[process] + rows_before(process, stage));
  }

  u64 rows_before(u32 process, u64 stage) const {
    return (shard_.starts[process + 1] - shard_.starts[process]) * stage / stages_;
  }

  // Where a process's message, in the outbox, reaches one of the own rows.
  u64 reads_before(u32 process, u64 row) const {
    return lower_bound(shard_.read.values, shard_.read.cuts[process], shard_.read.cuts[process + 1],
                       shard_.first_row() + row);
  }

  // The words ride on a roll call.
  void join(std::span<u64> words, bool largest) {
    Group::Words told{};
    std::ranges::copy(words, told.begin());
    group_.tell(told);
    std::ranges::fill(words, 0);
    for (u32 process = 0; process < group_.size(); ++process) {
      for (u64 i = 0; i < words.size(); ++i) {
        const u64 word = group_.heard(process)[i];
        words[i] = largest ? greater(words[i], word) : words[i] + word;
      }
    }
  }

  Exec& exec_;
  Group& group_;
  const Shard& shard_;
  bool takes_largest_;
  bool& over_nccl_;
  Buffer<u32> read_;
  u64 stages_;
  Buffer<double> outbox_;
  std::optional<Boxes> late_;  // whose last stage has yet to move
};

}  // namespace linkrank
