// The hot loop: every row's ordered sum of rank times weight, passed straight to the model.
#pragma once

#include <memory>

#include "impl/rank/models.h"
#include "impl/rank/sliced_matrix.h"

namespace linkrank {

class Cpu;
class Gpu;

template <class Exec>
class Product;

template <>
class Product<Cpu> {
 public:
  static RowLimits limits(Cpu& cpu, u64 pairs, u32 width);

  Product(Cpu& cpu, const SlicedMatrix& matrix, u32 /*width*/) : cpu_(cpu), matrix_(matrix) {}

  template <class Model>
  void run(const Model& model, const Sweep& sweep);

 private:
  Cpu& cpu_;
  const SlicedMatrix& matrix_;
};

template <>
class Product<Gpu> {
 public:
  static RowLimits limits(Gpu& gpu, u64 pairs, u32 width);

  Product(Gpu& gpu, const SlicedMatrix& matrix, u32 width);
  ~Product();

  template <class Model>
  void run(const Model& model, const Sweep& sweep);

 private:
  struct Pieces;

  Gpu& gpu_;
  const SlicedMatrix& matrix_;
  std::unique_ptr<Pieces> pieces_;
};

}  // namespace linkrank
