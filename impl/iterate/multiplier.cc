#include "impl/iterate/multiplier.h"

#include "impl/iterate/iteration.h"

namespace linkrank {
namespace {

struct Sums {
  using Op = Max;
  static constexpr u32 kWords = 1;
  static constexpr bool kBatches = false;
  static constexpr u8 kFlags = 0;

  double own;  // 0 or 1

  LINKRANK_HOST_DEVICE double bias(u64 /*at*/, u32 /*vector*/) const { return 0; }

  LINKRANK_HOST_DEVICE double next_rank(const Row& old, double sum, u64* tally) const {
    const double value = sum + old.rank * own;
    tally[0] = greater(tally[0], bits_of(value));
    return value;
  }
};

}  // namespace

template <class Exec>
Multiplier multiplier_of(Exec& exec, const Matrix& matrix, bool adds_own) {
  return [&exec, &matrix, adds_own, product = std::make_shared<Product>(exec, matrix, 1),
          finished = filled(exec, 1, u32{0}), states = filled(exec, 1, VectorState{})](
             const Buffer<double>& from, const Buffer<double>& to) {
    const Buffer<u64> largest = filled(exec, 1, u64{0});
    product->start_over();
    product->run(Sums{adds_own ? 1.0 : 0.0},
                 {from.data(), to.data(), matrix.flags.data(), matrix.labels.first_row,
                  matrix.labels.shared, 0, largest.data(), states.data(), finished.data()});
    return double_of(read(exec, largest, 0));
  };
}

LINKRANK_INSTANTIATE(multiplier_of);

}  // namespace linkrank
