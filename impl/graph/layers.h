// A version of a graph: links that were once whole, under a few layers of changes. Versions share
// their layers, and each layer's index of out-links.
#pragma once

#include <memory>
#include <vector>

#include "impl/exec/lazy.h"
#include "impl/graph/changes.h"

namespace linkrank {

// Layers as searches see them: by target or, without values, by source.
struct Stack {
  Links base;
  std::vector<Changes> changes;
};

class Layers {
 public:
  explicit Layers(Links links) : base_(std::make_shared<Layer<Links>>(std::move(links))) {}

  const Links& base() const { return base_->by_target; }
  bool whole(u64 vertices) const { return changes_.empty() && base().vertices() == vertices; }

  // Whether so much has changed that merging it all costs little for each change.
  bool worth_merging() const {
    u64 pending = 0;
    for (const auto& layer : changes_) pending += layer->by_target.size();
    return pending > (base().size() + base().vertices()) / kSizePerChange + kFewChanges;
  }

  // Each layer stays over twice as large as the next, so there are few, and a change is copied a
  // logarithmic number of times.
  template <class Exec>
  void add(Exec& exec, Changes changes) {
    while (!changes_.empty() && changes_.back()->by_target.size() <= 2 * changes.size()) {
      changes = sum_of(exec, changes_.back()->by_target, changes);
      changes_.pop_back();
    }
    if (changes.size() > 0) changes_.push_back(std::make_shared<Layer<Changes>>(changes));
  }

  Stack by_target() const {
    Stack stack{base()};
    for (const auto& layer : changes_) stack.changes.push_back(layer->by_target);
    return stack;
  }

  template <class Exec>
  Stack by_source(Exec& exec) const {
    Stack stack{base_->by_source.get(exec, [&] { return transpose_links(exec, base()); })};
    for (const auto& layer : changes_) {
      stack.changes.push_back(
          layer->by_source.get(exec, [&] { return transposed(exec, layer->by_target); }));
    }
    return stack;
  }

  // All changes to the base.
  template <class Exec>
  Changes pending(Exec& exec) const {
    Changes sum;
    for (auto layer = changes_.rbegin(); layer != changes_.rend(); ++layer) {
      sum = sum_of(exec, (*layer)->by_target, sum);
    }
    return sum;
  }

  // An index of out-links is brought along, which is much cheaper than sorting a new one.
  template <class Exec>
  Layers merged(Exec& exec, u64 vertices, std::optional<u64> links = {}) const {
    if (whole(vertices)) return *this;
    const Changes changes = pending(exec);
    Layers result(apply_changes(exec, base(), changes, vertices, links));
    if (const Links* index = base_->by_source.peek(exec)) {
      result.base_->by_source.get(
          exec, [&] { return apply_changes(exec, *index, transposed(exec, changes), vertices); });
    }
    return result;
  }

 private:
  static constexpr u64 kSizePerChange = 16;
  static constexpr u64 kFewChanges = 4096;

  template <class Content>
  struct Layer {
    explicit Layer(Content content) : by_target(std::move(content)) {}

    Content by_target;
    Lazy<Content> by_source;
  };

  std::shared_ptr<const Layer<Links>> base_;
  std::vector<std::shared_ptr<const Layer<Changes>>> changes_;  // largest first
};

}  // namespace linkrank
