// In a plain graph most pairs weigh 1/k for a small k. The bits that a slot's label leaves free can
// hold that k, and then no weight need come from memory.
#pragma once

#include "impl/core/base.h"

namespace linkrank {

class WeightCodes {
 public:
  static constexpr u32 kMostBits = 10;

  WeightCodes() = default;
  explicit WeightCodes(u64 labels)
      : bits_(lesser<u32>(32 - lesser(bits_below(labels), 32), kMostBits)) {}

  LINKRANK_HOST_DEVICE u32 count() const { return 1U << bits_; }
  LINKRANK_HOST_DEVICE static double weight_of(u32 code) { return code != 0 ? 1.0 / code : 0; }

  // 0 if the weight has none.
  LINKRANK_HOST_DEVICE u32 code_for(double weight) const {
    const u32 code = weight * count() > 1 ? (static_cast<u32>(2 / weight) + 1) / 2 : 0;
    return code < count() && weight_of(code) == weight ? code : 0;
  }

  LINKRANK_HOST_DEVICE u32 slot_of(u32 label, u32 code) const { return label << bits_ | code; }
  LINKRANK_HOST_DEVICE u32 label_in(u32 slot) const { return slot >> bits_; }
  LINKRANK_HOST_DEVICE u32 code_in(u32 slot) const { return slot & (count() - 1); }

 private:
  u32 bits_ = 0;
};

}  // namespace linkrank
