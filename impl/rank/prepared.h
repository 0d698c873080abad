// What a graph keeps from one ranking for the next.
#pragma once

#include <array>

#include "impl/core/function_ref.h"
#include "impl/iterate/matrix.h"
#include "impl/rank/request.h"

namespace linkrank {

// A graph's links on one back end.
struct GraphView {
  const Links& links;
  const GraphShape& shape;
  u64 pair_count;
};

// What a matrix's pairs weigh, and whether its rows are sources instead of targets.
enum class Form { kShares, kAmounts, kAmountsReversed };

// A matrix for each back end, form and width of batch, with the weights of the stakes last used.
// Calls never wait for each other: two that find nothing both prepare.
class Preparations {
 public:
  // Calls `use` with the graph's matrix, and keeps that if all went well. The stakes must fit, and
  // only shares come in batches.
  template <class Exec>
  void with_matrix(Exec& exec, const GraphView& graph, const std::optional<Stakes>& stakes,
                   Form form, u32 width_bits, FunctionRef<void(const Matrix&)> use) const;

 private:
  static constexpr u32 kWidths = 5;
  static constexpr u32 kSlots = kWidths + 2;

  std::shared_ptr<Kept> slot(bool on_gpu, Form form, u32 width_bits) const {
    const std::lock_guard lock(mutex_);
    const u32 index = form == Form::kShares ? width_bits : kSlots - static_cast<u32>(form);
    std::shared_ptr<Kept>& kept = slots_[(on_gpu ? kSlots : 0) + index];
    if (!kept) kept = std::make_shared<Kept>();
    return kept;
  }

  mutable std::mutex mutex_;
  mutable std::array<std::shared_ptr<Kept>, 2 * kSlots> slots_;
};

}  // namespace linkrank
